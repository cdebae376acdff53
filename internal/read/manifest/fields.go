package manifest

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

// fields are what one format calls the parts of a topic.
type fields struct {
	settings string
	// single are the other fields that are read, each of one value.
	single []string
	// others are the format's remaining fields, in any of its versions.
	others []string
}

// synonyms are what the formats call one thing.
var synonyms = [][]string{
	{"partitions", "partitionCount", "numPartitions"},
	{"replicas", "replication", "replicationFactor"},
	{"config", "configs", "configuration", "settings"},
	{"topicName", "name"},
}

func (f fields) isRead(key string) bool { return key == f.settings || slices.Contains(f.single, key) }

// unresolved leaves unchecked, and returns, the keys of a topic that must not pass
// for unset: those with nothing to read, as in "config: ${SETTINGS}", and the misspelt.
func (f fields) unresolved(topic *tree.Node, in *format.Input) []inventory.Value {
	return skipKeys(topic, in, func(key string, value *tree.Node) string {
		switch {
		case key == f.settings && (value.Is(tree.Scalar) || len(value.Items()) > 0),
			slices.Contains(f.single, key) && (value.Is(tree.Map) || value.Is(tree.List)):
			return "its value is not written in a form that can be read"
		case f.isRead(key), slices.Contains(f.others, key):
			return ""
		}
		if meant := f.meant(key); meant != "" {
			return didYouMean(meant)
		} else if strings.Contains(key, ".") {
			return "it is not a known field here; did you mean to indent it under " + glyph.Quote(f.settings) + "?"
		}
		return ""
	})
}

// misplaced is unresolved for the maps that stand around a topic's spec.
func (f fields) misplaced(in *format.Input, resource, metadata *tree.Node) []inventory.Value {
	outside := func(key string, _ *tree.Node) string {
		if key != "name" && f.isRead(key) {
			return `it is not a known field here; did you mean to indent it under "spec"?`
		}
		return ""
	}
	keys := slices.Concat(skipKeys(resource, in, outside), skipKeys(metadata, in, outside))
	if resource.Get("spec") != nil {
		return keys
	}
	return slices.Concat(keys, skipKeys(resource, in, func(key string, _ *tree.Node) string {
		if spelling.Nearest(key, []string{"spec"}) != "" {
			return didYouMean("spec")
		}
		return ""
	}), skipKeys(metadata, in, func(key string, _ *tree.Node) string {
		if key == "spec" {
			return "it is not a known field here; did you mean to indent it less?"
		}
		return ""
	}))
}

// meant returns the field that an unknown key is a slip, or another tool's word, for.
func (f fields) meant(key string) string {
	if meant := spelling.Nearest(key, slices.Concat(f.single, f.others, []string{f.settings})); meant != "" {
		return meant
	}
	for _, words := range synonyms {
		if own := slices.IndexFunc(words, f.isRead); own >= 0 && spelling.Nearest(key, words) != "" {
			return words[own]
		}
	}
	return ""
}

func didYouMean(field string) string {
	return "it is not a known field here; did you mean " + glyph.Quote(field) + "?"
}

func skipKeys(node *tree.Node, in *format.Input, reasonFor func(key string, value *tree.Node) string) []inventory.Value {
	var keys []inventory.Value
	for _, pair := range node.Entries() {
		if reason := reasonFor(pair.Key.Text, pair.Value); reason != "" {
			keys = append(keys, pair.Key)
			in.Skip(pair.Key, reason)
		}
	}
	return keys
}
