package syntax

func (p *parser) primary() *Expr {
	t := p.current()
	content := p.Text[t.start:t.end]
	var value *Expr
	switch {
	case t.kind == wordToken:
		return p.word()
	case t.kind == openToken:
		return p.bracket()
	case t.kind == stringToken:
		value = p.node(String, decodeString(content, t.style))
	case t.kind == numberToken:
		value = p.node(Number, content)
	case t.kind == regexToken:
		value = p.node(Regex, content)
	case content == "@" && p.isWord(p.at+1): // An annotation inside another.
		nested := p.annotation()
		nested.Annotates = &Binding{Scope: p.scope}
		return nested
	case content == "," || content == ";" || content == ":":
		return p.node(Unknown, "")
	default:
		value = p.node(Unknown, "")
	}
	p.skip()
	return value
}

func (p *parser) isArrow(i int) bool {
	return p.textAt(i) == "=>" || p.textAt(i) == "->" && p.Language == Java
}

func (p *parser) word() *Expr {
	switch word := p.text(); {
	case p.isArrow(p.at + 1):
		return p.lambda(func() { p.bareParameters(p.at + 1) })
	case word == "new" && p.Language.Is(Java|Scala|JavaScript|CSharp):
		return p.construction()
	case word == "function" && p.Language == JavaScript, word == "func" && p.Language == Go:
		p.skip()
		p.skipIf("*")
		if p.isWord(p.at) {
			p.skip()
		}
		return p.lambda(p.parametersAndResult)
	case word == "lambda" && p.Language == Python:
		p.skip()
		return p.lambda(func() { p.bareParameters(p.find(":")) })
	case word == "map" && p.Language == Go && p.token(p.at+1).shape == '[':
		return p.goCollection()
	case word == "if" && p.Language.Is(Kotlin|Scala):
		return p.conditional()
	case word == "when" && p.Language == Kotlin, word == "switch" && p.Language == Java:
		p.skip()
		if p.opens('(') {
			p.bracket()
		}
		return p.branches()
	}
	return p.takeName(nil)
}

// find returns the index of a sign that follows soon on this line, or the current index.
func (p *parser) find(sign string) int {
	for i, steps := p.at, 0; steps < maxLookAhead && (i == p.at || !p.token(i).startsLine); steps++ {
		if p.textAt(i) == sign {
			return i
		}
		i = p.after(i)
	}
	return p.at
}

func (p *parser) bracket() *Expr {
	switch after := p.after(p.at); {
	case p.opens(templateShape):
		return p.template()
	case p.opens(indentShape):
		p.inside(p.statements)
		return p.node(Unknown, "")
	case p.opens('{') && p.Language.Is(Kotlin|Scala):
		return p.blockLambda()
	case p.opens('[') && p.Language == Go:
		return p.goCollection()
	case p.opens('(') && (p.isArrow(after) || p.hasResultAndArrow(after)):
		return p.lambda(p.parametersAndResult)
	case p.opens('(') && p.Language.Is(Java|CSharp) && p.isWord(p.at+1) && p.afterType(p.at+1) == after-1 && p.startsOperand(after):
		p.skip() // A cast.
		return p.primary()
	}
	return p.bracketed()
}

// bracketed reads a list, or one value in round brackets.
func (p *parser) bracketed() *Expr {
	isGroup := p.opens('(')
	list := p.node(List, "")
	p.items(list)
	if isGroup && len(list.Items) == 1 && list.Items[0].Key == nil {
		list.Items[0].Value.Parent = nil
		return list.Items[0].Value
	}
	return list
}

func (p *parser) startsOperand(i int) bool { return p.isWord(i) || p.token(i).kind == stringToken }

// hasResultAndArrow recognises TypeScript's "(a): Type => ...".
func (p *parser) hasResultAndArrow(i int) bool {
	return p.Language == JavaScript && p.textAt(i) == ":" && p.isWord(i+1) && p.isArrow(p.afterType(i+1))
}

// templatePart reads text or a hole. In C#, primary would take a hole for a cast of the text after it.
func (p *parser) templatePart() *Expr {
	if !p.opens('(') {
		return p.primary()
	}
	unknown := p.node(Unknown, "")
	hole := p.bracketed()
	if hole.Kind == List { // It has a format or a width, as in {n:D2} and {n,5}.
		return unknown
	}
	return hole
}

func (p *parser) template() *Expr {
	template := p.node(Concat, "")
	first := p.token(p.at + 1)
	template.Start = first.start
	template.End = first.end
	p.inside(func() {
		for p.more() {
			if part := p.templatePart(); part.Kind != String || part.Text != "" {
				p.addItem(template, Item{Value: part})
			}
		}
	})
	return template
}

// construction reads "new Type(arguments) {fields}", of which each part may be missing.
func (p *parser) construction() *Expr {
	p.skip()
	call := p.node(Name, "")
	if p.isWord(p.at) {
		call = p.takeName(nil)
	}
	for p.is(".") && p.isWord(p.at+1) {
		p.skip()
		call = p.takeName(call)
	}
	elementType := call.Text
	if p.is("<") {
		elementType = p.textAt(p.at + 1)
	}
	p.at = p.afterAngles(p.at)
	call.Constructs = true
	if p.opens('[') {
		p.skip()
		call.Kind = List
	} else {
		call.Kind = Call
		p.Calls = append(p.Calls, call)
	}
	if p.opens('(') {
		p.items(call)
	}
	switch {
	case !p.opens('{') || p.Language == JavaScript:
	case p.Language == CSharp || call.Kind == List:
		p.items(call)
		for _, item := range call.Items {
			if item.Key == nil && item.Value.Constructs && item.Value.Text == "" { // In C#, "new()" takes the elements' type.
				item.Value.Text = elementType
			}
		}
	default:
		p.within(p.newScope(ClassScope, ""), func() { p.inside(p.statements) })
	}
	return call
}

// goCollection reads a slice or a map, whose elements may leave out their type.
func (p *parser) goCollection() *Expr {
	list := p.node(List, "")
	element := p.typeName()
	if p.opens('{') && p.after(p.at) == p.at+2 && element != nil && (element.Text == "interface" || element.Text == "struct") {
		p.skip()
	}
	if !p.opens('{') || p.current().spaced {
		return list
	}
	p.items(list)
	for _, item := range list.Items {
		if literal := item.Value; literal.Kind == List && literal.Text == "" && element != nil && element.Text != "string" {
			literal.Kind = Call
			literal.Constructs = true
			literal.Text = element.Text
			literal.Of = element.Of
			p.Calls = append(p.Calls, literal)
		}
	}
	return list
}

// conditional reads "if (a) b else c" where that is an expression.
func (p *parser) conditional() *Expr {
	either := p.node(Either, "")
	for p.is("if") {
		p.skip()
		if p.opens('(') {
			p.items(p.node(List, ""))
		}
		p.addBranch(either)
		if !p.is("else") {
			break
		}
		p.skip()
		if !p.is("if") {
			p.addBranch(either)
			break
		}
	}
	return either
}

func (p *parser) addBranch(either *Expr) {
	var value *Expr
	if p.opens('{') {
		p.inside(func() { value = p.lastValue() })
	} else {
		value = p.statement()
	}
	if value != nil {
		p.addItem(either, Item{Value: value})
	}
}

// branches reads the body of a "when" or a "switch" that is an expression.
func (p *parser) branches() *Expr {
	either := p.node(Either, "")
	if !p.opens('{') {
		return either
	}
	p.inside(func() {
		for p.more() {
			isArrow := p.is("->") || p.is("=>") || p.is("yield")
			p.skip()
			if isArrow {
				p.addBranch(either)
			}
		}
	})
	return either
}

// lastValue reads statements, and returns the last if that is an expression.
func (p *parser) lastValue() (last *Expr) {
	for p.more() {
		start := p.at
		last = p.statement()
		p.at = max(p.at, p.after(start))
	}
	return last
}
