package syntax

import "strings"

// afterAngles returns the index after the type arguments at i, or i if there are none.
func (p *parser) afterAngles(i int) int {
	if p.Language == Scala && p.token(i).shape == '[' {
		return p.after(i)
	}
	if p.textAt(i) != "<" || p.Language.Is(Go|Python|Scala) {
		return i
	}
	depth := 0
	for at, steps := i, 0; at < p.end && steps < maxLookAhead; steps++ {
		switch text := p.textAt(at); {
		case text == "<":
			depth++
		case text == ">":
			depth--
		case p.token(at).kind == signToken && (len(text) > 1 || !strings.ContainsAny(text, ",.?*&|:@=")):
			return i
		}
		at = p.after(at)
		if depth == 0 {
			return at
		}
	}
	return i
}

// afterType returns the index after a type of Java or C# that starts at i.
func (p *parser) afterType(i int) int {
	i = p.afterAngles(i + 1)
	for steps := 0; steps < maxLookAhead; steps++ {
		switch text := p.textAt(i); {
		case text == "." && p.isWord(i+1):
			i = p.afterAngles(i + 2)
		case text == "?" && !p.token(i).spaced, text == "...", p.token(i).shape == '[' && p.after(i) == i+2:
			i = p.after(i)
		default:
			return i
		}
	}
	return i
}

// startsTypedName reports whether a type and a name follow, as in "String topic".
func (p *parser) startsTypedName() bool {
	if !p.isWord(p.at) || p.is("new") || p.is("await") {
		return false
	}
	name := p.afterType(p.at)
	next := p.textAt(name + 1)
	return p.isWord(name) && p.textAt(name) != "switch" && !p.isWord(name+1) && next != "."
}

// transparentTypes only wrap the type that matters. A collection is one of them, as a value stands for all of its elements.
var transparentTypes = wordSet("Optional Option IOptions IOptionsMonitor IOptionsSnapshot Provider ObjectProvider Lazy Promise Task " +
	"List Set Seq Array Collection Iterable IEnumerable IList list set Sequence Final ClassVar Annotated Readonly")

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// typeName reads a type, and returns its name with any qualifier. It returns nil if the type has no name.
func (p *parser) typeName() *Expr {
	p.descend()
	defer p.ascend()
	for p.Language == Go && (p.is("*") || p.is("...") || p.is("map") || p.is("chan") || p.opens('[')) {
		p.skip()
	}
	if t := p.current(); t.kind == stringToken && p.Language == Python {
		quoted := p.node(Name, p.Text[t.start:t.end])
		p.skip()
		return quoted
	}
	if !p.isWord(p.at) {
		if p.opens('(') || p.opens('{') && p.Language == JavaScript {
			p.skip()
		}
		return nil
	}
	name := p.takeName(nil)
	for p.is(".") && p.isWord(p.at+1) {
		p.skip()
		name = p.takeName(name)
	}
	end := p.afterAngles(p.at)
	switch isTransparent := transparentTypes[name.Text]; {
	case isTransparent && p.opens('['):
		p.inside(func() { name = p.typeName() })
	case isTransparent && end > p.at:
		p.skip()
		name = p.typeName()
	}
	p.at = max(p.at, end)
	for p.onLine() && (p.opens('[') || p.is("?") || p.is("|") || p.is("...") && p.Language == Java) {
		if p.is("|") {
			p.skip()
		}
		p.skip()
	}
	return name
}
