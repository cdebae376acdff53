package code

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/read/code/syntax"
)

// A caller is a call of one of the project's functions.
type caller struct {
	*syntax.Expr
	// isGuess is set if only the name says that the call is of that function.
	isGuess bool
}

// callsOfName has all calls of one name, sorted by what they call.
type callsOfName struct {
	byCallee map[*syntax.Scope][]caller
	// unresolved are the calls whose receiver has no known class.
	unresolved map[*module][]*syntax.Expr
	// ofInterfaces are the calls of the methods of Go's interfaces, which a type need not name to implement them.
	ofInterfaces map[*module][]*syntax.Expr
}

func (r *resolver) callsOf(name string, language syntax.Language) *callsOfName {
	key := nameIn{name, language.Family()}
	if calls := r.calls[key]; calls != nil {
		return calls
	}
	calls := &callsOfName{map[*syntax.Scope][]caller{}, map[*module][]*syntax.Expr{}, map[*module][]*syntax.Expr{}}
	r.calls[key] = calls
	for _, s := range r.mentioning(name, language) {
		for _, call := range s.calls(name) {
			callees := r.ownCallees(call)
			for _, callee := range callees {
				calls.byCallee[callee] = append(calls.byCallee[callee], caller{Expr: call})
				if language == syntax.Go && callee.Parent.IsAbstract {
					calls.ofInterfaces[s.module] = append(calls.ofInterfaces[s.module], call)
				}
			}
			if len(callees) == 0 && call.Of != nil {
				calls.unresolved[s.module] = append(calls.unresolved[s.module], call)
			}
		}
	}
	return calls
}

// ownCallees returns the project's functions and classes that a call is known to be of.
func (r *resolver) ownCallees(call *syntax.Expr) (scopes []*syntax.Scope) {
	steps := r.steps
	r.steps = maxSteps - maxTypeSteps
	for _, callee := range r.callees(call, r.typesOnly) {
		if callee.kind == scopeValue && !slices.Contains(scopes, callee.scope) {
			scopes = append(scopes, callee.scope)
		}
	}
	r.steps = steps
	return scopes
}

// callersOf returns the calls of a function, or of a class's constructor.
func (r *resolver) callersOf(function *syntax.Scope) []caller {
	language := function.File.Language
	if function.IsConstructor {
		return slices.DeleteFunc(r.callersOf(function.Parent), func(call caller) bool { return !accepts(function, call.Expr) })
	}
	calls := r.callsOf(function.Name, language)
	callers := slices.Clone(calls.byCallee[function])
	if function.Kind == syntax.ClassScope {
		for _, subclass := range r.subclassesOf(function) {
			if language.Is(syntax.Python|syntax.JavaScript) && !hasConstructor(subclass) {
				callers = append(callers, r.callsOf(subclass.Name, language).byCallee[subclass]...)
			}
		}
		return callers
	}
	className := ""
	if function.Parent.Kind == syntax.ClassScope {
		className = function.Parent.Name
		for _, base := range r.ancestors(function.Parent) {
			for _, overridden := range base.Find(function.Name) {
				callers = append(callers, calls.byCallee[overridden.Defines]...)
			}
		}
	}
	module := r.sourceOf(function).module
	if function.Receiver != nil {
		className = function.Receiver.Text
		for _, call := range calls.ofInterfaces[module] {
			if accepts(function, call) && !isForeign(r.describe(call.Of)) {
				callers = append(callers, caller{call, true})
			}
		}
	}
	for _, call := range calls.unresolved[module] {
		if accepts(function, call) && r.resembles(call, className) {
			callers = append(callers, caller{call, true})
		}
	}
	r.steps += len(calls.unresolved[module])
	return slices.DeleteFunc(callers, func(call caller) bool { return !accepts(function, call.Expr) })
}

func hasConstructor(class *syntax.Scope) bool {
	return len(class.Parameters) > 0 ||
		slices.ContainsFunc(class.Bindings, func(b *syntax.Binding) bool { return b.Defines != nil && b.Defines.IsConstructor })
}

// resembles reports whether a call with a receiver of no known class is likely to be that of a class's method.
func (r *resolver) resembles(call *syntax.Expr, className string) bool {
	receiver := strings.ToLower(strings.ReplaceAll(call.Of.Text, "_", ""))
	description := r.describe(call.Of)
	if isForeign(description) {
		return false
	}
	isCompound := strings.ToLower(call.Text[1:]) != call.Text[1:] || strings.Contains(call.Text[1:], "_")
	return isCompound || len(receiver) > 3 && strings.Contains(strings.ToLower(className), receiver) || strings.Contains(receiver, "kafka")
}

// subclassesOf returns the classes that extend a class directly or through others.
func (r *resolver) subclassesOf(class *syntax.Scope) (all []*syntax.Scope) {
	const maxSubclasses = 1000
	language := class.File.Language
	if language == syntax.Go || class.Name == "" {
		return nil
	}
	all = []*syntax.Scope{class}
	for i := 0; i < len(all) && len(all) < maxSubclasses; i++ {
		name := all[i].Name
		byBase := remember(r.subclasses, nameIn{name, language.Family()}, func() map[*syntax.Scope][]*syntax.Scope {
			return r.classesByBase(name, language)
		})
		all = append(all, byBase[all[i]]...)
	}
	r.steps += len(all)
	return all[1:]
}

func (r *resolver) classesByBase(name string, language syntax.Language) map[*syntax.Scope][]*syntax.Scope {
	byBase := map[*syntax.Scope][]*syntax.Scope{}
	for _, s := range r.mentioning(name, language) {
		for _, class := range s.parsed.Classes {
			for _, base := range class.Bases {
				if base.Text == name {
					extended := r.classOf(base)
					byBase[extended] = append(byBase[extended], class)
				}
			}
		}
	}
	return byBase
}

// fieldArgument returns what a constructor's call gives a field directly, as in a struct literal or a data class, or nil.
func (r *resolver) fieldArgument(call *syntax.Expr, field *syntax.Binding) *syntax.Expr {
	class := field.Scope
	if named := call.Named(field.Name); named != nil && (!hasConstructor(class) || class.File.Language == syntax.CSharp) {
		return named
	}
	if call.Positional(1) == nil || hasConstructor(class) || call.Text != class.Name {
		return nil
	}
	position := 0
	for _, other := range class.Bindings {
		if other.Type != nil && other.Defines == nil && (len(other.Values) == 0 || class.File.Language == syntax.Python) {
			position++
			if other == field {
				return call.Positional(position)
			}
		}
	}
	return nil
}

// writtenTo returns what code outside a class puts in a field: by a constructor, a setter, a builder or an assignment.
func (r *resolver) writtenTo(field *syntax.Binding) []value {
	return slices.Clip(remember(r.written, field, func() (values []value) {
		class := field.Scope
		if field.Position > 0 || class.Name == "" {
			return nil
		}
		for _, call := range r.callersOf(class) {
			if given := r.fieldArgument(call.Expr, field); given != nil {
				values = append(values, inheriting(r.evaluate(given, nil), value{via: call.Expr})...)
			}
		}
		language := class.File.Language
		writes := remember(r.writes, nameIn{field.Name, language.Family()}, func() map[any][]*syntax.Expr {
			return r.writesOf(field.Name, language)
		})
		for _, written := range writes[class] {
			values = append(values, r.evaluate(written, nil)...)
		}
		if strings.Contains(strings.ToLower(field.Name), "topic") {
			for _, written := range writes[r.sourceOf(class).module] {
				values = append(values, guessed(r.evaluate(written, nil))...)
			}
		}
		return distinct(values)
	}))
}

// writesOf returns the values that are given to fields of a name: by their class, or by the module if the class is not known.
func (r *resolver) writesOf(name string, language syntax.Language) map[any][]*syntax.Expr {
	writes := map[any][]*syntax.Expr{}
	add := func(owner, written *syntax.Expr) {
		for owner.Kind == syntax.Call && owner.Of != nil && language.Is(syntax.JVM) { // A builder's chain starts at its class.
			owner = owner.Of
		}
		var key any = r.sourceOf(owner.Scope).module
		if types := r.typesOf(owner); len(types) > 0 && types[0].scope != nil {
			key = types[0].scope
		} else if isForeign(r.describe(owner)) {
			return
		}
		writes[key] = append(writes[key], written)
	}
	for _, s := range r.assigning(name, language) {
		for _, write := range s.parsed.Writes {
			if write.Key.Kind == syntax.Member && write.Key.Text == name {
				add(write.Key.Of, write.Value)
			}
		}
	}
	if !language.Is(syntax.JVM) || name == "" {
		return writes
	}
	for _, setter := range []string{name, "set" + strings.ToUpper(name[:1]) + name[1:]} {
		for _, s := range r.mentioning(setter, language) {
			for _, call := range s.calls(setter) {
				if call.Of != nil && len(call.Items) == 1 {
					add(call.Of, call.Items[0].Value)
				}
			}
		}
	}
	return writes
}
