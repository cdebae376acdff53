package read

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// withoutLists replaces each Kubernetes List by its items.
func withoutLists(documents []*tree.Node) []*tree.Node {
	var flat []*tree.Node
	for _, document := range documents {
		if document.String("kind") == "List" {
			flat = append(flat, withoutLists(document.Get("items").Items())...)
		} else {
			flat = append(flat, document)
		}
	}
	return flat
}

// mayEmbedFiles reports whether the file may be a ConfigMap that contains a file for some reader.
// That reader need not want the ConfigMap itself, as it may read only properties or text.
func (r *reading) mayEmbedFiles() bool {
	text := r.File.Text
	return strings.Contains(text, "ConfigMap") && strings.Contains(text, " |") &&
		slices.ContainsFunc(r.readers, func(reader format.Reader) bool { return hasKeyword(&reader, text) })
}

// readConfigMap reads the files that a ConfigMap contains as literal blocks.
func (r *reading) readConfigMap(document *tree.Node) (taken bool) {
	if document.String("kind") != "ConfigMap" {
		return false
	}
	for _, entry := range document.Get("data").Entries() {
		block := entry.Value
		if !block.Is(tree.Scalar) || block.Start < entry.Key.End {
			continue
		}
		header, _, isBlock := strings.Cut(r.File.Text[entry.Key.End:block.Start], "\n")
		if !isBlock || !strings.Contains(header, "|") {
			continue
		}
		start := strings.LastIndexByte(r.File.Text[:block.Start], '\n') + 1
		// What cannot be parsed is for some other program.
		found, _ := r.ReadEmbedded(format.Embedded{
			Name: entry.Key.Text, Text: r.File.Text[start:block.End], Host: format.Place{Path: r.File.Path},
			Locate: func(at inventory.Range) inventory.Span { return r.File.Span(start+at.Start, start+at.End) },
		})
		if found != nil {
			r.Merge(found)
			taken = true
		}
	}
	return taken
}
