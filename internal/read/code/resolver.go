package code

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/code/syntax"
)

// The limits of the evaluation of one argument. What lies past them is unknown.
const (
	maxSteps = 100_000
	// maxTypeSteps is for finding the class of one expression.
	maxTypeSteps = 5000
	// maxDepth counts expressions inside each other, also through names.
	maxDepth = 400
	// maxFrames counts the project's functions that call each other.
	maxFrames = 6
)

type nameIn struct {
	name   string
	family syntax.Language
}

type bindingIn struct {
	binding *syntax.Binding
	frame   *frame
}

// A resolver works out what expressions can be. It remembers each answer, so that the work is linear.
type resolver struct {
	*project
	steps, depth int
	typesOnly    *frame

	frames      map[frame]*frame
	values      map[bindingIn][]value
	types       map[*syntax.Expr][]value
	written     map[*syntax.Binding][]value
	lookups     map[lookup][]*syntax.Binding
	moduleFiles map[lookup]*source
	declarers   map[nameIn][]*source
	goPackages  map[string]*goPackage
	literals    map[literalIn]literalIndex
	bases       map[*syntax.Scope][]*syntax.Scope
	subclasses  map[nameIn]map[*syntax.Scope][]*syntax.Scope
	calls       map[nameIn]*callsOfName
	writes      map[nameIn]map[any][]*syntax.Expr
	// notNames are the places of text that proved to be a key, or only a part of a name.
	notNames map[inventory.Span]bool
	secrets  map[*syntax.File]secrets
}

func newResolver(p *project) *resolver {
	return &resolver{
		project: p, typesOnly: &frame{typesOnly: true},
		frames: map[frame]*frame{}, values: map[bindingIn][]value{}, written: map[*syntax.Binding][]value{},
		lookups: map[lookup][]*syntax.Binding{}, moduleFiles: map[lookup]*source{}, declarers: map[nameIn][]*source{},
		literals: map[literalIn]literalIndex{}, bases: map[*syntax.Scope][]*syntax.Scope{},
		subclasses: map[nameIn]map[*syntax.Scope][]*syntax.Scope{}, calls: map[nameIn]*callsOfName{},
		writes: map[nameIn]map[any][]*syntax.Expr{}, notNames: map[inventory.Span]bool{}, types: map[*syntax.Expr][]value{},
		secrets: map[*syntax.File]secrets{},
	}
}

// typesOf evaluates an expression only to learn its class. It has its own budget, which each expression gets only once.
func (r *resolver) typesOf(e *syntax.Expr) []value {
	return remember(r.types, e, func() []value {
		steps := r.steps
		r.steps = maxSteps - maxTypeSteps
		values := r.evaluate(e, r.typesOnly)
		r.steps = steps
		return values
	})
}

func (r *resolver) evaluate(e *syntax.Expr, f *frame) []value {
	if r.steps > maxSteps || r.depth > maxDepth {
		return unknown(e, "")
	}
	r.depth++
	values := r.evaluateKind(e, f)
	r.depth--
	r.steps += 1 + len(values)
	return values
}

func (r *resolver) evaluateKind(e *syntax.Expr, f *frame) []value {
	switch e.Kind {
	case syntax.String, syntax.Number, syntax.Regex:
		if key := r.secretsOf(e.Scope.File)[e]; key != "" {
			return []value{{Value: inventory.Value{Text: key, Span: e.Span()}, isSecret: true}}
		}
		written := text(inventory.Value{Text: e.Text, Span: e.Span()})
		written.isPattern = e.Kind == syntax.Regex
		return []value{written}
	case syntax.Name:
		return r.name(e, f)
	case syntax.Member:
		if e.Text == "Empty" && strings.EqualFold(e.Of.Text, "string") {
			return nil
		}
		return r.members(r.evaluate(e.Of, f), e.Text, e, f)
	case syntax.Index:
		return r.index(r.evaluate(e.Of, f), e, f)
	case syntax.Element:
		return r.elements(r.evaluate(e.Of, f), e.Text == syntax.EachKey, f)
	case syntax.Call:
		return r.call(e, f)
	case syntax.Concat:
		return r.concatenation(e, f)
	case syntax.Either, syntax.Fallback:
		return r.union(e.Items, f)
	case syntax.List:
		return r.list(e, f)
	case syntax.Lambda:
		return []value{{kind: scopeValue, scope: e.Body, frame: f, Value: inventory.Value{Span: e.Span()}}}
	case syntax.Import:
		return []value{{kind: moduleValue, expr: e, Value: inventory.Value{Text: lastWord(e.Text), Span: e.Span()}}}
	case syntax.Unknown:
	}
	return unknown(e, "")
}

func lastWord(module string) string {
	module = strings.TrimSuffix(module, ".json")
	return module[strings.LastIndexAny(module, "./")+1:]
}

func (r *resolver) union(items []syntax.Item, f *frame) (values []value) {
	for _, item := range items {
		values = append(values, r.evaluate(item.Value, f)...)
	}
	return distinct(values)
}

func (r *resolver) list(e *syntax.Expr, f *frame) []value {
	if slices.ContainsFunc(e.Items, func(item syntax.Item) bool { return item.Key != nil }) {
		return []value{{kind: literalValue, expr: e, frame: f, Value: inventory.Value{Span: e.Span()}}}
	}
	values := listed(r.union(e.Items, f), true)
	if slices.ContainsFunc(e.Items, func(item syntax.Item) bool { return item.Value.Kind == syntax.List && isTuple(item.Value) }) {
		return guessed(values) // Which part of a tuple is meant is not followed.
	}
	return values
}

func isTuple(e *syntax.Expr) bool { return len(e.Items) > 1 && e.Items[0].Key == nil }

var nothingWords = wordSet("null nil None undefined true false True False")

func (r *resolver) name(e *syntax.Expr, f *frame) []value {
	if nothingWords[e.Text] {
		return nil
	}
	if class := e.Scope.Class(); class != nil && (e.Text == "this" || e.Text == "self" || e.Text == "cls") {
		self := instanceOf(class, e)
		self.frame = f
		return []value{self}
	}
	bindings := r.bindingsOf(e.Text, e.Scope)
	if len(bindings) == 0 {
		return unknown(e, e.Text)
	}
	class := bindings[0].Scope
	if class.Kind == syntax.ClassScope && bindings[0].Defines == nil && e.Scope.Class() != nil && !class.IsEnum {
		self := instanceOf(class, e)
		self.frame = f
		return r.field(self, bindings[0], e, f)
	}
	return r.valuesOfAll(bindings, e, f)
}

// instanceOf returns any object of a class.
func instanceOf(class *syntax.Scope, at *syntax.Expr) value {
	return value{kind: instanceValue, scope: class, Value: inventory.Value{Text: keyOfClass(class), Span: at.Span()}}
}

// keyOfClass returns the key under which a class's fields may be in the settings: "config.Kafka" for KafkaOptions.
func keyOfClass(class *syntax.Scope) string {
	if prefix := settingsPrefix(class); prefix != "" {
		return prefix
	}
	for _, suffix := range []string{"Properties", "Configuration", "Config", "Options", "Settings", "Props", "Conf"} {
		if rest, found := strings.CutSuffix(class.Name, suffix); found {
			return strings.TrimSuffix("config."+rest, ".")
		}
	}
	return class.Name
}

func (r *resolver) valuesOfAll(bindings []*syntax.Binding, at *syntax.Expr, f *frame) (values []value) {
	for _, binding := range bindings {
		values = append(values, r.valuesOf(binding, at, f)...)
	}
	return values
}

// valuesOf returns all that a name can be. Without a value, it is an object of its type, or unknown.
func (r *resolver) valuesOf(b *syntax.Binding, at *syntax.Expr, f *frame) []value {
	if b.Scope.Kind == syntax.FileScope {
		f = r.rootOf(f)
	}
	if b.Defines != nil {
		return []value{{kind: scopeValue, scope: b.Defines, frame: f, Value: inventory.Value{Text: b.Name, Span: at.Span()}}}
	}
	values := remember(r.values, bindingIn{b, f}, func() []value { return distinct(r.assigned(b, f)) })
	if hasKind(values, instanceValue, textValue, partialValue, literalValue) {
		return values
	}
	if class := r.classOf(b.Type); class != nil && (len(values) == 0 || len(class.Bindings) > 0 && !class.IsEnum) {
		object := instanceOf(class, at)
		object.isUntraced = b.Position > 0
		return []value{object}
	}
	if len(values) == 0 {
		return unknown(at, b.Name)
	}
	return values
}

// rootOf returns the frame that knows of no call.
func (r *resolver) rootOf(f *frame) *frame {
	if f.isTypesOnly() {
		return r.typesOnly
	}
	return nil
}

func (r *resolver) assigned(b *syntax.Binding, f *frame) (values []value) {
	if f.isTypesOnly() && r.classOf(b.Type) != nil {
		return nil
	}
	if injected := r.injected(b); injected != nil {
		return injected
	}
	usesOwn := true
	if b.Position > 0 {
		values, usesOwn = r.arguments(b, f)
	}
	if !usesOwn {
		return values
	}
	for _, assigned := range b.Values {
		own := r.evaluate(assigned, f)
		if len(b.Values) > 1 { // The order of assignments is not followed, so a later one may replace this value.
			own = guessed(own)
		}
		values = append(values, own...)
	}
	return values
}

// classOf returns the project's class that a type's name means, or nil.
func (r *resolver) classOf(name *syntax.Expr) *syntax.Scope {
	if name == nil {
		return nil
	}
	if name.Kind == syntax.Name && name.Scope.File.Language == syntax.CSharp { // A property often has the name of its type.
		if found := r.bindingsOf(name.Text, name.Scope); len(found) > 0 && found[0].Defines == nil {
			name.Scope = name.Scope.File.Top
		}
	}
	for _, v := range r.typesOf(name) {
		if v.kind == scopeValue && v.scope.Kind == syntax.ClassScope {
			return v.scope
		}
	}
	return nil
}
