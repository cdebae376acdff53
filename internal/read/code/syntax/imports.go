package syntax

import (
	"path"
	"strings"
)

// imports binds each imported name to an Import expression, or to a member of one.
func (p *parser) imports() {
	isFrom := p.is("from")
	p.skip()
	switch {
	case p.Language == Go && p.opens('('):
		p.inside(func() {
			for p.more() {
				p.goImport()
				p.skipIf(";")
			}
		})
	case p.Language == Go:
		p.goImport()
	case p.Language == JavaScript:
		p.scriptImport()
	case isFrom:
		module := p.node(Import, p.dottedPath())
		p.skipIf("import")
		p.importedNames(module)
	case p.Language == CSharp && p.scope != p.Top: // A using statement, which may declare a variable.
		if p.opens('(') {
			p.inside(p.statements)
		}
	default:
		p.skipIf("static")
		p.dottedImport()
	}
}

func (p *parser) goImport() {
	alias := p.text()
	if alias != "" {
		p.skip()
	}
	t := p.current()
	module := p.node(Import, p.Text[t.start:t.end])
	p.skip()
	if alias == "" {
		alias = path.Base(module.Text)
	}
	if strings.Trim(alias, "v0123456789") == "" {
		alias = path.Base(path.Dir(module.Text))
	}
	alias, _, _ = strings.Cut(strings.TrimPrefix(alias, "go-"), ".")
	p.declare(p.Top, strings.TrimSuffix(alias, "-go")).assign(module)
}

func (p *parser) scriptImport() {
	module := p.node(Import, "")
	for p.more() && p.current().kind != stringToken && !p.is(";") && !p.is("=") && !p.opens('(') {
		switch word := p.text(); {
		case p.opens('{'):
			p.importedNames(module)
			continue
		case p.isWord(p.at) && word != "from" && word != "as" && word != "type":
			p.declare(p.Top, word).assign(module)
		}
		p.skip()
	}
	if t := p.current(); t.kind == stringToken {
		module.Text = p.Text[t.start:t.end]
	}
}

// dottedPath reads "a.b.c", and Python's "..a".
func (p *parser) dottedPath() string {
	var dotted strings.Builder
	for wantsWord := true; p.onLine() && !p.is("import") && (p.is(".") || p.is("...") || wantsWord && p.isWord(p.at)); p.skip() {
		wantsWord = !p.isWord(p.at)
		dotted.WriteString(p.text())
	}
	return dotted.String()
}

func (p *parser) dottedImport() {
	dotted := p.dottedPath()
	last := strings.LastIndexByte(dotted, '.') + 1
	module := p.node(Import, strings.TrimSuffix(dotted[:last], "."))
	switch name := dotted[last:]; {
	case name == "" || name == "_":
		if name == "_" {
			p.Wildcards = append(p.Wildcards, module.Text)
		}
		p.importedNames(module)
	case p.Language == CSharp:
		p.Wildcards = append(p.Wildcards, dotted)
	default:
		imported := p.node(Member, name)
		imported.Of = module
		if p.Language == Python {
			imported = p.node(Import, dotted)
		}
		if p.is("as") {
			name = p.textAt(p.at + 1)
		}
		p.declare(p.Top, name).assign(imported)
	}
}

// importedNames reads "a, b as c" or "*", with or without brackets.
func (p *parser) importedNames(module *Expr) {
	one := func() {
		if p.is("*") {
			p.Wildcards = append(p.Wildcards, module.Text)
		}
		if !p.isWord(p.at) {
			p.skip()
			return
		}
		member := p.takeName(module)
		name := member.Text
		if (p.is("as") || p.is("=>")) && p.isWord(p.at+1) {
			name = p.textAt(p.at + 1)
			p.at += 2
		}
		p.declare(p.Top, name).assign(member)
	}
	if p.current().kind != openToken {
		for p.onLine() && !p.is(";") {
			one()
		}
		return
	}
	p.inside(func() {
		for p.more() {
			one()
		}
	})
}
