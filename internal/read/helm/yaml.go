package helm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

var numberSyntax = lazy.Regexp(`^[-+]?(\.\d+|\d[\d_]*(\.\d*)?)([eE][-+]?\d+)?$|^0x[\da-fA-F]+$`)

// nativeOf reads an unquoted scalar as Helm does: by YAML 1.1, with every number a float. It returns nil for a string.
func nativeOf(text string) any {
	switch text {
	case "true", "True", "TRUE", "yes", "Yes", "YES", "y", "Y", "on", "On", "ON":
		return true
	case "false", "False", "FALSE", "no", "No", "NO", "n", "N", "off", "Off", "OFF":
		return false
	}
	if text == "" || text[0] > '9' || !isShortInteger(text) && !numberSyntax().MatchString(text) {
		return nil
	}
	digits := strings.ReplaceAll(text, "_", "")
	if whole, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return float64(whole)
	}
	if number, err := strconv.ParseFloat(digits, 64); err == nil {
		return number
	}
	return nil
}

func isShortInteger(text string) bool {
	return len(text) < 10 && strings.Trim(text, "0123456789") == ""
}

// fromNode converts parsed YAML. textAt gives each scalar's text its pieces.
func (b *budget) fromNode(node *tree.Node, isItem bool, textAt func(v inventory.Value, isItem bool) *scalar) value {
	b.spend(1)
	switch {
	case node.Is(tree.Map):
		d := make(dict, len(node.Pairs))
		for _, pair := range node.Pairs {
			d[pair.Key.Text] = entry{textAt(pair.Key, true), b.fromNode(pair.Value, isItem, textAt)}
		}
		return d
	case node.Is(tree.List):
		items := make(list, len(node.List))
		for i, item := range node.List {
			items[i] = b.fromNode(item, true, textAt)
		}
		return items
	case !node.Is(tree.Scalar):
		return nil
	}
	native := nativeOf(node.Text)
	if node.Quoted || native == nil {
		return textAt(node.Value, isItem)
	}
	typed := textAt(node.WithText(nativeScalar(native).text), isItem)
	typed.native = native
	return typed
}

// textInFile places each line of a block by itself, as the file indents the lines and the text does not.
func textInFile(v inventory.Value, isItem bool) *scalar {
	whole := piece{text: v.Text, at: v.Span, isItem: isItem}
	if !strings.Contains(v.Text, "\n") {
		return onePiece(whole)
	}
	pieces := slices.Collect(whole.lines)
	raw, offset := v.Raw(), 0
	for i := range pieces {
		line := strings.TrimSuffix(pieces[i].text, "\n")
		at := strings.Index(raw[offset:], line)
		if at < 0 {
			break
		}
		start := int(v.Start) + offset + at
		pieces[i].at = v.File.Span(start, min(start+len(pieces[i].text), len(v.File.Text)))
		offset += at + len(line)
	}
	return &scalar{text: v.Text, pieces: pieces}
}

// fromYAML is fromYaml and its relatives.
func (r *renderer) fromYAML(text *scalar, wantsList bool) value {
	if isWhollyUnknown(text) {
		return text
	}
	r.spend(len(text.text) / 2)
	out := newOutput(text)
	documents, err := tree.ParseYAML(&inventory.File{Text: out.text})
	switch {
	case err != nil:
		return failed("fromYaml", []value{text})
	case len(documents) > 0 && !documents[0].Is(tree.Null):
		return r.fromNode(documents[0], false, func(v inventory.Value, _ bool) *scalar {
			return r.align(v.Text, []*scalar{joinPieces(out.slice(int(v.Start), int(v.End)))})
		})
	case wantsList:
		return list{}
	}
	return dict{}
}

func (r *renderer) toYAML(v value) *scalar {
	start := len(r.output)
	r.writeYAML(&r.output, v, "")
	return r.takeOutput(start)
}

// writeYAML writes a value from the current column, which is that of the indentation.
func (r *renderer) writeYAML(out *textBuilder, v value, indentation string) {
	r.enter()
	defer r.leave()
	r.spend(len(indentation) / bytesPerStep)
	d, _ := v.(dict)
	items, _ := v.(list)
	if len(d) == 0 && len(items) == 0 {
		r.writeYAMLLeaf(out, v, indentation)
	}
	for i, item := range items {
		if i > 0 {
			out.write("\n" + indentation)
		}
		out.write("- ")
		r.writeYAML(out, item, indentation+"  ")
	}
	for i, entry := range d.sorted() {
		if i > 0 {
			out.write("\n" + indentation)
		}
		r.writeYAMLLeaf(out, entry.key, indentation)
		if isScalar(entry.value) || !isTrue(entry.value) {
			out.write(": ")
		} else {
			out.write(":\n" + indentation + "  ")
		}
		r.writeYAML(out, entry.value, indentation+"  ")
	}
}

// isPlainASCII reports whether text starts, continues and ends as an unquoted scalar may.
func isPlainASCII(text string) bool {
	isSpecial := func(r rune) bool { return r < ' ' || r > '~' || r == '#' }
	return text != "" && (isAlphanumeric(text[0]) || strings.ContainsAny(text[:1], "_/$(")) &&
		!strings.ContainsFunc(text, isSpecial) && !strings.ContainsAny(text[len(text)-1:], " :")
}

func needsNoQuotes(text string) bool {
	return isPlainASCII(text) && !strings.Contains(text, ": ") && nativeOf(text) == nil && !strings.EqualFold(text, "null")
}

func (r *renderer) writeYAMLLeaf(out *textBuilder, v value, indentation string) {
	s, ok := v.(*scalar)
	if !ok || s.native != nil {
		r.writeJSON(out, v)
		return
	}
	r.spendOn(s)
	switch {
	case strings.Contains(s.text, "\n") && s.text[0] > ' ':
		header := "|-"
		if strings.HasSuffix(s.text, "\n") {
			header = "|"
		}
		out.write(header)
		out.add(r.indent(joinPieces(s.slice(0, len(strings.TrimRight(s.text, "\n")))), max(len(indentation), 2), true))
	case needsNoQuotes(s.text):
		out.add(s)
	case strings.Contains(s.text, "{{") && !strings.ContainsAny(s.text, "'\n"):
		// As in Helm, so that "tpl" can read the strings of the actions.
		out.write("'")
		out.add(s)
		out.write("'")
	default:
		out.writeQuoted(s)
	}
}

func (r *renderer) toJSON(v value) *scalar {
	start := len(r.output)
	r.writeJSON(&r.output, v)
	return r.takeOutput(start)
}

func (r *renderer) writeJSON(out *textBuilder, v value) {
	r.enter()
	defer r.leave()
	switch v := v.(type) {
	case *scalar:
		r.spendOn(v)
		if number, isFloat := v.native.(float64); isFloat {
			*out = append(*out, piece{text: strconv.FormatFloat(number, 'f', -1, 64), at: placed(v).Span})
		} else if v.native != nil {
			out.add(v)
		} else {
			out.writeQuoted(v)
		}
	case list:
		out.write("[")
		for i, item := range v {
			if i > 0 {
				out.write(",")
			}
			r.writeJSON(out, item)
		}
		out.write("]")
	case dict:
		out.write("{")
		for i, entry := range v.sorted() {
			if i > 0 {
				out.write(",")
			}
			r.spendOn(entry.key)
			out.writeQuoted(entry.key)
			out.write(":")
			r.writeJSON(out, entry.value)
		}
		out.write("}")
	default:
		out.write("null")
	}
}
