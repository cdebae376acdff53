package helm

import (
	"fmt"
	"maps"
	"strconv"
	"strings"
	"unicode"

	"github.com/topicvet/topicvet/internal/support/lazy"
)

// callForText has the functions that put text together. They keep the known parts around an unknown one.
func (r *renderer) callForText(name string, arguments []value) (value, bool) {
	count := len(arguments)
	switch {
	case name == "print" || name == "println" || name == "cat" || name == "quote" || name == "squote":
		return r.joinArguments(name, arguments), true
	case name == "printf" && count > 0 && doubtOf(arguments[0]) == nil:
		return r.printf(r.toText(arguments[0]), arguments[1:]), true
	case count == 1:
		return r.callForOne(name, arguments[0])
	case count != 2:
		return nil, false
	}
	first, second := arguments[0], arguments[1]
	items, isList := second.(list)
	width, isNumber := numberOf(first)
	switch {
	case name == "include" && doubtOf(first) == nil:
		return r.include(textOf(first), second), true
	case name == "tpl" && isScalar(first):
		return r.renderText(r.toText(first), second), true
	case name == "join" && isList:
		return r.join(items, r.toText(first)), true
	case (name == "indent" || name == "nindent") && isNumber && width >= 0 && width < maxTemplateBytes && isScalar(second):
		return r.indent(r.toText(second), int(width), name == "nindent"), true
	case (name == "trimSuffix" || name == "trimPrefix" || name == "trunc") && doubtOf(second) != nil:
		return second, true // It stays unknown, and its known parts still show what it is.
	}
	return nil, false
}

func (r *renderer) callForOne(name string, argument value) (value, bool) {
	text, isText := argument.(*scalar)
	switch {
	case name == "toYaml" || name == "toYamlPretty":
		return r.toYAML(argument), true
	case name == "toJson" || name == "toRawJson" || name == "toPrettyJson":
		return r.toJSON(argument), true
	case name == "toString":
		converted := r.toText(argument)
		return &scalar{text: converted.text, pieces: converted.pieces}, true
	case !isText:
		return nil, false
	case name == "fromYaml" || name == "fromJson" || name == "fromYamlArray" || name == "fromJsonArray":
		return r.fromYAML(text, strings.HasSuffix(name, "Array")), true
	case name == "trim":
		r.spendOn(text)
		start := len(text.text) - len(strings.TrimLeftFunc(text.text, unicode.IsSpace))
		return joinPieces(text.slice(start, start+len(strings.TrimSpace(text.text)))), true
	case name == "len" && doubtOf(text) == nil:
		return nativeScalar(len(text.text)), true
	}
	return nil, false
}

// toText is how a template prints a value.
func (r *renderer) toText(v value) *scalar {
	if s, ok := v.(*scalar); ok {
		return s
	}
	if v == nil {
		return unknown("unset", unsetReason)
	}
	var texts []*scalar
	return r.align(fmt.Sprint(r.toNative(v, &texts)), texts)
}

// renderText is "tpl".
func (r *renderer) renderText(text *scalar, dot value) value {
	if !strings.Contains(text.text, "{{") {
		return text
	}
	r.spend(len(text.text) / 4)
	templates, ok := parseTemplates(text)
	if !ok {
		return failed("tpl", nil)
	}
	inner := *r
	if len(templates) > 1 {
		r.spend(len(r.local))
		inner.local = map[string]template{}
		maps.Copy(inner.local, r.local)
		maps.Copy(inner.local, templates)
	}
	return inner.render(templates[""], dot)
}

func (r *renderer) joinArguments(name string, arguments []value) *scalar {
	var out textBuilder
	for i, argument := range arguments {
		if argument == nil && !strings.HasPrefix(name, "print") {
			continue
		}
		if len(out) > 0 && (name != "print" || !isString(argument) && !isString(arguments[i-1])) {
			out.write(" ")
		}
		text := r.toText(argument)
		r.spendOn(text)
		switch name {
		case "quote":
			out.writeQuoted(text)
		case "squote":
			out.write("'")
			out.add(text)
			out.write("'")
		default:
			out.add(text)
		}
	}
	if name == "println" {
		out.write("\n")
	}
	return joinPieces(out)
}

func isString(v value) bool {
	s, ok := v.(*scalar)
	return ok && s.native == nil
}

func (r *renderer) join(items list, separator *scalar) *scalar {
	var out textBuilder
	for _, item := range items {
		if item == nil {
			continue
		}
		if len(out) > 0 {
			r.spendOn(separator)
			out.add(separator)
		}
		text := r.toText(item)
		r.spendOn(text)
		out.add(text)
	}
	return joinPieces(out)
}

func (r *renderer) indent(text *scalar, width int, startsLine bool) *scalar {
	r.spendOn(text)
	lines := strings.Count(text.text, "\n") + 1
	r.spend(lines/2 + int(min(float64(lines)*float64(width)/bytesPerStep, maxChartSteps)))
	padding := strings.Repeat(" ", width)
	out := make(textBuilder, 0, len(text.pieces)+2*lines)
	if startsLine {
		out.write("\n")
	}
	out.write(padding)
	for _, p := range text.pieces {
		if !strings.Contains(p.text, "\n") {
			out = append(out, p)
			continue
		}
		for line := range p.lines {
			out = append(out, line)
			if strings.HasSuffix(line.text, "\n") {
				out.write(padding)
			}
		}
	}
	return joinPieces(out)
}

// lines cuts a piece after each line break.
func (p piece) lines(yield func(piece) bool) {
	isVerbatim := p.at.File != nil && p.at.Raw() == p.text
	offset := int(p.at.Start)
	for text := range strings.Lines(p.text) {
		line := p
		line.text = text
		if isVerbatim {
			line.at = p.at.File.Span(offset, offset+len(text))
		}
		if !yield(line) {
			return
		}
		offset += len(text)
	}
}

var verb = lazy.Regexp(`%[-+# 0]*\d{0,3}(?:\.\d{0,3})?[^\d.]`)

func (r *renderer) printf(layout *scalar, arguments []value) *scalar {
	r.spend(len(layout.text) * (1 + len(layout.pieces)) / bytesPerStep)
	var out textBuilder
	done := 0
	for _, at := range verb().FindAllStringIndex(layout.text, -1) {
		out = append(out, layout.slice(done, at[0])...)
		done = at[1]
		directive := layout.text[at[0]:at[1]]
		if directive == "%%" {
			out.write("%")
			continue
		}
		if len(arguments) == 0 {
			return failed("printf", nil)
		}
		text := r.format(directive, arguments[0])
		r.spendOn(text)
		out.add(text)
		arguments = arguments[1:]
	}
	if len(arguments) > 0 {
		return failed("printf", arguments)
	}
	return joinPieces(append(out, layout.slice(done, len(layout.text))...))
}

func (r *renderer) format(directive string, argument value) *scalar {
	isPlain := directive == "%v" || directive == "%s" && isString(argument)
	if isPlain || argument == nil || doubtOf(argument) != nil {
		return r.toText(argument)
	}
	var texts []*scalar
	native := r.toNative(argument, &texts)
	r.spend(len(texts) * 1000 / bytesPerStep) // Each may be padded to a width of three digits.
	return r.align(fmt.Sprintf(directive, native), texts)
}

// A textBuilder collects pieces.
type textBuilder []piece

func (b *textBuilder) write(text string) { *b = append(*b, piece{text: text}) }

func (b *textBuilder) add(text *scalar) { *b = append(*b, text.pieces...) }

func (b *textBuilder) writeQuoted(text *scalar) {
	b.write(`"`)
	for _, p := range text.pieces {
		quoted := strconv.Quote(p.text)
		p.text = quoted[1 : len(quoted)-1]
		*b = append(*b, p)
	}
	b.write(`"`)
}
