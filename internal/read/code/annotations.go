package code

import (
	"strings"

	"github.com/topicvet/topicvet/internal/read/code/syntax"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// firstArgument returns an annotation's argument that has no name or one of some names, or nil.
func firstArgument(annotation *syntax.Expr, names ...string) *syntax.Expr {
	for _, name := range names {
		if named := annotation.Named(name); named != nil {
			return named
		}
	}
	return annotation.Positional(1)
}

// settingsPrefix returns the key that a class's fields are bound to, or "".
func settingsPrefix(class *syntax.Scope) string {
	if class.Declaration == nil {
		return ""
	}
	for _, annotation := range class.Declaration.Annotations {
		if annotation.Text == "ConfigurationProperties" || annotation.Text == "ConfigMapping" {
			if prefix := firstArgument(annotation, "prefix", "value"); prefix != nil && prefix.Kind == syntax.String {
				return prefix.Text
			}
		}
	}
	return ""
}

// injected returns what an annotation such as @Value puts in a field or a parameter, or nil.
func (r *resolver) injected(b *syntax.Binding) []value {
	for _, annotation := range b.Annotations {
		argument := firstArgument(annotation, "value", "name")
		if argument == nil || !b.Scope.File.Language.Is(syntax.JVM) {
			continue
		}
		switch annotation.Text {
		case "Value":
			return splitAll(r.filled(argument))
		case "ConfigProperty", "Property":
			var values []value
			for _, key := range r.part(argument, nil) {
				r.notNames[key.Span] = true
				values = append(values, r.setting(r.sourceOf(b.Scope).module, key.Text, true)...)
			}
			if fallback := annotation.Named("defaultValue"); len(values) == 0 && fallback != nil {
				return splitAll(r.filled(fallback))
			}
			return append(values, unknown(argument, "")...)
		}
	}
	return nil
}

var (
	// splitExpression matches Spring's #{'${key}'.split(',')}, and #{'${key}'}.
	splitExpression = lazy.Regexp(`^#\{\s*'([^']*)'\s*(\.split\(\s*'[^']*,[^']*'\s*\))?\s*\}$`)
	// propertyExpression matches #{bean.property}, #{@bean.getProperty()} and #{T(a.Class).CONSTANT}.
	propertyExpression = lazy.Regexp(`^#\{\s*(?:T\(([\w.]+)\)|@?(\w+))((?:\.\w+(?:\(\))?)*)\s*\}$`)
)

// filled evaluates an annotation's argument, and fills in its placeholders as Spring and Micronaut do.
func (r *resolver) filled(argument *syntax.Expr) (values []value) {
	m := r.sourceOf(argument.Scope).module
	for _, v := range r.texts(r.evaluate(argument, nil)) {
		if v.kind != textValue || !strings.Contains(v.Text, "{") {
			values = append(values, v)
			continue
		}
		if found := propertyExpression().FindStringSubmatch(v.Text); found != nil {
			values = append(values, r.beanProperty(v, found, argument)...)
			continue
		}
		found := splitExpression().FindStringSubmatchIndex(v.Text)
		if found == nil {
			values = append(values, r.withPlaceholders(v, m)...)
			continue
		}
		v.Value = v.Slice(found[2], found[3])
		if found[4] < 0 {
			values = append(values, r.withPlaceholders(v, m)...)
		} else {
			values = append(values, splitAll(r.withPlaceholders(v, m))...)
		}
	}
	return values
}

// withPlaceholders returns the text with the value of each environment that sets its keys.
func (r *resolver) withPlaceholders(template value, m *module) []value {
	if inner, isWhole := strings.CutPrefix(template.Text, "${"); isWhole && strings.IndexByte(inner, '}') == len(inner)-1 {
		key, _, _ := strings.Cut(strings.TrimSuffix(inner, "}"), ":")
		if set := r.setting(m, key, false); len(set) > 0 {
			return inheriting(set, template)
		}
	}
	filled := template
	for _, files := range r.settingsOf(m) {
		filled = textOrPartial(files.together().Resolve(template.Value))
		if filled.kind == textValue {
			filled.isGuess = template.isGuess || files != &m.own
			break
		}
	}
	return []value{filled}
}

// beanProperty follows an expression that names a class, or a bean by the name of its class.
func (r *resolver) beanProperty(written value, found []string, at *syntax.Expr) []value {
	_, name := cutLast(found[1])
	if found[2] != "" {
		name = strings.ToUpper(found[2][:1]) + found[2][1:]
	}
	owners := unknown(at, found[2])
	if found[2] == "__listener" && at.Scope.Class() != nil {
		owners = []value{instanceOf(at.Scope.Class(), at)}
	} else if classes := r.nearestDeclared(r.sourceOf(at.Scope), name, nil); len(classes) > 0 && classes[0].Defines != nil {
		owners = []value{instanceOf(classes[0].Defines, at)}
	}
	for step := range strings.SplitSeq(strings.ReplaceAll(found[3], "()", ""), ".") {
		if property := propertyOf(step, "get"); property != "" {
			step = property
		}
		if step != "" {
			owners = r.members(owners, step, at, nil)
		}
	}
	if values := preferKnown(r.texts(owners)); hasKind(values, textValue) {
		return guessed(values)
	}
	written.kind = partialValue
	return []value{written}
}
