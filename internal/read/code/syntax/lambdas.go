package syntax

func (p *parser) newLambda() *Expr {
	lambda := p.node(Lambda, "")
	lambda.Body = p.newScope(FunctionScope, "")
	lambda.Body.Literal = lambda
	return lambda
}

// lambda reads a function without a name, given a way to read its parameters.
func (p *parser) lambda(readParameters func()) *Expr {
	lambda := p.newLambda()
	p.within(lambda.Body, func() {
		readParameters()
		hasArrow := p.isArrow(p.at) || p.is(":")
		if hasArrow {
			p.skip()
		}
		if hasArrow || p.opens('{') {
			p.lambdaBody()
		}
	})
	return lambda
}

func (p *parser) parametersAndResult() {
	p.parameters()
	if !p.opens('{') {
		p.resultType()
	}
}

// bareParameters reads parameters that have no brackets around them, up to the token at end.
func (p *parser) bareParameters(end int) {
	outerEnd := p.end
	p.end = end
	p.parameterList()
	p.end = outerEnd
}

func (p *parser) lambdaBody() {
	outer := p.depthInBrackets
	var result *Expr
	if p.opens('{') {
		p.depthInBrackets = 0
		p.inside(func() { result = p.lastValue() })
		if !p.Language.Is(Kotlin | Scala) {
			result = nil
		}
	} else {
		result = p.expression()
		if p.is("=") && p.Language != Python {
			p.skip()
			p.assignTo(result, p.expression())
		}
	}
	p.depthInBrackets = outer
	if result != nil {
		p.scope.Returns = append(p.scope.Returns, result)
	}
}

// blockLambda reads "{ a -> b }" of Kotlin, or "{ a => b }" of Scala.
func (p *parser) blockLambda() *Expr {
	lambda := p.newLambda()
	arrow := "=>"
	if p.Language == Kotlin {
		arrow = "->"
	}
	outer := p.depthInBrackets
	p.depthInBrackets = 0
	p.within(lambda.Body, func() {
		p.inside(func() {
			if end := p.find(arrow); end > p.at {
				p.bareParameters(end)
				p.skip()
			} else if p.Language == Kotlin {
				p.scope.Parameters = []*Binding{p.bind(p.scope, &Binding{Name: "it", Position: 1})}
			}
			if result := p.lastValue(); result != nil {
				p.scope.Returns = append(p.scope.Returns, result)
			}
		})
	})
	p.depthInBrackets = outer
	return lambda
}
