package helm

import (
	"math"
	"reflect"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"

	"github.com/Masterminds/sprig/v3"
)

// pureFunctions are those of Sprig whose result depends only on their arguments. No other is ever
// called, so a chart cannot reach the environment, the network, the clock or a random number.
var pureFunctions = sync.OnceValue(func() map[string]reflect.Value {
	const names = `abbrev abbrevboth trunc trim upper lower title untitle substr repeat trimall trimAll trimSuffix trimPrefix
		nospace initials swapcase snakecase camelcase kebabcase wrap wrapWith contains hasPrefix hasSuffix replace plural
		sha1sum sha256sum sha512sum adler32sum b64enc b64dec b32enc b32dec split splitList splitn toStrings join sortAlpha
		atoi int64 int float64 toDecimal seq until untilStep add1 add sub div mod mul add1f addf subf divf mulf
		biggest max min maxf minf ceil floor round all any typeOf typeIs typeIsLike kindOf kindIs deepEqual
		base dir clean ext isAbs reverse slice chunk semverCompare urlParse urlJoin
		regexMatch regexFindAll regexFind regexReplaceAll regexReplaceAllLiteral regexSplit regexQuoteMeta`
	all := sprig.GenericFuncMap()
	pure := map[string]reflect.Value{}
	for name := range strings.FieldsSeq(names) {
		pure[name] = reflect.ValueOf(all[name])
	}
	return pure
})

func (r *renderer) callSprig(name string, arguments []value) value {
	var texts []*scalar
	natives := make([]any, len(arguments))
	for i, argument := range arguments {
		natives[i] = r.toNative(argument, &texts)
	}
	for _, text := range texts {
		if why := doubtOf(text); why != nil {
			return why.value()
		}
	}
	function, isPure := pureFunctions()[name]
	if !isPure {
		if slices.ContainsFunc(arguments, func(v value) bool { return v == nil }) {
			return failed(name, arguments)
		}
		return unknown(name, "its template calls a function whose result is known only when the chart is installed")
	}
	r.spend(int(min(costOf(name, arguments)/bytesPerStep, maxChartSteps)))
	result, ok := callSafely(function, natives)
	if !ok {
		return failed(name, arguments)
	}
	return r.fromNative(result, subjectOf(name, arguments, texts))
}

// subjectOf returns the texts that a function's result is made of. The others only say what to do.
func subjectOf(name string, arguments []value, texts []*scalar) []*scalar {
	if len(arguments) < 2 || !isScalar(arguments[len(arguments)-1]) {
		return texts
	}
	if strings.HasPrefix(name, "regex") && len(texts) > 1 {
		return texts[1:2]
	}
	return texts[len(texts)-1:]
}

// costOf is an upper limit, in bytes, on the work of a function that can do much more than read its arguments.
func costOf(name string, arguments []value) float64 {
	cost := 1.0
	switch {
	case name == "until" || name == "untilStep" || name == "seq" || name == "repeat":
		for _, argument := range arguments {
			number, _ := numberOf(argument)
			cost += math.Abs(number)
		}
		if name == "repeat" && len(arguments) == 2 {
			return cost * float64(len(textOf(arguments[1])))
		}
		return cost * bytesPerStep * numberSteps
	case name == "replace" && len(arguments) == 3:
		return float64(strings.Count(textOf(arguments[2]), textOf(arguments[0]))) * float64(len(textOf(arguments[1])))
	case strings.HasPrefix(name, "regex") && len(arguments) > 1:
		cost = programSize(textOf(arguments[0]))
		arguments = arguments[1:]
	case name != "wrapWith" && name != "trimAll" && name != "trimall" && name != "semverCompare":
		return 0
	}
	for _, argument := range arguments {
		cost *= float64(1 + len(textOf(argument)))
	}
	return cost
}

func programSize(pattern string) float64 {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return 1
	}
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil {
		return 1
	}
	return float64(len(program.Inst))
}

func callSafely(function reflect.Value, natives []any) (result any, ok bool) {
	defer func() { ok = recover() == nil && ok }() // Sprig and reflect both panic on an argument of the wrong type.
	signature := function.Type()
	arguments := make([]reflect.Value, len(natives))
	for i, native := range natives {
		wanted := signature.In(min(i, signature.NumIn()-1))
		if signature.IsVariadic() && i >= signature.NumIn()-1 {
			wanted = wanted.Elem()
		}
		arguments[i] = reflect.ValueOf(native)
		if native == nil && wanted.Kind() == reflect.Interface {
			arguments[i] = reflect.Zero(wanted)
		} else if arguments[i].CanInt() && wanted.Kind() == reflect.Int {
			arguments[i] = arguments[i].Convert(wanted)
		}
	}
	results := function.Call(arguments)
	return results[0].Interface(), len(results) == 1 || results[1].IsNil()
}

// toNative returns a value as Helm would have it, and collects its scalars.
func (b *budget) toNative(v value, texts *[]*scalar) any {
	b.enter()
	defer b.leave()
	switch v := v.(type) {
	case *scalar:
		b.spendOn(v)
		*texts = append(*texts, v)
		if v.native != nil {
			return v.native
		}
		return v.text
	case list:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = b.toNative(item, texts)
		}
		return items
	case dict:
		entries := make(map[string]any, len(v))
		for _, entry := range v.sorted() {
			b.spendOn(entry.key)
			entries[entry.key.text] = b.toNative(entry.value, texts)
		}
		return entries
	}
	return nil
}

// fromNative gives a function's result the places of the texts that it was made from.
func (b *budget) fromNative(native any, texts []*scalar) value {
	b.spend(1)
	switch result := reflect.ValueOf(native); result.Kind() {
	case reflect.Invalid:
		return nil
	case reflect.String:
		return b.align(result.String(), texts)
	case reflect.Slice:
		items := make(list, result.Len())
		for i := range items {
			items[i] = b.fromNative(result.Index(i).Interface(), texts)
		}
		return items
	case reflect.Map:
		d := dict{}
		for key, item := range result.Seq2() {
			d.set(key.String(), b.fromNative(item.Interface(), texts))
		}
		return d
	case reflect.Bool:
		return boolean(result.Bool())
	default:
		number := nativeScalar(native)
		number.pieces = b.align(number.text, texts).pieces
		return number
	}
}

// align works out which parts of a result come from which pieces of its sources.
func (b *budget) align(result string, sources []*scalar) *scalar {
	b.spend(len(result) / bytesPerStep)
	var all []piece
	for _, source := range sources {
		b.spend(1 + len(source.text)/256)
		if source.text == result {
			return &scalar{text: result, pieces: source.pieces}
		}
		all = append(all, source.pieces...)
	}
	for _, source := range sources {
		if at := strings.Index(source.text, result); at >= 0 {
			return joinPieces(source.slice(at, at+len(result)))
		}
	}
	b.spend(len(all) * (1 + len(result)/256))
	if len(sources) == 1 && len(sources[0].text) == len(result) {
		return joinPieces(respelled(all, result))
	}
	return joinPieces(foundIn(result, all))
}

// respelled is for a result in which only some characters have changed, as with "lower".
func respelled(pieces []piece, result string) []piece {
	for i := range pieces {
		length := len(pieces[i].text)
		pieces[i].text = result[:length]
		result = result[length:]
	}
	return pieces
}

// foundIn looks for each piece in turn. What lies between is owed to the piece that was last not found.
func foundIn(result string, pieces []piece) []piece {
	var aligned []piece
	var changed piece
	for _, p := range pieces {
		at := strings.Index(result, p.text)
		if at < 0 || p.text == "" {
			changed = piece{at: p.at, isItem: p.isItem}
			continue
		}
		changed.text = result[:at]
		aligned = append(aligned, changed, p)
		result = result[at+len(p.text):]
		changed = piece{}
	}
	changed.text = result
	return append(aligned, changed)
}
