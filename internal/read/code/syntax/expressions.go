package syntax

// expression reads as much as it understands, and at least one token unless that is a separator.
func (p *parser) expression() *Expr {
	p.descend()
	defer p.ascend()
	value := p.operation()
	switch {
	case p.is("?") && !p.Language.Is(Kotlin|Scala):
		p.skip()
		value = p.expression()
		if p.is(":") {
			p.skip()
			value = p.combine(Either, value, p.expression())
		}
	case p.Language == Python && p.is("if") && p.continuesLine():
		p.skip()
		p.operation()
		if p.is("else") {
			p.skip()
			value = p.combine(Either, value, p.expression())
		}
	case p.Language == Kotlin && p.is("to"), p.Language == Scala && p.is("->"):
		pair := p.node(List, "")
		p.skip()
		p.addItem(pair, Item{value, p.operation()})
		return pair
	}
	return value
}

// continuesLine reports whether the current token belongs to the statement before it.
func (p *parser) continuesLine() bool {
	return p.onLine() || p.depthInBrackets > 0
}

func (p *parser) operation() *Expr {
	value := p.comparison()
	for p.is("||") || p.is("??") || p.is("?:") || p.is("or") && p.Language == Python {
		p.skip()
		value = p.combine(Fallback, value, p.comparison())
	}
	return value
}

var otherOperators = wordSet("== != === !== < > <= >= && & | ^ - * / ** += -= and in not is instanceof")

func (p *parser) comparison() *Expr {
	value := p.sum()
	for otherOperators[p.text()] && p.continuesLine() {
		value = p.node(Unknown, "")
		p.skip()
		p.sum()
	}
	return value
}

func (p *parser) sum() *Expr {
	value := p.operand()
	for {
		switch {
		case p.is("+"), p.is("++") && p.Language == Scala:
			p.skip()
			value = p.combine(Concat, value, p.operand())
		case p.Language == Python && (p.current().kind == stringToken || p.opens(templateShape)) && p.continuesLine():
			value = p.combine(Concat, value, p.operand())
		case p.is("%"):
			call := p.node(Call, "format")
			call.Of = value
			p.skip()
			arguments := p.operand()
			call.Items = []Item{{Value: arguments}}
			if arguments.Kind == List {
				call.Items = arguments.Items
			}
			value = call
		default:
			return value
		}
	}
}

var prefixOperators = wordSet("& * ** ... ! !! - ~ <- await not typeof async")

// operand reads a value with all of its members, calls and indexes.
func (p *parser) operand() *Expr {
	for prefixOperators[p.text()] && p.token(p.at+1).kind != endToken {
		p.skip()
	}
	value := p.primary()
	for {
		next := p.suffix(value)
		if next == nil {
			return value
		}
		value = next
	}
}

// suffix returns nil if nothing more follows the value.
func (p *parser) suffix(value *Expr) *Expr {
	isNamed := value.Kind == Name || value.Kind == Member
	if afterTypes := p.afterAngles(p.at); isNamed && afterTypes > p.at && (p.token(afterTypes).kind == openToken || p.Language == Scala) {
		p.at = afterTypes
	}
	switch text := p.text(); {
	case text == "." || text == "?." || text == "::":
		p.skip()
		p.at = p.afterAngles(p.at)
		if p.isWord(p.at) {
			return p.takeName(value)
		}
		return value
	case !p.onLine() && (!p.Language.Is(Java|CSharp) || !p.opens('(')):
		return nil
	case p.opens('('):
		return p.call(value)
	case p.opens('['):
		index := p.node(Index, "")
		index.Of = value
		p.items(index)
		return index
	case p.opens('{') && p.Language == Go && !p.current().spaced && isNamed:
		p.call(value).Constructs = true
		return value
	case p.opens('{') && p.Language.Is(Kotlin|Scala) && (isNamed || value.Kind == Call):
		if value.Kind != Call {
			value.Kind = Call
			p.Calls = append(p.Calls, value)
		}
		p.addItem(value, Item{Value: p.primary()})
		return value
	case text == "switch" && p.Language == CSharp && p.token(p.at+1).shape == '{':
		p.skip()
		return p.branches()
	case text == "!!" || text == "!" || text == "..." && p.Language == Go:
		p.skip()
		return value
	case (text == "as" || text == "satisfies") && p.Language != Python:
		p.skip()
		p.skipIf("?")
		p.typeName()
		return value
	}
	return nil
}

// call reads the arguments of a function, which becomes the call.
func (p *parser) call(function *Expr) *Expr {
	if function.Kind == Index && p.Language.Is(Go|Python) { // It has type arguments.
		function = function.Of
	}
	if function.Kind != Name && function.Kind != Member {
		callee := function
		function = p.node(Call, "")
		function.Of = callee
	}
	isSuper := function.Text == "super" || function.Text == "base" && p.Language == CSharp
	if function.Text == "__init__" && function.Of != nil && function.Of.Text == "super" || isSuper && p.Language != Python {
		if class := p.scope.Class(); class != nil && len(class.Bases) > 0 {
			function.Text = class.Bases[0].Text
			function.Of = class.Bases[0].Of
			function.Constructs = true
		}
	}
	function.Kind = Call
	p.Calls = append(p.Calls, function)
	p.items(function)
	if path := function.Positional(1); function.Text == "require" && p.Language == JavaScript && path != nil && path.Kind == String {
		return p.node(Import, path.Text)
	}
	return function
}

// items reads the current bracket as arguments, elements or fields.
func (p *parser) items(to *Expr) {
	shape := p.current().shape
	p.depthInBrackets++
	p.inside(func() {
		for p.more() {
			p.addItem(to, p.item(shape))
			for p.more() && !p.is(",") {
				p.restOfItem()
			}
			p.skipIf(",")
		}
	})
	p.depthInBrackets--
}

// restOfItem reads what follows an item's expression, for the calls in it.
func (p *parser) restOfItem() {
	start := p.at
	if p.Language == Python && p.is("for") {
		p.loop()
	} else {
		p.expression()
	}
	p.at = max(p.at, p.after(start))
}

func (p *parser) item(shape byte) Item {
	isScriptObject := p.Language == JavaScript && shape == '{'
	if isScriptObject && (p.is("async") || p.is("get")) && p.isWord(p.at+1) {
		p.skip()
	}
	if isScriptObject && p.isWord(p.at) && p.token(p.at+1).shape == '(' {
		key := p.takeName(nil)
		method := p.lambda(p.parametersAndResult)
		method.Body.Name = key.Text
		return Item{key, method}
	}
	if isScriptObject && p.isWord(p.at) && (p.textAt(p.at+1) == "," || p.at+1 == p.end) {
		name := p.takeName(nil)
		return Item{name, name}
	}
	var value *Expr
	if next := p.textAt(p.at + 1); p.isWord(p.at) && (next == ":" || next == "=") {
		value = p.takeName(nil)
	} else {
		value = p.expression()
	}
	if !p.is("=") && !p.is(":") || p.Language == Scala && p.is(":") {
		return Item{Value: value}
	}
	p.skip()
	if value.Kind == List && len(value.Items) == 1 { // A computed key: [name].
		value = value.Items[0].Value
	}
	return Item{value, p.expression()}
}
