package syntax

import "strings"

func (p *parser) statements() {
	for p.more() {
		start := p.at
		p.statement()
		if p.at == start {
			p.skip()
		}
	}
}

// statement reads one declaration, assignment or expression. It returns the expression, or nil.
func (p *parser) statement() *Expr {
	p.descend()
	defer p.ascend()
	annotations, modifiers := p.modifiers()
	if p.is("await") && p.textAt(p.at+1) == "using" {
		p.skip()
	}
	if p.opens('{') || p.opens(indentShape) {
		p.inside(p.statements)
		return nil
	}
	switch word := p.text(); p.keyword() {
	case controlWord:
		p.skip()
		if p.opens('(') && p.Language.Is(Java|CSharp) { // A resource may be declared in it.
			p.inside(p.statements)
		}
	case ignoredLineWord:
		p.skip()
		if word != "typealias" && p.Package == "" {
			p.Package = p.dottedPath()
		}
		p.skipLine()
	case importWord:
		if p.Language == CSharp && p.token(p.at+1).shape == '(' { // using (var client = ...)
			p.skip()
			p.inside(p.statements)
			return nil
		}
		p.imports()
	case classWord:
		p.class(annotations, modifiers.isEnum || word == "enum")
	case functionWord:
		p.function(annotations)
	case variableWord:
		p.skip()
		p.variables(annotations)
	case loopWord:
		p.loop()
	case returnWord:
		p.skip()
		if p.onLine() {
			p.scope.Returns = append(p.scope.Returns, p.expression())
		}
	default:
		if p.Language == JavaScript && word == "default" && p.scope == p.Top {
			p.defaultExport(annotations)
			return nil
		}
		return p.memberOrExpression(annotations)
	}
	return nil
}

// keyword returns the part that the current word plays, unless it is plainly used as a name.
func (p *parser) keyword() keyword {
	if !p.isWord(p.at) {
		return noKeyword
	}
	kind := p.words[p.text()]
	next := p.token(p.at + 1)
	switch {
	case kind == noKeyword || kind == returnWord || kind == controlWord || next.kind == wordToken:
		return kind
	case kind == modifierWord:
		if p.textAt(p.at+1) == "@" || p.textAt(p.at+1) == "<" || next.shape == '[' && p.Language == Scala {
			return kind
		}
		return noKeyword
	case kind == classWord && !p.is("object") && !p.is("type"):
		return noKeyword
	case next.kind == signToken && !strings.ContainsAny(p.textAt(p.at+1), "<*.:"), p.textAt(p.at+1) == "." && !p.is("from"):
		return noKeyword
	}
	return kind
}

type modifiers struct{ isEnum, isProperty, isVariadic bool }

// modifiers reads the annotations and the words such as "static" that come before a declaration.
func (p *parser) modifiers() (annotations []*Expr, found modifiers) {
	for {
		switch {
		case p.is("@") && p.isWord(p.at+1):
			annotations = append(annotations, p.annotation())
		case p.Language == CSharp && p.opens('['):
			attributes := p.node(List, "")
			p.items(attributes)
			for _, attribute := range attributes.Items {
				annotations = append(annotations, attribute.Value)
			}
		case p.keyword() == modifierWord, p.Language == JavaScript && p.is("const") && p.textAt(p.at+1) == "enum":
			found.isEnum = found.isEnum || p.is("enum")
			found.isVariadic = found.isVariadic || p.is("vararg") || p.is("params")
			found.isProperty = true
			p.skip()
			if p.Language == Scala && p.opens('[') {
				p.skip()
			}
		case p.Language == Java && p.is("<") && p.afterAngles(p.at) > p.at:
			p.at = p.afterAngles(p.at)
		default:
			return annotations, found
		}
	}
}

func (p *parser) annotation() *Expr {
	p.skip()
	if p.Language == Kotlin && p.textAt(p.at+1) == ":" { // @field:Value
		p.at += 2
	}
	call := p.takeName(nil)
	for p.is(".") && p.isWord(p.at+1) {
		p.skip()
		call = p.takeName(call)
	}
	call.Kind = Call
	p.Calls = append(p.Calls, call)
	if p.opens('(') && p.onLine() {
		p.items(call)
	}
	return call
}

func (p *parser) defaultExport(annotations []*Expr) {
	p.skip()
	p.skipIf("async")
	name := p.node(Name, p.textAt(p.at+1))
	switch p.keyword() {
	case classWord:
		p.class(annotations, false)
	case functionWord:
		p.function(annotations)
	default:
		name = p.expression()
	}
	p.declare(p.Top, "default").assign(name)
}

// memberOrExpression reads a declaration that starts with no keyword, an assignment or an expression.
func (p *parser) memberOrExpression(annotations []*Expr) *Expr {
	inClass := p.scope.Kind == ClassScope
	next := p.textAt(p.at + 1)
	switch {
	case !p.isWord(p.at):
	case p.Language.Is(Java|CSharp) && p.startsTypedName():
		p.typedMember(annotations)
		return nil
	case inClass && p.Language.Is(Java|CSharp|JavaScript) && p.token(p.afterAngles(p.at+1)).shape == '(':
		p.namedFunction(annotations, nil)
		return nil
	case inClass && p.Language == JavaScript, p.Language == Python && (next == ":" || next == "="):
		p.variable(annotations)
		return nil
	case p.Language == Go && (next == ":=" || next == ","), p.Language == Python && next == "," && p.assignsSeveral():
		p.goVariables()
		return nil
	}
	if p.isWord(p.at) && next == "+=" {
		target := p.takeName(nil)
		p.skip()
		p.assignTo(target, p.combine(Concat, target, p.expression()))
		return nil
	}
	target := p.expression()
	if p.Language == Python && target.Kind == Member && p.is(":") && !p.token(p.at+1).startsLine { // self.name: Type = value
		p.skip()
		p.typeName()
	}
	if p.Language == Python && target.Kind == Call && p.is("as") && p.isWord(p.at+1) {
		p.declare(p.scope, p.textAt(p.at+1)).assign(target)
	}
	if !p.is("=") {
		return target
	}
	p.skip()
	p.assignTo(target, p.expression())
	return nil
}

// assignsSeveral recognises Python's "a, b = ...", which is read as Go's is.
func (p *parser) assignsSeveral() bool {
	last := p.at
	for last < p.at+maxLookAhead && p.textAt(last+1) == "," && p.isWord(last+2) {
		last += 2
	}
	return p.textAt(last+1) == "="
}

func (p *parser) assignTo(target, value *Expr) {
	owner := ""
	if target.Kind == Member {
		owner = target.Of.Text
	}
	switch {
	case p.Language == JavaScript && owner == "module" && target.Text == "exports":
		p.declare(p.Top, "default").assign(value)
	case p.Language == JavaScript && owner == "exports":
		p.declare(p.Top, target.Text).assign(value)
	case target.Kind == Name, (owner == "this" || owner == "self" || owner == "cls") && p.scope.Class() != nil:
		p.assignments = append(p.assignments, Item{target, value})
	case target.Kind == Member, target.Kind == Index:
		p.Writes = append(p.Writes, Item{target, value})
	}
}

// loop binds a loop's variable to the whole collection, as a value is always a set of alternatives.
func (p *parser) loop() {
	p.skip()
	p.skipIf("await")
	if p.opens('(') && p.Language != Python {
		p.inside(func() {
			p.loopHeader()
			p.statements()
		})
		return
	}
	p.loopHeader()
}

// maxLookAhead limits each search for the end of a type or a header, so that parsing stays linear.
const maxLookAhead = 64

func (p *parser) loopHeader() {
	for i, steps := p.at, 0; steps < maxLookAhead && p.token(i+1).kind != endToken; steps++ {
		separator := p.textAt(p.after(i))
		isRange := separator == ":=" && p.textAt(i+2) == "range"
		if isRange || separator == "in" || separator == "of" || separator == "<-" || separator == ":" && p.Language == Java {
			name := p.textAt(i)
			p.at = p.after(i) + 1
			p.skipIf("range")
			element := p.node(Element, "")
			if separator == "in" && p.Language.Is(Python|JavaScript) || isRange && p.textAt(i-1) != "," {
				element.Text = EachKey
			}
			element.Of = p.operation()
			p.declare(p.scope, name).assign(element)
			return
		}
		if separator == ";" || p.token(i).shape == '{' {
			return
		}
		i = p.after(i)
	}
}
