package application

import (
	"slices"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/few"
)

// entry is one setting, in the one flat form that YAML and properties share.
type entry struct {
	// key is the whole key, as properties would write it, and id the spelling
	// by which the framework matches it.
	key, id string
	// written are the keys that lead to the value. Properties have one.
	written []inventory.Value
	value   inventory.Value
}

// document is the entries of one YAML document, or one part of a properties file.
type document []entry

func countSettings(documents []document) (count int) {
	for _, d := range documents {
		count += len(d)
	}
	return count
}

// fromYAML, like fromProperties, stops once it is past maxSettings.
func fromYAML(roots []*tree.Node) []document {
	documents, count := make([]document, len(roots)), 0
	for i, root := range roots {
		if root.Is(tree.Map) && count <= maxSettings {
			documents[i].flatten(root, "", nil)
			count += len(documents[i])
		}
	}
	return documents
}

func (d *document) flatten(node *tree.Node, key string, written []inventory.Value) {
	if len(*d) > maxSettings {
		return
	}
	if node.Is(tree.Scalar) {
		*d = append(*d, entry{key: strings.TrimPrefix(key, "."), written: slices.Clone(written), value: node.Value})
	}
	for _, pair := range node.Entries() {
		d.flatten(pair.Value, key+"."+pair.Key.Text, append(written, pair.Key))
	}
	for i, item := range node.Items() {
		d.flatten(item, key+"["+strconv.Itoa(i)+"]", written)
	}
}

// fromProperties starts a new document at each "#---" line, as Spring does.
func fromProperties(settings inventory.Settings) []document {
	documents := []document{nil}
	for i, s := range settings[:min(len(settings), maxSettings+1)] {
		if i > 0 && s.Key.Start > settings[i-1].Value.End {
			between := s.Key.File.Text[settings[i-1].Value.End:s.Key.Start]
			if few.ContainsAny(between, "\n#---\n", "\n!---\n") {
				documents = append(documents, nil)
			}
		}
		last := &documents[len(documents)-1]
		*last = append(*last, entry{key: s.Key.Text, written: []inventory.Value{s.Key}, value: s.Value})
	}
	return documents
}

// keyPart returns where a part of the key is written, given the text before it.
func (e entry) keyPart(before, part string) inventory.Value {

	// Counted from the end, as a profile may have been cut from the front.
	fromEnd := len(e.key) - len(before)
	for _, key := range slices.Backward(e.written) {
		if at := len(key.Text) - fromEnd; at >= 0 {
			if strings.HasPrefix(key.Text[at:], part) {
				return key.Slice(at, at+len(part))
			}
			break
		}
		fromEnd -= len(key.Text) + len(".")
	}
	return e.written[len(e.written)-1].WithText(part)
}

// relaxed spells a key so that all of Spring's spellings of it are equal.
func relaxed(key string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case '-', '_', ']':
			return -1
		case '[':
			return '.'
		}
		return r
	}, strings.ToLower(strings.ReplaceAll(key, ".[", "[")))
}

// withoutIndex takes a list's index off the end of a key or an id.
func withoutIndex(key string) string {
	rest := strings.TrimRight(strings.TrimSuffix(key, "]"), "0123456789")
	if len(rest) < len(key) && endsWithAny(rest, ".", "[") {
		return rest[:len(rest)-1]
	}
	return key
}
