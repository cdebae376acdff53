package code

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/code/syntax"
)

// callees returns what the name of a call can mean. Those of the project are of the kind scopeValue.
func (r *resolver) callees(call *syntax.Expr, f *frame) (values []value) {
	switch {
	case call.Text == "" && call.Of != nil:
		values = r.evaluate(call.Of, f)
	case call.Of != nil:
		values = r.members(r.evaluate(call.Of, f), call.Text, call, f)
	default:
		values = r.valuesOfAll(r.bindingsOf(call.Text, call.Scope), call, f)
	}
	var callees []value
	for _, v := range values {
		if v.kind == moduleValue {
			callees = append(callees, r.defaultExport(v, f)...)
		} else if v.kind != scopeValue || v.scope.Kind == syntax.ClassScope || accepts(v.scope, call) {
			callees = append(callees, v)
		}
	}
	return callees
}

// accepts tells overloads apart by the number of their arguments.
func accepts(function *syntax.Scope, call *syntax.Expr) bool {
	if function.File.Language.Is(syntax.Python | syntax.JavaScript) {
		return true
	}
	required := 0
	for _, parameter := range function.Parameters {
		if parameter.IsVariadic {
			return len(call.Items) >= required
		}
		if len(parameter.Values) == 0 {
			required++
		}
	}
	return len(call.Items) <= len(function.Parameters) && (len(call.Items) >= required || function.File.Language == syntax.Scala)
}

func (r *resolver) call(call *syntax.Expr, f *frame) (values []value) {
	callees := r.callees(call, f)
	for _, callee := range callees {
		switch {
		case callee.kind != scopeValue:
		case callee.scope.Kind == syntax.FunctionScope:
			values = append(values, inheriting(r.results(callee, call, f), callee)...)
		case call.Scope.File.Language == syntax.Go && !call.Constructs, callee.scope.IsEnum && !call.Constructs: // A conversion.
			values = append(values, r.union(call.Items, f)...)
		default:
			object := instanceOf(callee.scope, call)
			object.expr = call
			object.frame = f
			values = append(values, object)
		}
	}
	if hasKind(values, textValue, partialValue, instanceValue, literalValue, scopeValue) {
		return distinct(values)
	}
	if known, isBuiltIn := r.builtIn(call, f); isBuiltIn {
		return distinct(append(values, known...))
	}
	switch {
	case len(values) > 0:
		return values
	case call.Constructs || isCapitalised(call.Text) && !call.Scope.File.Language.Is(syntax.Go|syntax.CSharp):
		return []value{{kind: literalValue, expr: call, frame: f, Value: inventory.Value{Text: call.Text, Span: call.Span()}}}
	case len(call.Items) > 0 || call.Of == nil:
		return unknown(call, call.Text)
	}
	if property := propertyOf(call.Text, "get"); property != "" { // A getter that Lombok or the language makes.
		return r.members(r.evaluate(call.Of, f), property, call, f)
	}
	return slices.DeleteFunc(callees, func(v value) bool { return v.kind == scopeValue })
}

// propertyOf returns "topic" for getTopic, or "".
func propertyOf(method, verb string) string {
	rest, found := strings.CutPrefix(method, verb)
	if !found || !isCapitalised(rest) {
		return ""
	}
	return strings.ToLower(rest[:1]) + rest[1:]
}

// enter returns the frame of a call. Past maxFrames it knows of no call, so the parameters have all of their arguments.
func (r *resolver) enter(scope *syntax.Scope, call *syntax.Expr, caller, outer *frame) *frame {
	entered := frame{scope: scope, call: call, caller: caller, outer: outer, depth: 1, typesOnly: caller.isTypesOnly()}
	for _, around := range []*frame{caller, outer} {
		if around != nil {
			entered.depth = max(entered.depth, around.depth+1)
		}
	}
	if entered.depth > maxFrames {
		return r.typesOnly
	}
	return remember(r.frames, entered, func() *frame { return &entered })
}

// results returns what a function returns. The call may be nil.
func (r *resolver) results(function value, call *syntax.Expr, f *frame) []value {
	scope := function.scope
	inner := function.frame
	if call != nil && len(scope.Parameters) > 0 {
		inner = r.enter(scope, call, f, function.frame)
	}
	declaration := scope.Declaration
	if declaration == nil {
		return r.returned(scope, inner)
	}
	return remember(r.values, bindingIn{declaration, inner}, func() []value {
		at := call
		if at == nil {
			at = &syntax.Expr{Scope: function.scope}
		}
		class := r.classOf(declaration.Type)
		if class != nil && (f.isTypesOnly() || soundsLikeSettings(class.Name) && len(scope.Returns) != 1) {
			return []value{instanceOf(class, at)}
		}
		values := slices.Concat(r.injected(declaration), r.returned(scope, inner))
		if !f.isTypesOnly() && call != nil && scope.IsAbstract && settingsPrefix(scope.Parent) != "" {
			values = append(values, unknown(at, joinKey(settingsPrefix(scope.Parent), scope.Name))...)
		}
		if len(values) == 0 && !f.isTypesOnly() {
			values = r.overrides(declaration, at)
		}
		if class != nil && len(class.Bindings) > 0 && !hasKind(values, instanceValue, textValue) {
			return []value{instanceOf(class, at)}
		}
		return values
	})
}

func (r *resolver) returned(function *syntax.Scope, f *frame) (values []value) {
	for _, result := range function.Returns {
		values = append(values, r.evaluate(result, f)...)
	}
	return distinct(values)
}

// overrides returns what subclasses make of a member that has no value in its own class.
func (r *resolver) overrides(member *syntax.Binding, at *syntax.Expr) (values []value) {
	if member.Scope.Kind != syntax.ClassScope {
		return nil
	}
	for _, subclass := range r.subclassesOf(member.Scope) {
		for _, override := range subclass.Find(member.Name) {
			for _, v := range r.valuesOf(override, at, nil) {
				if v.kind == scopeValue && v.scope.Kind == syntax.FunctionScope {
					values = append(values, r.results(v, nil, nil)...)
				} else {
					values = append(values, v)
				}
			}
		}
	}
	return distinct(values)
}

// arguments returns what a parameter is given, and whether its default applies.
func (r *resolver) arguments(parameter *syntax.Binding, f *frame) (values []value, usesDefault bool) {
	function := parameter.Scope
	for ; f != nil && f.scope != nil; f = f.outer {
		if f.scope == function || function.IsConstructor && f.scope == function.Parent {
			if function.IsConstructor && !accepts(function, f.call) {
				return nil, false
			}
			given := argumentsFor(parameter, f.call)
			return r.passed(parameter, given, f.caller), len(given) == 0 || len(parameter.Values) > 1
		}
		if f.typesOnly && f.outer == nil {
			return nil, true
		}
	}
	if function.Literal != nil && function.Name == "" {
		return r.lambdaArgument(parameter, r.rootOf(f)), true
	}
	if class := r.classOf(parameter.Type); f.isTypesOnly() || class != nil && settingsPrefix(class) != "" {
		return nil, true
	}
	calls := r.callersOf(function)
	usesDefault = len(calls) == 0 || function.File.Language.Is(syntax.Go|syntax.Java)
	for _, call := range calls {
		given := argumentsFor(parameter, call.Expr)
		usesDefault = usesDefault || len(given) == 0
		values = append(values, changed(r.passed(parameter, given, nil), func(v *value) {
			v.isGuess = v.isGuess || call.isGuess
			if v.via == nil {
				v.via = call.Expr
			}
		})...)
	}
	return values, usesDefault
}

func (r *resolver) passed(parameter *syntax.Binding, given []syntax.Item, f *frame) []value {
	values := r.union(given, f)
	if parameter.IsVariadic {
		return listed(values, true)
	}
	return values
}

func argumentsFor(parameter *syntax.Binding, call *syntax.Expr) []syntax.Item {
	if named := call.Named(parameter.Name); named != nil {
		return []syntax.Item{{Value: named}}
	}
	first := parameter.Position
	end := first
	for call.Positional(end) != nil && (end == first || parameter.IsVariadic) {
		end++
	}
	if end == first {
		return nil
	}
	return call.Items[first-1 : end-1]
}

var eachMethods = wordSet("map flatMap forEach foreach filter Select ForEach let also some every each onEach mapNotNull ifPresent")

// lambdaArgument returns the elements that a method such as forEach passes to a lambda.
func (r *resolver) lambdaArgument(parameter *syntax.Binding, f *frame) []value {
	call := parameter.Scope.Literal.Parent
	if call == nil || call.Kind != syntax.Call || call.Of == nil || !eachMethods[call.Text] || parameter.Position > 1 {
		return nil
	}
	isPair := len(parameter.Scope.Parameters) == 2 && call.Scope.File.Language.Is(syntax.JVM)
	return r.elements(r.evaluate(call.Of, f), isPair, f)
}
