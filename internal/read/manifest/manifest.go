// Package manifest reads the formats that declare topics, and writes topicvet's own.
package manifest

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// Readers are this package's readers.
var Readers = []format.Reader{
	topicsReader, kubernetesReader, redpandaReader, jikkouReader, topicctlReader, julieReader,
	gitopsReader, composeReader, brokerReader, asyncAPIReader,
}

const retentionKey = "retention.ms"

func hasAny(node *tree.Node, keys ...string) bool {
	return slices.ContainsFunc(node.Entries(), func(p tree.Pair) bool { return slices.Contains(keys, p.Key.Text) })
}

func hasOnly(node *tree.Node, keys ...string) bool {
	return !slices.ContainsFunc(node.Entries(), func(p tree.Pair) bool { return !slices.Contains(keys, p.Key.Text) })
}

// sentSettings returns a map as a tool sends it once it has parsed the YAML:
// the numbers 6.048e+08 and 604_800_000 both reach the broker as 604800000.
func sentSettings(node *tree.Node) inventory.Settings {
	settings := node.Settings()
	for i, setting := range settings {
		text := setting.Value.Text
		if text == "" || text[0] < '1' || text[0] > '9' || !strings.ContainsAny(text, "_eE") {
			continue
		}
		if written := node.Get(setting.Key.Text); written == nil || written.Quoted {
			continue
		}
		number, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
		if err == nil && number == math.Trunc(number) && number < 1<<53 {
			settings[i].Value.Text = strconv.FormatFloat(number, 'f', 0, 64)
		}
	}
	return settings
}

// nameless reports a topic that has no name, unless a template may yet give it one.
func nameless(topic *tree.Node, field string, in *format.Input) {
	if !tree.HasTemplate(in.File.Text) {
		in.Broken(topic.Span, "a topic has no "+field)
	}
}

// useAll records the topics of a list.
func useAll(list *tree.Node, access inventory.Access, in *format.Input) {
	for _, item := range list.Items() {
		useLiteral(inventory.Topic, access, item.Scalar(), in)
	}
}

// useLiteral passes over the wildcards that access rules allow.
func useLiteral(kind inventory.Kind, access inventory.Access, name inventory.Value, in *format.Input) {
	if !strings.HasSuffix(name.Text, "*") {
		in.Use(kind, access, name)
	}
}

func useApplicationID(id inventory.Value, in *format.Input) {
	if id.IsSet() {
		in.AddWritten(inventory.Name{Value: id, Kind: inventory.Group, Role: inventory.Used, Flags: inventory.ApplicationID})
	}
}

// openDocument returns the first document of another file, or nil.
func openDocument(place format.Place) *tree.Node {
	file, err := place.Open()
	if err != nil {
		return nil
	}
	if root, err := tree.ParseJSON(file); err == nil {
		return root
	}
	if documents, _ := tree.ParseYAML(file); len(documents) > 0 {
		return documents[0]
	}
	return nil
}
