package audit

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/kafka/wellknown"
	"github.com/topicvet/topicvet/internal/read/manifest"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Export returns the topics, all but Kafka's own, as entries of a topics.yaml,
// and a notice for each override that such a file cannot hold.
func Export(ctx context.Context, client *cluster.Client) (entries []manifest.Topic, notices []string, err error) {
	topics, err := client.Topics(ctx)
	if err != nil {
		return nil, nil, err
	}
	topics = slices.DeleteFunc(topics, cluster.Topic.IsSystem)
	if err := client.WithSettings(ctx, topics); err != nil {
		return nil, nil, err
	}
	entries, notices = entriesOf(topics, client.Version)
	return entries, notices, nil
}

func entriesOf(topics []cluster.Topic, version release.Version) (entries []manifest.Topic, notices []string) {
	for _, topic := range topics {
		entry := manifest.Topic{Name: topic.Name, Partitions: topic.Partitions, Replicas: topic.Replicas, Config: maps.Clone(topic.Overrides)}
		var comments []string
		if tool := wellknown.Tool(topic.Name); tool != "" {
			comments = append(comments, "Named like a topic that "+tool+" makes for itself.")
		}
		for _, key := range slices.Sorted(maps.Keys(topic.Overrides)) {
			if inventory.PlaceholderReason(key) != "" || inventory.PlaceholderReason(topic.Overrides[key]) != "" {
				delete(entry.Config, key)
				omission := fmt.Sprintf("%s of %s is left out, as its value would be read as a placeholder.", key, glyph.Quote(topic.Name))
				comments, notices = append(comments, omission), append(notices, omission)
			}
		}
		if looksRefused(entry, version) {
			comments = append(comments, "topicvet:ignore topic-config the cluster has the topic like this")
		}
		entry.Comment = strings.Join(comments, "\n")
		entries = append(entries, entry)
	}
	return entries, notices
}

// looksRefused reports whether check would call a topic impossible, though it
// exists: it may have grown, or have a setting that only its broker knows.
func looksRefused(t manifest.Topic, version release.Version) bool {
	return len(topicconfig.Check(t.Config, version))+len(topicconfig.CheckCounts(strconv.Itoa(t.Partitions), "", len(t.Config))) > 0
}
