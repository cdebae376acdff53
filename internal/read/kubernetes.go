package read

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/properties"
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

// embeds reports whether a YAML file may hold a properties file for Kafka.
func embeds(text string) bool {
	return strings.Contains(text, ".properties: |") && (strings.Contains(text, "kafka") || strings.Contains(text, "bootstrap"))
}

// readEmbedded reads the files that a ConfigMap holds as literal blocks.
func (r *reading) readEmbedded(document *tree.Node) (taken bool) {
	if document.String("kind") != "ConfigMap" {
		return false
	}
	for _, entry := range document.Get("data").Entries() {
		kind, block := syntaxByExtension[extensionOf(entry.Key.Text)], entry.Value
		if kind == plainText || !block.Is(tree.Scalar) || block.Start < entry.Key.End {
			continue
		}
		header, _, isBlock := strings.Cut(r.File.Text[entry.Key.End:block.Start], "\n")
		if !isBlock || !strings.Contains(header, "|") {
			continue
		}
		start := strings.LastIndexByte(r.File.Text[:block.Start], '\n') + 1
		inner := &inventory.File{Path: entry.Key.Text, Text: r.File.Text[start:block.End]}
		taken = r.readInner(inner, kind, int32(start)) || taken
	}
	return taken
}

func (r *reading) readInner(inner *inventory.File, kind syntax, offset int32) bool {
	move := func(value *inventory.Value) {
		if value.File == inner {
			value.Span = inventory.Span{File: r.File, Start: value.Start + offset, End: value.End + offset}
		}
	}
	embedded := reading{Input: format.Input{Inventory: r.Inventory, File: r.File}}
	for i := range readers {
		embedded.candidates = append(embedded.candidates, &readers[i])
	}
	if kind == propertiesSyntax {
		settings, err := properties.ParseForNames(inner)
		for i := range settings {
			move(&settings[i].Key)
			move(&settings[i].Value)
		}
		return err == nil && embedded.readProperties(settings)
	}
	documents, _ := parse(inner, kind) // What cannot be parsed is for some other program.
	for _, document := range documents {
		document.EachValue(move)
	}
	return embedded.readDocuments(documents)
}
