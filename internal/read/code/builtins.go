package code

import (
	"cmp"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/code/syntax"
)

// A builtIn is what a well-known function of a standard library or a settings library does.
type builtIn uint8

const (
	notBuiltIn builtIn = iota
	// keeps returns its receiver, or else its arguments.
	keeps
	// lists returns its arguments as a list.
	lists
	// orElse returns its receiver or its argument.
	orElse
	// looksUp returns a key of a map, the settings or the environment, or else a default.
	looksUp
	mapsEach
	valuesOfMap
	keysOfMap
	makesMap
	formats
	joins
	splits
	concatenates
	replaces
	lowers
	uppers
	compiles
	namesSymbol
)

// builtIns is by lower-case name.
var builtIns = func() map[string]builtIn {
	byName := map[string]builtIn{}
	for kind, names := range map[builtIn]string{
		keeps: `tostring string str trim strip trimspace trimindent valueof requirenonnull requirenotnull checknotnull freeze
			ptr toptr stringptr
			tolist toarray toset totypedarray tomutablelist stream distinct filter filternotnull where collect orelsethrow asjava asscala
			encode decode ofnullable some option unmodifiablelist unmodifiableset copyof sorted asstring required from`,
		lists: `of aslist listof setof arrayof mutablelistof arraylistof listofnotnull singleton singletonlist seq list set array
			tuple frozenset
			arraylist hashset newarraylist newhashset append or coalesce firstnonnull requirenonnullelse defaultifblank defaultifempty`,
		orElse: "orelse orelseget ifempty ifblank default",
		looksUp: `get getenv lookupenv getstring getstringslice getstringlist getproperty getrequiredproperty getorthrow
			getordefault getorelse
			getvalue getoptionalvalue getsection getrequiredsection getconfig getenvironmentvariable
			getrequired config property propertyornull`,
		mapsEach: "map flatmap select mapnotnull let", valuesOfMap: "values items entries", keysOfMap: "keys keyset",
		makesMap: "mapof mutablemapof hashmapof dict",
		formats:  "format formatted sprintf", joins: "join", splits: "split", concatenates: "concat plus", replaces: "replace replaceall",
		lowers: "tolowercase lowercase lower tolower tolowerinvariant", uppers: "touppercase uppercase upper toupper toupperinvariant",
		compiles: "compile regexp toregex topattern", namesSymbol: "nameof",
	} {
		for name := range strings.FieldsSeq(names) {
			byName[name] = kind
		}
	}
	return byName
}()

// staticOwners are the classes and packages whose functions take their subject as the first argument.
var staticOwners = wordSet(`String string strings fmt util Object Objects Arrays Array Collections List Set Stream Optional Option Pattern
	re cmp lo ptr aws Lists Sets ImmutableList ImmutableSet StringUtils MessageFormat maps slices NonEmptyList NonEmptySet`)

// builtIn evaluates a call of a function from outside the project, if its meaning is well known.
func (r *resolver) builtIn(call *syntax.Expr, f *frame) ([]value, bool) {
	name := strings.ToLower(call.Text)
	kind := builtIns[name]
	subject, arguments := call.Of, call.Items
	isStatic := subject == nil || staticOwners[subject.Text] && subject.Kind != syntax.Call && subject.Kind != syntax.String
	switch {
	case isFlag(call):
		return r.union(arguments[1:2], f), true
	case name == "field" && call.Scope.File.Language == syntax.Python: // Of pydantic, or of a data class.
		fallback := cmp.Or(call.Named("default"), call.Named("default_factory"), call.Positional(1))
		if fallback == nil {
			return nil, false
		}
		return r.called(r.evaluate(fallback, f), f), true
	case call.Text == "lazy" && call.Scope.File.Language == syntax.Kotlin:
		return r.called(r.union(arguments, f), f), true
	case kind == looksUp, kind == notBuiltIn && len(arguments) > 0 &&
		(strings.Contains(name, "env") || subject != nil && subject.Text == "env"):
		return r.lookedUp(call, f), true
	case kind == makesMap, subject != nil && subject.Text == "Map" && name == "of", call.Text == "Map" && subject == nil:
		return []value{{kind: literalValue, expr: mapLiteral(call), frame: f, Value: inventory.Value{Span: call.Span()}}}, true
	case kind == lists && isStatic:
		isChoice := name == "or" || name == "coalesce" || strings.Contains(name, "nonnull") || strings.HasPrefix(name, "defaultif")
		return listed(r.elements(r.union(arguments, f), true, f), !isChoice), true
	case kind == notBuiltIn, kind == lists, isStatic && len(arguments) == 0:
		return nil, false
	case isStatic:
		subject = arguments[0].Value
		arguments = arguments[1:]
	}
	return r.applyBuiltIn(kind, call, subject, arguments, f)
}

// isFlag recognises Go's flag.String(name, default, usage).
func isFlag(call *syntax.Expr) bool {
	return call.Text == "String" && len(call.Items) == 3 && call.Scope.File.Language == syntax.Go
}

// mapLiteral returns the keys and values of Map.of(k, v), mapOf(k to v) or dict(k=v).
func mapLiteral(call *syntax.Expr) *syntax.Expr {
	literal := *call
	literal.Kind = syntax.List
	literal.Items = nil
	for i, item := range call.Items {
		switch {
		case item.Key != nil:
			literal.Items = append(literal.Items, item)
		case call.Text != "of":
			literal.Items = append(literal.Items, item.Value.Items...)
		case i%2 == 1:
			literal.Items = append(literal.Items, syntax.Item{Key: call.Items[i-1].Value, Value: item.Value})
		}
	}
	return &literal
}

func (r *resolver) applyBuiltIn(kind builtIn, call, subject *syntax.Expr, arguments []syntax.Item, f *frame) ([]value, bool) {
	if kind == namesSymbol {
		return []value{text(inventory.Value{Text: subject.Text, Span: subject.Span()})}, true
	}
	subjects := r.evaluate(subject, f)
	switch kind {
	case keeps:
		return subjects, true
	case orElse:
		return append(r.called(r.union(arguments, f), f), subjects...), true
	case mapsEach:
		return listed(r.called(r.union(arguments, f), f), call.Text != "let"), true
	case valuesOfMap, keysOfMap:
		return listed(r.elements(subjects, kind == keysOfMap, f), true), true
	case formats:
		return r.formatted(subjects, call, arguments, f), true
	case concatenates:
		return r.concatenation(&syntax.Expr{Scope: call.Scope, Items: append([]syntax.Item{{Value: subject}}, arguments...)}, f), true
	case joins:
		return r.joined(call, subject, arguments, f), true
	case compiles:
		return changed(r.texts(subjects), func(v *value) { v.isPattern = true }), true
	default:
		return r.edited(kind, call, r.texts(subjects), r.texts(r.union(arguments, f))), true
	}
}

// called replaces each function among values by its results.
func (r *resolver) called(values []value, f *frame) (results []value) {
	for _, v := range values {
		if v.kind == scopeValue && v.scope.Kind == syntax.FunctionScope {
			results = append(results, inheriting(r.results(v, nil, f), v)...)
		} else {
			results = append(results, v)
		}
	}
	return results
}

func (r *resolver) edited(kind builtIn, call *syntax.Expr, subjects, arguments []value) (values []value) {
	for _, argument := range arguments {
		r.notNames[argument.Span] = true
	}
	isExact := func(i int) bool {
		return i < len(arguments) && arguments[i].kind == textValue && !arguments[i].isPattern
	}
	for _, v := range subjects {
		switch {
		case v.kind == unknownValue && kind == splits:
		case v.kind != textValue:
			v = unknown(call, call.Text)[0]
		case kind == lowers:
			v.Text = strings.ToLower(v.Text)
		case kind == uppers:
			v.Text = strings.ToUpper(v.Text)
		case kind == splits && isExact(0) && strings.Contains(arguments[0].Text, ","):
			values = append(values, listed(splitAtCommas(v), true)...)
			continue
		case kind == replaces && isExact(0) && isExact(1) && arguments[0].Text != "" &&
			len(v.Text)*len(arguments[1].Text) < maxTextBytes*maxTextBytes:
			r.notNames[v.Span] = true
			v.Text = strings.ReplaceAll(v.Text, arguments[0].Text, arguments[1].Text)
			v.isGuess = true // Languages differ in whether they replace a regex, and how often.
		default:
			v = unknown(call, call.Text)[0]
		}
		if len(v.Text) <= maxTextBytes {
			values = append(values, v)
		}
	}
	return values
}

func splitAtCommas(list value) (items []value) {
	if list.kind != textValue || list.isPattern || !strings.Contains(list.Text, ",") {
		return []value{list}
	}
	for _, item := range list.Split(",") {
		list.Value = item
		items = append(items, list)
	}
	return items
}

// lookedUp evaluates calls such as map.get(key), config.getString(key) and getenv(key, default).
func (r *resolver) lookedUp(call *syntax.Expr, f *frame) (values []value) {
	owners := unknown(call, call.Text)
	if call.Of != nil && !strings.Contains(strings.ToLower(call.Text), "env") {
		owners = r.evaluate(call.Of, f)
	}
	key := call.Positional(1)
	switch {
	case key == nil:
		return owners
	case call.Text == "getOrElse" && len(call.Items) == 1:
		return append(r.called(r.evaluate(key, f), f), owners...)
	case !hasKind(owners, literalValue, textValue):
		owners = changed(owners, func(v *value) { *v = unknown(call, joinKey("config", v.Text))[0] })
	}
	values = r.byKey(owners, key, f)
	if fallback := defaultOf(call); fallback != nil {
		if call.Text == "get" && fallback.Kind == syntax.String && len(call.Items) == 2 { // A section and a key of an INI file.
			if inSection := r.texts(r.byKey(values, fallback, f)); hasKind(inSection, textValue) {
				return inSection
			}
		}
		values = append(values, r.called(r.evaluate(fallback, f), f)...)
	}
	return values
}

// defaultOf returns the argument of a look-up that is used if the key is not set, or nil.
func defaultOf(call *syntax.Expr) *syntax.Expr {
	for _, name := range []string{"default", "defaultValue", "fallback"} {
		if named := call.Named(name); named != nil {
			return named
		}
	}
	if last := call.Positional(len(call.Items)); len(call.Items) > 1 && last != nil && last.Text != "class" && last.Text != "java" {
		return last
	}
	return nil
}
