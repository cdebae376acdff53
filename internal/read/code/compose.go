package code

import (
	"slices"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/code/syntax"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// The limits of text that is built from parts. Past them, it is unknown.
const (
	maxTextBytes    = 2048
	maxCombinations = 1024
)

// texts turns values into text, with the help of the settings. What is left is partial or unknown.
func (r *resolver) texts(values []value) (texts []value) {
	for _, v := range r.called(values, nil) {
		switch v.kind {
		case textValue, partialValue:
			texts = append(texts, v)
		case unknownValue:
			set := r.settingLike(v)
			if len(set) == 0 {
				set = []value{v}
			}
			texts = append(texts, inheriting(set, v)...)
		case moduleValue:
			for _, exported := range r.defaultExport(v, nil) {
				if exported.kind == textValue {
					texts = append(texts, exported)
				}
			}
		case instanceValue:
			texts = append(texts, value{Value: v.Value, via: v.via})
		case literalValue, scopeValue:
		}
	}
	return texts
}

// preferKnown drops the unknown alternatives of a value that has a known one, such as a variable with a default.
func preferKnown(values []value) []value {
	known := map[*syntax.Expr]bool{}
	for _, v := range values {
		known[v.via] = known[v.via] || v.kind != unknownValue && v.Text != ""
		known[nil] = known[nil] || known[v.via]
	}
	return slices.DeleteFunc(slices.Clone(values), func(v value) bool { return v.kind == unknownValue && known[v.via] })
}

func (r *resolver) part(e *syntax.Expr, f *frame) []value {
	values := preferKnown(r.texts(r.evaluate(e, f)))
	if len(values) == 0 {
		return unknown(e, e.Text)
	}
	return values
}

func (r *resolver) concatenation(e *syntax.Expr, f *frame) []value {
	var parts [][]value
	for _, item := range e.Items {
		part := r.part(item.Value, f)
		if part[0].inList || item.Value.Kind == syntax.List {
			return listed(r.union(e.Items, f), true)
		}
		parts = append(parts, part)
	}
	return r.compose(parts, e)
}

// compose returns each way to join one alternative of each part.
func (r *resolver) compose(parts [][]value, at *syntax.Expr) []value {
	count := 1
	for _, part := range parts {
		count = min(count*len(part), maxCombinations+1)
	}
	r.steps += count * len(parts)
	if count > maxCombinations || len(parts) == 0 || r.steps > maxSteps {
		return unknown(at, "")
	}
	if len(parts) == 1 {
		return parts[0]
	}
	var values []value
	chosen := make([]value, len(parts))
	for combination := range count {
		for i, part := range parts {
			chosen[i] = part[combination%len(part)]
			combination /= len(part)
		}
		if whole, isConsistent := r.join(chosen); isConsistent {
			values = append(values, whole)
		}
	}
	return values
}

// join makes one text. Its parts are inconsistent if they come from different calls of one wrapper.
func (r *resolver) join(parts []value) (whole value, isConsistent bool) {
	var joined strings.Builder
	whole.kind = textValue
	for _, part := range parts {
		if part.via != nil && whole.via != nil && part.via != whole.via && part.via.Text == whole.via.Text {
			return whole, false
		}
		if part.via != nil {
			whole.via = part.via
		}
		whole.isGuess = whole.isGuess || part.isGuess
		if part.kind != textValue {
			whole.kind = partialValue
		}
		joined.WriteString(shown(part))
		r.notNames[part.Span] = true
		if joined.Len() > maxTextBytes {
			return value{Value: part.WithText("")}, true
		}
	}
	whole.Value = inventory.Value{Text: joined.String(), Span: placeOfWhole(parts)}
	return whole, true
}

// shown returns the text, or a placeholder that names what is unknown.
func shown(v value) string {
	if v.kind != unknownValue {
		return v.Text
	}
	_, last := cutLast(v.Text)
	if last == "" || leadingWord(last) != last {
		last = "..."
	}
	return "${" + last + "}"
}

// placeOfWhole returns the part that a person would edit: one with an illegal character, or else the longest, or the later.
func placeOfWhole(parts []value) inventory.Span {
	best := parts[0]
	rank := func(part value) int {
		switch {
		case part.kind == unknownValue:
			return -1
		case part.kind == textValue && illegalCharacter().MatchString(part.Text):
			return maxTextBytes
		case strings.HasSuffix(part.Text, ".") && len(part.Text) > 1: // A prefix that many names share.
			return 1
		}
		return len(strings.Trim(part.Text, "._-")) * 2
	}
	for _, part := range parts {
		if rank(part) >= rank(best) {
			best = part
		}
	}
	return best.Span
}

var (
	illegalCharacter = lazy.Regexp(`[^\w.-]`)
	// formatField matches %s, %[1]s, %1$s, %(name)s, {}, {0} and {name}, with any flags.
	formatField = lazy.Regexp(`%(?:\[(\d+)\]|(\d+)\$|\((\w+)\))?([-+#0-9.]*[a-zA-Z])|\{(\w*)([:!,][^{}]*)?\}`)
)

// formatted fills in each template. A field with a width or a conversion is unknown.
func (r *resolver) formatted(templates []value, call *syntax.Expr, arguments []syntax.Item, f *frame) (values []value) {
	given := &syntax.Expr{Items: arguments}
	for _, template := range r.texts(templates) {
		if template.kind != textValue || len(template.Text) > maxTextBytes {
			values = append(values, unknown(call, "")...)
			continue
		}
		var parts [][]value
		literal := func(start, end int) {
			piece := template
			piece.Value = template.Slice(start, end)
			parts = append(parts, []value{piece})
		}
		done := 0
		for i, found := range formatField().FindAllStringSubmatchIndex(template.Text, -1) {
			literal(done, found[0])
			done = found[1]
			argument := fieldArgumentOf(formatField().FindStringSubmatch(template.Text[found[0]:found[1]]), i+1, given)
			if argument == nil {
				parts = append(parts, unknown(call, ""))
			} else {
				parts = append(parts, r.part(argument, f))
			}
		}
		literal(done, len(template.Text))
		r.notNames[template.Span] = true
		values = append(values, r.compose(parts, call)...)
	}
	return values
}

func fieldArgumentOf(field []string, position int, given *syntax.Expr) *syntax.Expr {
	if verb := field[4]; verb != "" && verb != "s" && verb != "d" && verb != "v" || field[6] != "" {
		return nil
	}
	if number, err := strconv.Atoi(field[1] + field[2]); err == nil {
		return given.Positional(number)
	}
	if number, err := strconv.Atoi(field[5]); err == nil {
		return given.Positional(number + 1)
	}
	if name := field[3] + field[5]; name != "" {
		return given.Named(name)
	}
	return given.Positional(position)
}

// joined evaluates list.join(separator), separator.join(list) and their static forms, if the list is written in the call.
func (r *resolver) joined(call, subject *syntax.Expr, arguments []syntax.Item, f *frame) []value {
	if len(arguments) == 0 {
		return unknown(call, "")
	}
	separator, items := subject, arguments
	if call.Scope.File.Language.Is(syntax.JavaScript | syntax.Go) {
		separator = arguments[0].Value
		items = []syntax.Item{{Value: subject}}
	}
	if len(items) == 1 {
		if separator.Text == "," { // It is a list again wherever it is used.
			return guessed(r.evaluate(items[0].Value, f))
		}
		if items[0].Value.Kind != syntax.List || len(items[0].Value.Items) < 2 {
			return unknown(call, "")
		}
		items = items[0].Value.Items
	}
	var parts [][]value
	for i, item := range items {
		if i > 0 {
			parts = append(parts, r.part(separator, f))
		}
		parts = append(parts, r.part(item.Value, f))
	}
	return r.compose(parts, call)
}
