package code

import (
	"reflect"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/code/syntax"
)

// maxAncestors limits the classes that one class inherits from.
const maxAncestors = 16

// ancestors returns the project's classes that a class extends, the nearest first.
func (r *resolver) ancestors(class *syntax.Scope) []*syntax.Scope {
	return remember(r.bases, class, func() (all []*syntax.Scope) {
		for _, name := range class.Bases[:min(len(class.Bases), maxAncestors)] {
			if base := r.classOf(name); base != nil && base != class {
				all = append(append(all, base), r.ancestors(base)...)
			}
		}
		return all[:min(len(all), maxAncestors)]
	})
}

// membersOf returns the fields or methods of a name that a class has or inherits.
func (r *resolver) membersOf(class *syntax.Scope, name string) []*syntax.Binding {
	found := r.ownMembers(class, name)
	if len(found) > 0 || len(class.Bases) == 0 {
		return found
	}
	for _, base := range r.ancestors(class) {
		found = r.ownMembers(base, name)
		if len(found) > 0 {
			break
		}
	}
	return found
}

func (r *resolver) ownMembers(class *syntax.Scope, name string) []*syntax.Binding {
	found := class.Find(name)
	if len(found) > 0 || class.File.Language != syntax.Go {
		return found
	}
	for _, method := range r.goDeclarations(r.sourceOf(class), name) {
		if method.Defines != nil && method.Defines.Receiver != nil && method.Defines.Receiver.Text == class.Name {
			found = append(found, method)
		}
	}
	return found
}

// members returns a member of each of some values.
func (r *resolver) members(owners []value, name string, at *syntax.Expr, f *frame) (values []value) {
	for _, owner := range owners {
		found := r.member(owner, name, at, f)
		if owner.isUntraced {
			found = untracedIfSeveral(found)
		}
		values = append(values, inheriting(found, owner)...)
		r.steps += len(values) / 16
	}
	return distinct(values)
}

var sameTextMembers = wordSet("value Value asJava asScala toList toSet toArray toSeq toString trim get head")

func (r *resolver) member(owner value, name string, at *syntax.Expr, f *frame) []value {
	var found []value
	switch owner.kind {
	case textValue, partialValue:
		if sameTextMembers[name] {
			return []value{owner}
		}
		if name == "name" && owner.Raw() == owner.Text && isCapitalised(owner.Text) { // An enum's constant.
			return guessed([]value{owner})
		}
		return unknown(at, name)
	case moduleValue:
		found = r.moduleMember(owner, name, at, f)
	case literalValue:
		found = r.entry(owner, name)
	case scopeValue, instanceValue:
		found = r.classMember(owner, name, at, f)
	case unknownValue:
		if sameTextMembers[name] && name != "get" {
			return []value{owner}
		}
	}
	if found == nil {
		return unknown(at, joinKey(owner.Text, name))
	}
	return found
}

func (r *resolver) moduleMember(module value, name string, at *syntax.Expr, f *frame) []value {
	from := r.sourceOf(module.expr.Scope)
	path := module.expr.Text
	if from.language == syntax.Python {
		inner := *module.expr
		inner.Text = strings.TrimSuffix(path, ".") + "." + name
		if strings.Trim(path, ".") == "" {
			inner.Text = path + name
		}
		own := r.moduleFile(from, path)
		isDeclared := own != nil && len(own.parsed.Top.Find(name)) > 0 && !isImport(own.parsed.Top.Find(name)[0])
		if !isDeclared && r.moduleFile(from, inner.Text) != nil {
			return r.evaluate(&inner, f)
		}
	}
	if bindings := r.imported(from, path, name); len(bindings) > 0 {
		return r.valuesOfAll(bindings, at, f)
	}
	if exported := r.defaultExport(module, f); exported != nil {
		return r.members(exported, name, at, f)
	}
	return nil
}

func (r *resolver) defaultExport(module value, f *frame) []value {
	from := r.sourceOf(module.expr.Scope)
	if from.language != syntax.JavaScript {
		return nil
	}
	exported := r.valuesOfAll(r.imported(from, module.expr.Text, "default"), module.expr, f)
	return slices.DeleteFunc(exported, func(v value) bool { return v.kind == moduleValue })
}

// entry returns the value that a literal has under a key.
func (r *resolver) entry(literal value, name string) (values []value) {
	for _, written := range r.valuesUnder(literal, name) {
		values = append(values, r.evaluate(written, literal.frame)...)
	}
	return changed(values, func(v *value) {
		if v.kind == literalValue && v.Text == "" {
			v.Text = joinKey(literal.Text, name)
		}
	})
}

func (r *resolver) classMember(owner value, name string, at *syntax.Expr, f *frame) []value {
	class := owner.scope
	if class.Kind == syntax.FunctionScope { // A property that is written as a function.
		return r.members(slices.DeleteFunc(r.results(owner, nil, f), func(v value) bool { return v.kind == scopeValue }), name, at, f)
	}
	bindings := r.membersOf(class, name)
	if len(bindings) == 0 && class.File.Language == syntax.Scala { // The companion object has the same name.
		for _, companion := range class.Parent.Find(class.Name) {
			if companion.Defines != nil {
				bindings = append(bindings, companion.Defines.Find(name)...)
			}
		}
	}
	switch {
	case len(bindings) == 0:
		return nil
	case bindings[0].Defines != nil:
		return r.valuesOfAll(bindings, at, r.frameOf(owner, f))
	case owner.kind == scopeValue:
		return r.valuesOf(bindings[0], at, r.rootOf(f))
	}
	return r.field(owner, bindings[0], at, f)
}

// frameOf returns the frame in which the members of an object are evaluated.
func (r *resolver) frameOf(object value, f *frame) *frame {
	switch {
	case object.expr != nil:
		return r.enter(object.scope, object.expr, object.frame, nil)
	case object.frame != nil:
		return object.frame
	}
	return r.rootOf(f)
}

// field returns what a field of an object can be: what the settings, its constructor, its class or other code gives it.
func (r *resolver) field(object value, field *syntax.Binding, at *syntax.Expr, f *frame) []value {
	inner := r.frameOf(object, f)
	key := joinKey(object.Text, keyOfField(field))
	class := r.classOf(field.Type)
	if f.isTypesOnly() {
		return r.valuesOf(field, at, inner)
	}
	for built := inner; built != nil; built = built.outer {
		if built.scope != nil && built.scope.Kind == syntax.ClassScope && field.Position == 0 {
			if given := r.fieldArgument(built.call, field); given != nil {
				return r.evaluate(given, built.caller)
			}
		}
	}
	isSettings := soundsLikeSettings(object.Text) || settingsPrefix(object.scope) != ""
	isUnset := len(field.Values) == 0 && field.Position == 0
	if class != nil && isSettings && isUnset && len(class.Bindings) > 0 && settingsPrefix(class) == "" {
		nested := instanceOf(class, at)
		nested.Text = key
		return append(r.writtenTo(field), nested)
	}
	if set := r.setting(r.sourceOf(field.Scope).module, key, true); len(set) > 0 && r.injected(field) == nil {
		return set
	}
	values := slices.Concat(r.valuesOf(field, at, inner), r.taggedDefault(field, at))
	if len(field.Values) == 0 || isSettings {
		values = append(values, r.writtenTo(field)...)
	}
	if object.expr == nil && !hasKind(values, textValue, instanceValue, literalValue) {
		values = append(values, r.overrides(field, at)...)
	}
	if !isSettings {
		return values
	}
	if !hasKind(values, instanceValue, literalValue) {
		return append(values, unknown(at, key)...)
	}
	return changed(values, func(v *value) {
		if v.kind == instanceValue {
			v.Text = key
		}
	})
}

// keyOfField returns the name that a field has in the settings.
func keyOfField(field *syntax.Binding) string {
	for _, format := range []string{"mapstructure", "yaml", "koanf", "toml", "json"} {
		if name, _, _ := strings.Cut(reflect.StructTag(field.Tag).Get(format), ","); name != "" {
			return name
		}
	}
	return field.Name
}

// taggedDefault returns what the tag of a Go field says about an environment variable.
func (r *resolver) taggedDefault(field *syntax.Binding, at *syntax.Expr) (values []value) {
	tag := reflect.StructTag(field.Tag)
	variable, options, _ := strings.Cut(tag.Get("env")+tag.Get("envconfig"), ",")
	_, fallback, _ := strings.Cut(options, "default=")
	fallback += tag.Get("envDefault") + tag.Get("env-default")
	if variable != "" {
		fallback += tag.Get("default")
		values = unknown(at, "env."+variable)
	}
	if isSecretIn(field.Scope.Name, field.Name) || inventory.IsSecretKey(variable) {
		return values
	}
	if offset := strings.LastIndex(field.Tag, fallback); fallback != "" && offset >= 0 {
		start := int(field.TagStart) + offset
		for _, item := range field.Scope.File.Value(start, start+len(fallback)).Split(",") {
			values = append(values, text(item))
		}
	}
	return values
}

// index evaluates a[key].
func (r *resolver) index(owners []value, e *syntax.Expr, f *frame) []value {
	if len(e.Items) != 1 {
		return unknown(e.Of, "")
	}
	return r.byKey(owners, e.Items[0].Value, f)
}

func (r *resolver) byKey(owners []value, key *syntax.Expr, f *frame) (values []value) {
	if len(owners) > 0 && owners[0].inList || key.Kind == syntax.Number {
		if key.Kind == syntax.Number && key.Text == "0" && len(owners) > 0 && owners[0].kind == textValue {
			owners = owners[:1]
		}
		return guessed(listed(owners, false))
	}
	keys := r.evaluate(key, f)
	for _, k := range keys {
		if k.kind == textValue && r.steps <= maxSteps {
			r.notNames[k.Span] = true
			values = append(values, inheriting(r.members(owners, k.Text, key, f), k)...)
		}
	}
	if !hasKind(keys, textValue) {
		return append(guessed(r.elements(slices.DeleteFunc(slices.Clone(owners), isNotLiteral), false, f)), unknown(key, "")...)
	}
	return values
}

func isNotLiteral(v value) bool { return v.kind != literalValue }

// elements returns each element of a list, each value or key of a map, and each constant of an enum.
func (r *resolver) elements(collections []value, wantsKeys bool, f *frame) (values []value) {
	for _, c := range collections {
		switch {
		case c.inList:
			values = append(values, c)
		case c.kind == literalValue:
			for _, item := range c.expr.Items {
				if item.Key == nil || !wantsKeys {
					values = append(values, r.evaluate(item.Value, c.frame)...)
				} else if item.Key.Kind != syntax.Name || !item.Key.Scope.File.Language.Is(syntax.JavaScript) {
					values = append(values, r.evaluate(item.Key, c.frame)...)
				}
			}
		case c.kind == scopeValue && c.scope.Kind == syntax.ClassScope:
			for _, constant := range c.scope.Bindings {
				if len(constant.Values) == 1 && constant.Type == nil && constant.Position == 0 {
					values = append(values, r.valuesOf(constant, constant.Values[0], r.rootOf(f))...)
				}
			}
		default:
			values = append(values, c)
		}
	}
	return listed(distinct(values), false)
}
