package terraform

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// builtin is one of Terraform's functions.
type builtin struct {
	// takes has a letter for each argument that is required: s for a string, n for
	// a number, l for a list or set, o for an object, c for any collection and a
	// for anything. Each is known when run is called, unless it is an a.
	takes string
	run   implementation
}

// builtins is made by a function, as its entries lead back to evaluate.
var builtins func() map[string]builtin

func init() {
	builtins = sync.OnceValue(func() map[string]builtin {
		table := collectionFunctions()
		for name, f := range map[string]function.Function{
			"abs": stdlib.AbsoluteFunc, "ceil": stdlib.CeilFunc, "floor": stdlib.FloorFunc, "max": stdlib.MaxFunc,
			"min": stdlib.MinFunc, "pow": stdlib.PowFunc, "signum": stdlib.SignumFunc, "parseint": stdlib.ParseIntFunc,
			"range": stdlib.RangeFunc, "lower": stdlib.LowerFunc, "upper": stdlib.UpperFunc, "title": stdlib.TitleFunc,
			"chomp": stdlib.ChompFunc, "trim": stdlib.TrimFunc, "trimspace": stdlib.TrimSpaceFunc,
			"trimprefix": stdlib.TrimPrefixFunc, "trimsuffix": stdlib.TrimSuffixFunc, "substr": stdlib.SubstrFunc,
			"strrev": stdlib.ReverseFunc, "csvdecode": stdlib.CSVDecodeFunc, "jsonencode": stdlib.JSONEncodeFunc,
		} {
			table[name] = builtin{"a", func(s *scope, args []*value) *value { return s.callLibrary(f, args) }}
		}
		for name, f := range map[string]builtin{
			"tostring": {"a", scalarOf(text)}, "tonumber": {"a", scalarOf(number)}, "tobool": {"a", scalarOf(boolean)},
			"startswith": {"ss", test(strings.HasPrefix)}, "endswith": {"ss", test(strings.HasSuffix)},
			"strcontains": {"ss", test(strings.Contains)}, "basename": {"s", edit(path.Base)}, "dirname": {"s", edit(path.Dir)},
			"regex": {"ss", search(stdlib.RegexFunc)}, "regexall": {"ss", search(stdlib.RegexAllFunc)},
			"join": {"sl", join}, "split": {"ss", split}, "replace": {"sss", replace},
			"format": {"s", formatText}, "formatlist": {"s", formatList},
			"file": {"s", readFile}, "fileexists": {"s", fileExists}, "fileset": {"ss", fileSet},
			"templatefile": {"so", templateFile}, "jsondecode": {"s", decodeJSON}, "yamldecode": {"s", decodeYAML},
		} {
			table[name] = f
		}
		return table
	})
}

func (s *scope) call(e *hclsyntax.FunctionCallExpr) *value {
	name := strings.TrimPrefix(e.Name, "core::")
	if name == "try" || name == "can" {
		return s.attempt(e.Args, name == "can")
	}
	f, ok := builtins()[name]
	if !ok {
		return newUnknown(s.span(e.Range()).Raw(), "it calls "+name+"(), which is not evaluated")
	}
	args := s.evaluateAll(e.Args)
	if last := len(args) - 1; e.ExpandFinal && last >= 0 {
		if rest := checked(args[last], 'l'); !rest.isKnown() {
			return rest
		}
		s.spend(len(args[last].items))
		args = slices.Concat(args[:last], args[last].items)
	}
	if len(args) < len(f.takes) {
		return failure(name + "() has too few arguments")
	}
	for i, want := range f.takes {
		args[i] = checked(args[i], want)
		if !args[i].isKnown() && want != 'a' {
			return gapAmong(args...)
		}
	}
	if i := slices.IndexFunc(args, func(arg *value) bool { return arg.kind == failed }); i >= 0 {
		return args[i]
	}
	return f.run(s, args)
}

func checked(v *value, want rune) *value {
	switch {
	case want == 's':
		return v.need(text)
	case want == 'n':
		return v.need(number)
	case v.isKnown() && (want == 'l' && !v.isSequence() || want == 'o' && v.kind != object || want == 'c' && v.kind < list):
		return wrongType()
	}
	return v
}

// attempt is try() and can(). What is unknown may yet fail, so it ends the search.
func (s *scope) attempt(choices []hclsyntax.Expression, onlyWhether bool) *value {
	result := failure("try() has no arguments")
	for _, choice := range choices {
		result = s.evaluate(choice)
		if result.kind != failed {
			break
		}
	}
	if onlyWhether && result.kind != unknown {
		return newBool(result.kind != failed)
	}
	return result
}

// callLibrary calls a function of cty. Its strings are placed in the first argument.
func (s *scope) callLibrary(f function.Function, args []*value) *value {
	return s.callPlacing(f, args, s.excerpts(args[0]))
}

func (s *scope) callPlacing(f function.Function, args []*value, place func(string) *value) *value {
	const costOfCall = 10
	for _, arg := range args {
		s.spend(costOfCall + arg.nested)
	}
	if gap := firstGap(args...); gap != nil {
		return gap
	}
	params, converted := f.Params(), make([]cty.Value, len(args))
	for i, arg := range args {
		param := f.VarParam()
		if i < len(params) {
			param = &params[i]
		} else if param == nil {
			return failure("a function has too many arguments")
		}
		if param.Type == cty.Number {
			arg = arg.need(number)
			if !arg.isKnown() {
				return arg
			}
		}
		var err error
		converted[i], err = convert.Convert(arg.cty(), param.Type)
		if err != nil {
			return wrongType()
		}
	}
	returned, err := f.Call(converted)
	if err != nil {
		return failure("a function refuses its arguments") // The library's message quotes them.
	}
	result := fromCty(returned, place)
	s.spend(costOfCall * result.nested)
	return result
}

func scalarOf(k kind) implementation {
	return func(_ *scope, args []*value) *value { return args[0].as(k) }
}

func test(holds func(a, b string) bool) implementation {
	return func(s *scope, args []*value) *value {
		s.spend(args[0].nested)
		return newBool(holds(args[0].text, args[1].text))
	}
}

func edit(change func(string) string) implementation {
	return func(s *scope, args []*value) *value {
		s.spend(args[0].nested)
		return s.excerpts(args[0])(change(args[0].text))
	}
}

func search(f function.Function) implementation {
	return func(s *scope, args []*value) *value {
		s.spendOnSearch(args[0].text, args[1].text)
		return s.callPlacing(f, args, s.excerpts(args[1]))
	}
}

func (s *scope) spendOnSearch(pattern, subject string) {
	s.spend(len(pattern) + len(subject)*(1+len(pattern)/bytesPerStep))
}

func join(s *scope, args []*value) *value {
	all := concat(s, args[1:])
	if !all.isKnown() {
		return all
	}
	return s.concatenate(all.items, args[0].text)
}

func split(s *scope, args []*value) *value {
	separator, source := args[0].text, args[1]
	s.spend(source.nested + strings.Count(source.text, separator))
	locator := inventory.Value{Text: source.text, Span: source.at}.Locator()
	var items []*value
	next := 0
	for piece := range strings.SplitSeq(source.text, separator) {
		limit(len(items), maxValueSize, "parts in one value")
		items = append(items, newText(piece, locator.Slice(next, next+len(piece)).Span).within(source.scope))
		next += len(piece) + len(separator)
	}
	return newList(items)
}

func replace(s *scope, args []*value) *value {
	subject, old, with := args[0].text, args[1].text, args[2].text
	f, matches := stdlib.ReplaceFunc, strings.Count(subject, old)
	if len(old) > 1 && old[0] == '/' && old[len(old)-1] == '/' {
		s.spendOnSearch(old, subject)
		f, matches, args[1] = stdlib.RegexReplaceFunc, len(subject)+1, newText(old[1:len(old)-1], args[1].at)
	}
	s.spendText(len(subject) + matches*len(with))
	return s.callLibrary(f, args)
}

// hugeVerb finds a width or a precision, and hugeNumber an exponent, of four digits or more.
var (
	hugeVerb   = lazy.Regexp(`%[-+# 0-9.]*[1-9][0-9]{3}`)
	hugeNumber = lazy.Regexp(`^[-+]?[0-9.]+[eEpP][-+]?[0-9]{4,}$`)
)

func formatText(s *scope, args []*value) *value {
	layout, largest := args[0].text, 0
	for _, arg := range args[1:] {
		largest = max(largest, arg.nested)
		if hugeNumber().MatchString(arg.text) {
			return newUnknown("", "it depends on a number that is out of range")
		}
	}
	if hugeVerb().MatchString(layout) {
		panic(refusal("it expands past the limit of 999 characters in the width of a format"))
	}
	limit(strings.Count(layout, "%")*(1000+largest*bytesPerStep), maxTextBytes, "bytes in one string")
	return s.callPlacing(stdlib.FormatFunc, args, func(whole string) *value { return composed(whole, args) })
}

func formatList(s *scope, args []*value) *value {
	if gap := gapAmong(args...); gap != nil {
		return gap
	}
	count := 1
	if first := slices.IndexFunc(args, (*value).isSequence); first >= 0 {
		count = len(args[first].items)
	}
	items := make([]*value, count)
	for i := range items {
		row := slices.Clone(args)
		for j, arg := range args {
			if !arg.isSequence() {
				continue
			} else if len(arg.items) != count {
				return failure("formatlist() has lists of different lengths")
			}
			row[j] = arg.items[i].within(perItem)
		}
		items[i] = formatText(s, row)
	}
	return newList(items)
}
