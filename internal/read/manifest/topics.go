package manifest

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

// topicsVersion is the version of topics.yaml that is read and written.
const topicsVersion = 1

var topicsReader = format.Reader{
	Name:     "topics.yaml",
	Plans:    true,
	Keywords: []string{"topicvet"},
	Document: readTopics,
	Claims:   format.MatchesAll(format.TopKey("topicvet") + ` *["']?\d`),
}

var (
	topicsFileKeys = []string{"topicvet", "topics"}
	topicKeys      = []string{"name", "description", "owner", "partitions", "replicas", "retention", "config"}
	// otherToolsKeys are what other formats call the keys of a topic.
	otherToolsKeys = map[string]string{
		"replicationFactor": "replicas", "replication_factor": "replicas", "replication": "replicas",
		"partitionCount": "partitions", "settings": "config", "team": "owner", retentionKey: "retention",
	}
)

// readTopics goes by the marker, whatever the file is called. The format is our own, so it is strict: an unknown or
// repeated key, a missing name, a bad or doubled retention, or a newer version makes the file unreadable.
func readTopics(root *tree.Node, in *format.Input) bool {
	if len(in.Documents) > 1 && root == in.Documents[0] {
		checkMarkers(in)
	}
	marker, topics := root.Get("topicvet"), root.Get("topics")
	if marker == nil {
		return false
	}
	switch version, err := strconv.Atoi(marker.Text); {
	case err != nil && topics == nil:
		return false // Some other tool's job or script, named after this one.
	case version > topicsVersion:
		in.Broken(marker.Span, fmt.Sprintf("it is version %d of the format, and this topicvet reads version %d: upgrade topicvet", version, topicsVersion))
		return true
	case version != topicsVersion:
		in.Broken(marker.Span, fmt.Sprintf(`"topicvet" is the version of the format, and must be %d`, topicsVersion))
		return true
	}
	checkKeys(root, topicsFileKeys, in)
	if topics.Is(tree.Map) || topics.Is(tree.Scalar) {
		in.Broken(topics.Span, `"topics" must be a list, with "- name:" before each name`)
	}
	for _, topic := range topics.Items() {
		readTopic(topic, in)
	}
	return true
}

// checkMarkers reports the topics that a "---" has cut off from the file's marker.
func checkMarkers(in *format.Input) {
	if !slices.ContainsFunc(in.Documents, func(d *tree.Node) bool { return d.String("topicvet") == strconv.Itoa(topicsVersion) }) {
		return
	}
	isTopic := func(item *tree.Node) bool { return item.Get("name") != nil }
	for _, document := range in.Documents {
		switch topics := document.Get("topics"); {
		case document.Get("topicvet") != nil:
		case topics.Is(tree.List) && hasOnly(document, "topics"), slices.ContainsFunc(topics.Items(), isTopic):
			in.Broken(document.Span, fmt.Sprintf(`this document has topics and no marker: start it with "topicvet: %d"`, topicsVersion))
		case slices.ContainsFunc(document.Items(), isTopic):
			in.Broken(document.Span, `these topics are in a document of their own: remove the "---" above them`)
		}
	}
}

func checkKeys(node *tree.Node, known []string, in *format.Input) {
	var seen []string
	for _, pair := range node.Entries() {
		key := pair.Key.Text
		switch {
		case slices.Contains(seen, key):
			in.Broken(pair.Key.Span, glyph.Quote(key)+" is given twice")
		case slices.Contains(known, key):
			seen = append(seen, key)
		default:
			in.Broken(pair.Key.Span, "the key "+glyph.Quote(glyph.Shorten(key, 40))+" is unknown"+keyHint(key, known))
		}
	}
}

func keyHint(key string, known []string) string {
	if ours := otherToolsKeys[key]; slices.Contains(known, ours) {
		key = ours
		known = []string{ours}
	}
	if hint := spelling.DidYouMean(key, known); hint != "" {
		return hint
	}
	return ": use " + prose.Or(known)
}

func readTopic(topic *tree.Node, in *format.Input) {
	if !topic.Is(tree.Map) {
		in.Broken(topic.Span, `a topic must be a map: write "- name:" before its name`)
		return
	}
	checkKeys(topic, topicKeys, in)
	single := func(key string) inventory.Value {
		if node := topic.Get(key); node.Is(tree.Map) || node.Is(tree.List) {
			in.Broken(node.Span, glyph.Quote(key)+" must be a single value")
		}
		return topic.Scalar(key)
	}
	declaration := &inventory.Declaration{
		Format: "topics.yaml", Team: single("owner").Text, Partitions: single("partitions"), Replicas: single("replicas"),
		Settings: readConfig(topic.Get("config"), in),
	}
	if retention := single("retention"); retention.IsSet() {
		addRetention(declaration, retention, in)
	}
	if name := topic.Scalar("name"); name.IsSet() {
		in.Declare(name, inventory.Cluster{}, declaration)
	} else {
		in.Broken(topic.Span, `a topic has no "name"`)
	}
}

func readConfig(config *tree.Node, in *format.Input) inventory.Settings {
	if config.Is(tree.Scalar) || config.Is(tree.List) {
		in.Broken(config.Span, `"config" must be a map, as in {cleanup.policy: compact}`)
	}
	seen := map[string]bool{}
	for _, pair := range config.Entries() {
		if seen[pair.Key.Text] {
			in.Broken(pair.Key.Span, "this setting is given twice")
		} else if pair.Value.Is(tree.Null) {
			in.Broken(pair.Key.Span, `this setting has no value: write "" for an empty one`)
		}
		seen[pair.Key.Text] = true
	}
	return config.Settings().Effective()
}

func addRetention(declaration *inventory.Declaration, retention inventory.Value, in *format.Input) {
	if _, twice := declaration.Settings.Find(retentionKey); twice {
		in.Broken(retention.Span, `the retention is given twice: keep "retention" or the setting "retention.ms"`)
		return
	}
	if inventory.PlaceholderReason(retention.Text) == "" {
		milliseconds, err := topicconfig.ParseRetention(retention.Text)
		if err != nil {
			in.Broken(retention.Span, err.Error())
			return
		}
		retention.Text = strconv.FormatInt(milliseconds, 10)
	}
	declaration.Settings = append(declaration.Settings, inventory.Setting{Key: retention.WithText(retentionKey), Value: retention})
}
