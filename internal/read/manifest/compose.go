package manifest

import (
	"cmp"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

const createTopicsVariable = "KAFKA_CREATE_TOPICS"

var composeReader = format.Reader{
	Name:     "Compose",
	Plans:    true,
	Keywords: []string{"_CREATE_TOPICS"},
	Document: readCompose,
	Claims:   format.MatchesAll(format.TopKey("services"), `^[^#\n]*`+createTopicsVariable),
}

func readCompose(root *tree.Node, in *format.Input) bool {
	found := false
	seen := map[inventory.Span]bool{} // Brokers share one environment through an anchor.
	isNew := func(value inventory.Value) bool {
		repeated := seen[value.Span]
		found, seen[value.Span] = found || value.IsSet(), true
		return value.IsSet() && !repeated
	}
	// The first version of Compose had its services at the top.
	for _, service := range cmp.Or(root.Get("services"), root).Entries() {
		if !root.Get("services").Is(tree.Map) && !hasAny(service.Value, "image", "build") {
			continue
		}
		environment := service.Value.Get("environment").Variables()
		for _, name := range []string{"KAFKA_AUTO_CREATE_TOPICS_ENABLE", "KAFKA_CFG_AUTO_CREATE_TOPICS_ENABLE"} {
			if value := environment.Get(name); isNew(value) {
				noteAutoCreate(interpolate(value).whole(), in)
			}
		}
		if list := environment.Get(createTopicsVariable); isNew(list) {
			separator := environment.Get(createTopicsVariable + "_SEPARATOR")
			// Nothing says which services form one cluster, so each is taken for its own.
			createTopics(list, separator, inventory.Cluster{Scheme: "compose", ID: in.File.Path + "#" + service.Key.Text}, in)
		}
	}
	return found
}

// createTopics reads entries of the form name:partitions:replicas:cleanup.policy.
func createTopics(list, separator inventory.Value, on inventory.Cluster, in *format.Input) {
	// The image's script gives the separator to the shell's IFS: each character separates.
	separators := cmp.Or(strings.ReplaceAll(interpolate(separator).whole().Text, `\n`, "\n"), ",")
	if inventory.PlaceholderReason(separators) != "" {
		in.SkipDeclared(list, "its separator contains a placeholder with no known value")
		return
	}
	text := interpolate(list)
	created := map[string]bool{} // The script creates a topic only if it is missing.
	for _, entry := range text.split(text.all(), separators+"\n") {
		if entry.Start == entry.End {
			continue
		}
		var fields [4]inventory.Value
		for i, field := range text.split(entry, ":") {
			if i == 0 || i < len(fields) && field.Start < field.End {
				fields[i] = text.value(field)
			}
		}
		name, policy := fields[0], fields[3]
		if created[name.Text] {
			continue
		}
		created[name.Text] = true
		declaration := &inventory.Declaration{Format: "Compose", IfAbsent: true, Partitions: fields[1], Replicas: fields[2]}
		if policy.IsSet() {
			declaration.Settings = inventory.Settings{{Key: policy.WithText("cleanup.policy"), Value: policy}}
		}
		in.Declare(name, on, declaration)
	}
}
