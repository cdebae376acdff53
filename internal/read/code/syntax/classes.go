package syntax

import "strings"

func (p *parser) class(annotations []*Expr, isEnum bool) {
	if p.Language == Go {
		p.goTypes()
		return
	}
	isAbstract := p.is("interface") || p.is("trait")
	isCompanion := p.is("object") && p.scope.Kind == ClassScope && p.at > 0 && p.textAt(p.at-1) == "companion"
	p.skip()
	if p.is("class") || p.is("struct") {
		p.skip()
	}
	if isCompanion { // Its members are reached through the class.
		p.skipLine()
		return
	}
	class := p.newClass(annotations)
	class.IsAbstract = isAbstract
	class.IsEnum = isEnum
	p.within(class, func() {
		p.at = p.afterAngles(p.at)
		if p.onLine() && p.Language == Kotlin {
			p.modifiers()
			p.skipIf("constructor")
		}
		if p.Language == Python && p.opens('(') {
			p.inside(p.bases)
		} else {
			p.parameters()
		}
		p.bases()
		if p.opens('{') || p.opens(indentShape) {
			p.inside(p.classBody)
		} else if p.startsIndentedBody() {
			p.indentedBody()
		}
	})
}

// startsIndentedBody recognises the colon with which Scala 3 opens a body.
func (p *parser) startsIndentedBody() bool {
	return p.Language == Scala && p.is(":") && p.token(p.at+1).startsLine
}

func (p *parser) indentedBody() {
	p.skip()
	indent := p.indent()
	for p.more() && indent > 0 && (p.onLine() || p.indent() >= indent) {
		start := p.at
		p.statement()
		p.at = max(p.at, p.after(start))
	}
}

// indent counts the blanks before the current token.
func (p *parser) indent() int {
	before := p.Text[:p.current().start]
	return len(before) - len(strings.TrimRight(before, " \t"))
}

// newClass declares a class with the current word as its name.
func (p *parser) newClass(annotations []*Expr) *Scope {
	class := p.newScope(ClassScope, "")
	if p.isWord(p.at) {
		class.Name = p.text()
		p.skip()
	}
	class.Declaration = p.bind(p.scope, &Binding{Name: class.Name, Defines: class})
	class.Declaration.annotate(annotations)
	p.Classes = append(p.Classes, class)
	return class
}

var baseSeparators = wordSet("extends implements with permits : ,")

// bases reads the types that the current class extends, and the arguments of their constructors.
func (p *parser) bases() {
	class := p.scope
	for p.more() && !p.opens('{') && !p.opens(indentShape) && !p.is(";") && !p.startsIndentedBody() {
		if baseSeparators[p.text()] {
			p.skip()
		} else if !p.onLine() && p.Language.Is(Kotlin|Scala|Python) {
			return
		}
		if !p.isWord(p.at) || p.Language == Python && !p.onLine() {
			if !p.opens('{') && !p.opens(indentShape) {
				p.skip()
			}
			continue
		}
		p.scope = class.Parent // A base is not looked up in the class itself.
		base := p.typeName()
		p.scope = class
		if base == nil {
			continue
		}
		class.Bases = append(class.Bases, base)
		if p.opens('(') {
			call := *base
			call.Scope = class
			p.call(&call).Constructs = true
		}
	}
}

func (p *parser) classBody() {
	for p.scope.IsEnum && p.more() && !p.is(";") {
		p.modifiers()
		if !p.isWord(p.at) || p.keyword() != noKeyword {
			break
		}
		p.enumConstant()
	}
	p.statements()
}

func (p *parser) enumConstant() {
	binding := p.declare(p.scope, p.text())
	value := p.takeName(nil)
	switch {
	case p.is("="):
		p.skip()
		value = p.expression()
	case p.opens('('):
		value.Text = p.scope.Name
		p.call(value).Constructs = true
	default: // As text, the constant is its own name.
		value.Kind = String
	}
	binding.assign(value)
	if p.opens('{') {
		p.skip()
	}
	p.skipIf(",")
}

func (p *parser) goTypes() {
	p.skip()
	if !p.opens('(') {
		p.goType()
		return
	}
	p.inside(func() {
		for p.more() {
			start := p.at
			p.goType()
			p.at = max(p.at, p.after(start))
		}
	})
}

func (p *parser) goType() {
	if !p.isWord(p.at) {
		return
	}
	class := p.newClass(nil)
	for p.onLine() && !p.opens('{') {
		class.IsAbstract = p.is("interface")
		p.skip()
	}
	if p.opens('{') {
		p.within(class, func() { p.inside(p.goMembers) })
	}
}

func (p *parser) goMembers() {
	for p.more() {
		start := p.at
		switch next := p.token(p.at + 1); {
		case p.scope.IsAbstract && next.shape == '(':
			p.namedFunction(nil, nil)
		case next.startsLine || next.kind == stringToken || p.is("*") || p.textAt(p.at+1) == ".":
			if embedded := p.typeName(); embedded != nil {
				p.scope.Bases = append(p.scope.Bases, embedded)
			}
		default:
			p.goField()
		}
		p.at = max(p.at, p.after(start))
		for p.onLine() && !p.is(";") {
			p.skip()
		}
		p.skipIf(";")
	}
}

func (p *parser) goField() {
	field := p.declare(p.scope, p.text())
	p.skip()
	for p.is(",") {
		p.declare(p.scope, p.textAt(p.at+1))
		p.skip()
		p.skip()
	}
	field.Type = p.typeName()
	if p.opens('{') { // A struct that has no name of its own.
		inner := p.newScope(ClassScope, "struct "+field.Name)
		p.bind(p.scope, &Binding{Name: inner.Name, Defines: inner})
		field.Type = p.node(Name, inner.Name)
		p.within(inner, func() { p.inside(p.goMembers) })
	}
	if t := p.current(); t.kind == stringToken {
		field.Tag = p.Text[t.start:t.end]
		field.TagStart = t.start
	}
}
