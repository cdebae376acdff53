package syntax

// variables reads what follows a word such as "const".
func (p *parser) variables(annotations []*Expr) {
	switch {
	case p.Language == Go && p.opens('('):
		p.inside(func() {
			for p.more() {
				p.goVariables()
				p.skipLine()
				p.skipIf(";")
			}
		})
	case p.Language == Go:
		p.goVariables()
	case p.Language == JavaScript && p.opens('{'):
		source := p.node(Either, "")
		p.destructure(source, p.scope)
		if p.is("=") {
			p.skip()
			*source = *p.expression()
		}
	case p.isWord(p.at):
		p.variable(annotations)
		for p.Language == JavaScript && p.is(",") && p.textAt(p.at+2) == "=" {
			p.skip()
			p.variable(nil)
		}
	}
}

// variable reads "name: Type = value".
func (p *parser) variable(annotations []*Expr) {
	binding := p.declare(p.scope, p.text())
	binding.annotate(annotations)
	p.skip()
	p.skipIf("!")
	p.typeAndValue(binding)
	if p.Language == Kotlin && p.is("get") && p.token(p.at+1).shape == '(' {
		p.skip()
		p.skip()
		p.typeAndValue(binding)
	}
}

func (p *parser) typeAndValue(binding *Binding) {
	if p.is(":") || p.is("?:") {
		p.skip()
		binding.Type = p.typeName()
	}
	if p.is("=") || p.Language == Kotlin && p.is("by") {
		p.skip()
		binding.assign(p.expression())
	}
}

// destructure reads JavaScript's "{a, b: c, d = 1}", and binds each name to a member of source.
func (p *parser) destructure(source *Expr, scope *Scope) {
	p.inside(func() {
		for p.more() {
			if !p.isWord(p.at) {
				p.skip()
				continue
			}
			member := p.takeName(source)
			name := member.Text
			if p.is(":") {
				p.skip()
				if p.opens('{') {
					p.destructure(member, scope)
					continue
				}
				name = p.text()
				p.skip()
			}
			if p.is("=") {
				p.skip()
				member = p.combine(Fallback, member, p.expression())
			}
			p.declare(scope, name).assign(member)
		}
	})
}

// goVariables reads "a, b Type = x, y".
func (p *parser) goVariables() {
	var bindings []*Binding
	for len(bindings) == 0 || p.is(",") {
		p.skipIf(",")
		bindings = append(bindings, &Binding{Name: p.text()})
		p.skip()
	}
	var declared *Expr
	if p.onLine() && !p.is("=") && !p.is(":=") {
		declared = p.typeName()
	}
	hasValues := p.is("=") || p.is(":=")
	for _, named := range bindings {
		if !hasValues && declared == nil {
			return
		}
		binding := p.declare(p.scope, named.Name)
		if declared != nil {
			binding.Type = declared
		}
		if hasValues && (p.is("=") || p.is(":=") || p.is(",")) {
			p.skip()
			binding.assign(p.expression())
		}
	}
}

// typedMember reads a variable, a property or a method of Java or C#.
func (p *parser) typedMember(annotations []*Expr) {
	name := p.afterType(p.at)
	declared := p.typeName()
	p.at = max(p.at, name)
	if declared != nil && declared.Text == "var" {
		declared = nil
	}
	if p.token(p.afterAngles(p.at+1)).shape == '(' {
		p.namedFunction(annotations, declared)
		return
	}
	binding := p.declare(p.scope, p.text())
	binding.Type = declared
	binding.annotate(annotations)
	p.skip()
	if p.opens('{') && p.Language == CSharp {
		accessors := p.newScope(FunctionScope, "")
		p.within(accessors, func() { p.inside(p.statements) })
		binding.Values = append(binding.Values, accessors.Returns...)
	}
	if p.is("=") || p.is("=>") {
		p.skip()
		binding.assign(p.expression())
	}
}

// function reads a declaration that starts with a word such as "def".
func (p *parser) function(annotations []*Expr) {
	if p.is("constructor") {
		p.namedFunction(annotations, nil)
		return
	}
	if p.Language.Is(Go|JavaScript) && p.token(p.at+1).shape == '(' && (p.scope != p.Top || p.Language == JavaScript) {
		p.expression()
		return
	}
	p.skip()
	p.skipIf("*")
	p.at = p.afterAngles(p.at)
	var receiver *Binding
	if p.Language == Go && p.opens('(') {
		p.inside(func() { receiver = p.parameter(&Scope{}) })
	}
	for p.Language == Kotlin && p.textAt(p.afterAngles(p.at+1)) == "." { // An extension function.
		p.at = p.afterAngles(p.at+1) + 1
	}
	function := p.namedFunction(annotations, nil)
	if receiver != nil {
		function.Receiver = receiver.Type
		p.bind(function, receiver)
	}
}

// namedFunction reads a function from its name on.
func (p *parser) namedFunction(annotations []*Expr, result *Expr) *Scope {
	name := p.text()
	function := p.newScope(FunctionScope, name)
	function.IsConstructor = p.scope.Kind == ClassScope && (name == p.scope.Name || name == "constructor" || name == "__init__")
	function.Declaration = p.bind(p.scope, &Binding{Name: name, Type: result, Defines: function})
	function.Declaration.annotate(annotations)
	p.skip()
	p.at = p.afterAngles(p.at)
	if p.Language == Go && p.opens('[') {
		p.skip()
	}
	p.within(function, func() {
		p.parameters()
		if declared := p.resultType(); declared != nil {
			function.Declaration.Type = declared
		}
		p.functionBody()
	})
	return function
}

// resultType reads from after the parameters to the body.
func (p *parser) resultType() (result *Expr) {
	switch {
	case p.Language == Go && p.opens('(') && p.onLine():
		p.inside(func() { result = p.parameter(&Scope{}).goType() })
	case p.Language == Go && p.onLine():
		result = p.typeName()
	case p.is("->") && p.Language == Python, p.is(":") && p.Language.Is(Kotlin|Scala|JavaScript) && p.textAt(p.at+1) != "super":
		p.skip()
		result = p.typeName()
	case p.is(":") && p.Language.Is(CSharp|Kotlin): // The call of another constructor.
		p.skip()
		p.operand()
	case p.is("throws") || p.is("where"):
		p.skip()
		p.skipLine()
	}
	return result
}

// goType returns the type of a parameter, which may have been written without a name.
func (b *Binding) goType() *Expr {
	if b.Type == nil && b.Scope != nil {
		return &Expr{Kind: Name, Text: b.Name, Scope: b.Scope}
	}
	return b.Type
}

func (p *parser) functionBody() {
	if p.Language == Python {
		p.skipIf(":")
	}
	switch {
	case p.opens('{') || p.opens(indentShape):
		p.inside(p.statements)
	case p.is("=") || p.is("=>"):
		p.skip()
		p.lambdaBody()
	case p.Language == Python && p.onLine():
		p.statement()
	default:
		p.scope.IsAbstract = true
	}
}

// parameters reads those of the current scope, if there are any.
func (p *parser) parameters() {
	for p.opens('(') {
		p.inside(p.parameterList)
		if p.Language != Scala {
			return
		}
	}
}

func (p *parser) parameterList() {
	scope := p.scope
	for p.more() {
		binding := p.parameter(scope)
		isSelf := p.Language == Python && (binding.Name == "self" || binding.Name == "cls")
		if binding.Name != "" && !isSelf {
			scope.Parameters = append(scope.Parameters, binding)
			binding.Position = len(scope.Parameters)
			p.bind(scope, binding)
		}
		for p.more() && !p.is(",") {
			p.at = max(p.afterAngles(p.at), p.after(p.at))
		}
		p.skipIf(",")
	}
	for i := len(scope.Parameters) - 2; i >= 0 && p.Language == Go; i-- { // In "a, b string", both have the type.
		if scope.Parameters[i].Type == nil {
			scope.Parameters[i].Type = scope.Parameters[i+1].Type
		}
	}
}

// objectParameter is the name of a parameter that JavaScript takes apart at once.
const objectParameter = "{}"

func (p *parser) parameter(scope *Scope) *Binding {
	isExtension := p.Language == CSharp && p.is("this")
	annotations, modifiers := p.modifiers()
	binding := &Binding{Scope: p.scope, IsVariadic: modifiers.isVariadic}
	binding.annotate(annotations)
	if p.keyword() == variableWord {
		p.skip()
	}
	if p.is("...") || p.is("*") && p.Language == Python {
		binding.IsVariadic = true
		p.skip()
	}
	switch {
	case p.Language.Is(Java|CSharp) && p.startsTypedName():
		name := p.afterType(p.at)
		binding.IsVariadic = binding.IsVariadic || p.textAt(name-1) == "..."
		binding.Type = p.typeName()
		p.at = max(p.at, name)
	case p.Language == Go && (!p.isWord(p.at) || p.textAt(p.at+1) == "."):
		binding.Name = "_"
		binding.Type = p.typeName()
		return binding
	case p.Language == JavaScript && p.opens('{'):
		binding.Name = objectParameter
		p.destructure(p.node(Name, objectParameter), scope)
	}
	if binding.Name == "" && p.isWord(p.at) {
		binding.Name = p.text()
		p.skip()
	}
	if p.Language == Go && p.more() && !p.is(",") {
		binding.IsVariadic = p.is("...")
		binding.Type = p.typeName()
	}
	p.typeAndValue(binding)
	if modifiers.isProperty && p.Language == JavaScript && scope.IsConstructor { // TypeScript also makes a field of it.
		field := p.declare(scope.Parent, binding.Name)
		field.Type = binding.Type
		field.assign(p.node(Name, binding.Name))
	}
	if isExtension { // Callers write it before the dot.
		binding.Name = ""
	}
	return binding
}
