package helm

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// A value is what a template computes with: nil, a *scalar, a list, a dict or a fileSet.
type value = any

type list []value

// A dict keeps its keys as scalars, as a key of the values can become a name.
type dict map[string]entry

type entry struct {
	key   *scalar
	value value
}

func (d dict) get(keys ...string) value {
	var found value = d
	for _, key := range keys {
		inner, _ := found.(dict)
		found = inner[key].value
	}
	return found
}

func (d dict) set(key string, v value) { d[key] = entry{plainText(key), v} }

// sorted returns the entries in the order in which a template visits them.
func (d dict) sorted() []entry {
	entries := make([]entry, 0, len(d))
	keys := slices.AppendSeq(make([]string, 0, len(d)), maps.Keys(d))
	slices.Sort(keys)
	for _, key := range keys {
		entries = append(entries, d[key])
	}
	return entries
}

func dictOf(fields map[string]value) dict {
	d := make(dict, len(fields))
	for key, v := range fields {
		d.set(key, v)
	}
	return d
}

// A scalar is a string, a number or a boolean that knows where its text is written. It never changes.
type scalar struct {
	text string
	// native is the number or the boolean. It is nil for a string.
	native any
	// pieces make up the text, in order.
	pieces []piece
}

// A piece is a run of text with one origin.
type piece struct {
	text string
	// at is unset for text that a function has made.
	at inventory.Span
	// isItem marks a list's item or a map's key, which tells one repetition from the next.
	isItem bool
	// doubt is set if the text only stands for something unknown.
	doubt *doubt
}

// A doubt is why some text is unknown.
type doubt struct {
	label, reason string
	// isUnset marks a value that is not set. Helm prints nothing for it, so its piece has no text.
	isUnset bool
}

// marker is what stands for the text. Every reader takes it for a placeholder, and it is valid anywhere in YAML.
func (d *doubt) marker() string {
	isSafe := func(r rune) bool {
		return r == '.' || r == '-' || r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
	}
	words := strings.FieldsFunc(d.label[:min(len(d.label), 80)], func(r rune) bool { return !isSafe(r) })
	label := strings.TrimLeft(strings.Join(words, "_"), "._-0123456789")
	if label == "" {
		label = "value"
	}
	return "$(" + label + ")"
}

func unknown(label, reason string) *scalar { return (&doubt{label: label, reason: reason}).value() }

func (d *doubt) value() *scalar { return onePiece(piece{text: d.marker(), doubt: d}) }

// onePiece makes a scalar and its piece in one allocation, as most scalars have only one.
func onePiece(p piece) *scalar {
	both := &struct {
		scalar
		only [1]piece
	}{scalar{text: p.text}, [1]piece{p}}
	both.pieces = both.only[:]
	return &both.scalar
}

func plainText(text string) *scalar { return onePiece(piece{text: text}) }

func writtenText(v inventory.Value) *scalar { return onePiece(piece{text: v.Text, at: v.Span}) }

func nativeScalar(native any) *scalar {
	s := plainText(fmt.Sprint(native))
	s.native = native
	return s
}

var trueValue, falseValue = &scalar{"true", true, []piece{{text: "true"}}}, &scalar{"false", false, []piece{{text: "false"}}}

func boolean(b bool) *scalar {
	if b {
		return trueValue
	}
	return falseValue
}

func joinPieces(pieces []piece) *scalar {
	if len(pieces) == 1 {
		return &scalar{text: pieces[0].text, pieces: pieces}
	}
	length := 0
	for i := range pieces {
		length += len(pieces[i].text)
	}
	var text strings.Builder
	text.Grow(length)
	for _, p := range pieces {
		text.WriteString(p.text)
	}
	return &scalar{text: text.String(), pieces: pieces}
}

// slice keeps the exact place of the part, if the piece is written as it reads.
func (p piece) slice(start, end int) piece {
	if p.at.File != nil && p.at.Raw() == p.text {
		p.at = p.at.File.Span(int(p.at.Start)+start, int(p.at.Start)+end)
	}
	p.text = p.text[start:end]
	return p
}

// slice returns the pieces of a range of the text.
func (s *scalar) slice(start, end int) []piece { return s.appendSlice(nil, start, end) }

func (s *scalar) appendSlice(pieces []piece, start, end int) []piece {
	offset := 0
	for _, p := range s.pieces {
		from := max(start-offset, 0)
		to := min(end-offset, len(p.text))
		if from < to {
			pieces = append(pieces, p.slice(from, to))
		}
		offset += len(p.text)
	}
	return pieces
}

// doubtOf returns why a scalar, or a part of it, is unknown. It returns nil for anything else.
func doubtOf(v value) *doubt {
	if s, ok := v.(*scalar); ok {
		for _, p := range s.pieces {
			if p.doubt != nil && !p.doubt.isUnset {
				return p.doubt
			}
		}
	}
	return nil
}

// isWhollyUnknown reports whether not even the type of a value is known.
func isWhollyUnknown(v value) bool {
	s, ok := v.(*scalar)
	return ok && doubtOf(s) != nil && !slices.ContainsFunc(s.pieces, func(p piece) bool { return p.doubt == nil && p.text != "" })
}

// isTrue is a template's test of a condition. It is also the opposite of Sprig's "empty".
func isTrue(v value) bool {
	switch v := v.(type) {
	case *scalar:
		if v.native == nil {
			return v.text != ""
		}
		return v.text != "false" && v.text != "0"
	case list:
		return len(v) > 0
	case dict:
		return len(v) > 0
	case fileSet:
		return len(v.names()) > 0
	}
	return false
}

func textOf(v value) string {
	if s, ok := v.(*scalar); ok {
		return s.text
	}
	return ""
}

// placed returns a scalar's text, and the place that a person would edit. It is unset if there is none.
func placed(v value) inventory.Value {
	s, ok := v.(*scalar)
	if !ok || len(s.pieces) == 0 {
		return inventory.Value{}
	}
	return inventory.Value{Text: s.text, Span: s.pieces[0].at}
}
