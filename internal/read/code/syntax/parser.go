package syntax

import (
	"sync"

	"github.com/topicvet/topicvet/internal/inventory"
)

var (
	grammarByLanguage = sync.OnceValue(grammars)
	tokenBuffers      = sync.Pool{New: func() any { return new([]token) }}
)

// A parser moves forward through the tokens, and never past the end of the bracket that it is in.
type parser struct {
	*File
	words  map[string]keyword
	tokens []token
	at     int
	// end is the index of the token that closes the current bracket.
	end     int
	scope   *Scope
	depth   int
	tooDeep bool
	// depthInBrackets counts the lists of items around the current token. In one, a line end does not end an expression.
	depthInBrackets int
	// fuel is how often a token may still be looked at. It ends the parse of any text in linear time.
	fuel int
	// assignments are those to plain names, which wait until all declarations are known.
	assignments []Item
	// spare is memory for expressions, which are taken in batches for speed.
	spare []Expr
}

// Parse reads a file. Its only errors are ErrTooDeep and ErrTooComplex.
func Parse(file *inventory.File, language Language) (*File, error) {
	buffer := tokenBuffers.Get().(*[]token)
	defer tokenBuffers.Put(buffer)
	t := tokenizer{grammar: grammarByLanguage()[language], language: language, text: file.Text, tokens: (*buffer)[:0], startsLine: true}
	t.scan(false)
	t.closeTo(0)
	*buffer = t.tokens
	if t.tooDeep {
		return nil, ErrTooDeep
	}
	p := parser{File: &File{File: file, Language: language}, words: t.words, tokens: t.tokens, end: len(t.tokens)}
	p.fuel = fuelPerToken * (len(p.tokens) + 1)
	p.Top = &Scope{File: p.File}
	p.scope = p.Top
	p.statements()
	if p.tooDeep {
		return nil, ErrTooDeep
	}
	if p.fuel < 0 {
		return nil, ErrTooComplex
	}
	p.settleAssignments()
	return p.File, nil
}

var noToken = token{kind: endToken, startsLine: true}

func (p *parser) token(i int) *token {
	p.fuel--
	if i >= p.end || p.fuel < 0 {
		return &noToken
	}
	return &p.tokens[i]
}

func (p *parser) current() *token { return p.token(p.at) }
func (p *parser) more() bool      { return p.current().kind != endToken }
func (p *parser) onLine() bool    { return !p.current().startsLine }

// textAt returns a word or a sign, and "" for any other token.
func (p *parser) textAt(i int) string {
	if t := p.token(i); t.kind == wordToken || t.kind == signToken {
		return p.Text[t.start:t.end]
	}
	return ""
}

func (p *parser) text() string          { return p.textAt(p.at) }
func (p *parser) isWord(i int) bool     { return p.token(i).kind == wordToken }
func (p *parser) opens(shape byte) bool { return p.current().shape == shape }

// is compares the lengths first, as most tokens are asked about many texts.
func (p *parser) is(text string) bool {
	t := p.current()
	return int(t.end-t.start) == len(text) && (t.kind == wordToken || t.kind == signToken) && p.Text[t.start:t.end] == text
}

// after returns the index of the next token, stepping over a whole bracket.
func (p *parser) after(i int) int {
	if i >= p.end {
		return p.end
	}
	return int(p.tokens[i].after)
}

func (p *parser) skip() { p.at = p.after(p.at) }

func (p *parser) skipIf(text string) {
	if p.is(text) {
		p.skip()
	}
}

// skipLine stops early at a block or a semicolon.
func (p *parser) skipLine() {
	for p.onLine() && !p.opens('{') && !p.is(";") {
		p.skip()
	}
}

// inside calls read for the content of the current bracket, and moves past the bracket.
func (p *parser) inside(read func()) {
	outerEnd := p.end
	after := p.after(p.at)
	p.at++
	p.end = after - 1
	read()
	p.at = after
	p.end = outerEnd
}

func (p *parser) within(scope *Scope, read func()) {
	outer := p.scope
	p.scope = scope
	read()
	p.scope = outer
}

// descend counts one more level. Past the limit it gives up the rest of the bracket.
func (p *parser) descend() {
	p.depth++
	if p.depth > 2*maxDepth {
		p.tooDeep = true
		p.at = p.end
	}
}

func (p *parser) ascend() { p.depth-- }

// node returns an expression that is placed at the current token.
func (p *parser) node(kind Kind, text string) *Expr {
	if len(p.spare) == 0 {
		p.spare = make([]Expr, min(4+(len(p.tokens)-p.at)/8, 64))
	}
	e := &p.spare[0]
	p.spare = p.spare[1:]
	t := p.current()
	*e = Expr{Kind: kind, Text: text, Start: t.start, End: t.end, Scope: p.scope}
	return e
}

// takeName returns the current word as a name, or as a member of something.
func (p *parser) takeName(of *Expr) *Expr {
	e := p.node(Name, p.text())
	if of != nil {
		e.Kind = Member
		e.Of = of
	}
	p.skip()
	return e
}

// combine returns an expression of two others, and extends a chain of one kind.
func (p *parser) combine(kind Kind, left, right *Expr) *Expr {
	if left.Kind != kind {
		first := left
		left = p.node(kind, "")
		left.Start = first.Start
		left.End = first.End
		p.addItem(left, Item{Value: first})
	}
	p.addItem(left, Item{Value: right})
	return left
}

func (p *parser) addItem(to *Expr, item Item) {
	item.Value.Parent = to
	to.Items = append(to.Items, item)
	if item.Key != nil {
		p.Entries = append(p.Entries, Entry{item, to})
	}
}

func (p *parser) newScope(kind ScopeKind, name string) *Scope {
	return &Scope{Kind: kind, Name: name, File: p.File, Parent: p.scope}
}

// declare returns the variable of a name in a scope, which it adds if it is new.
func (p *parser) declare(scope *Scope, name string) *Binding {
	if found := scope.Find(name); len(found) > 0 && found[len(found)-1].Defines == nil {
		return found[len(found)-1]
	}
	return p.bind(scope, &Binding{Name: name})
}

func (p *parser) bind(scope *Scope, binding *Binding) *Binding {
	binding.Scope = scope
	scope.add(binding)
	p.Bindings = append(p.Bindings, binding)
	return binding
}

func (b *Binding) assign(value *Expr) {
	if value.Constructs && value.Text == "" && b.Type != nil { // In C#, "new()" takes the declared type.
		value.Text = b.Type.Text
	}
	if value.Kind == Lambda && b.Defines == nil && b.Position == 0 {
		b.Defines = value.Body
		b.Defines.Name = b.Name
		b.Defines.Declaration = b
		return
	}
	b.Values = append(b.Values, value)
}

func (b *Binding) annotate(annotations []*Expr) {
	b.Annotations = append(b.Annotations, annotations...)
	for _, annotation := range annotations {
		annotation.Annotates = b
	}
}

// settleAssignments gives each assignment to the variable that its name means.
func (p *parser) settleAssignments() {
	for _, assignment := range p.assignments {
		target := assignment.Key
		scope := target.Scope
		if target.Kind == Member { // this.name
			scope = scope.Class()
		}
		for outer := scope; outer != nil && target.Kind == Name; outer = outer.Parent {
			if len(outer.Find(target.Text)) > 0 {
				scope = outer
				break
			}
		}
		if scope != nil {
			p.declare(scope, target.Text).assign(assignment.Value)
		}
	}
}
