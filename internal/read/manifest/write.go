package manifest

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Topic is one entry of a topics.yaml. A count of zero is not stated.
type Topic struct {
	Name string
	// Comment is written on the lines above the topic.
	Comment              string
	Partitions, Replicas int
	Config               map[string]string
}

// Write writes a topics.yaml, with topics and settings in order of name.
func Write(w io.Writer, topics []Topic) error {
	var text strings.Builder
	fmt.Fprintf(&text, "topicvet: %d\ntopics:", topicsVersion)
	if len(topics) == 0 {
		text.WriteString(" []")
	}
	text.WriteString("\n")
	byName := func(a, b Topic) int { return strings.Compare(a.Name, b.Name) }
	topics = slices.Clone(topics)
	few.Sort(topics, byName)
	for _, topic := range topics {
		topic.write(&text)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (t Topic) write(text *strings.Builder) {
	for line := range strings.Lines(t.Comment) {
		fmt.Fprintf(text, "  %s\n", strings.TrimSpace("# "+glyph.Visible(strings.TrimSuffix(line, "\n"))))
	}
	fmt.Fprintf(text, "  - name: %s\n", yamlText(t.Name))
	if t.Partitions != 0 {
		fmt.Fprintf(text, "    partitions: %d\n", t.Partitions)
	}
	if t.Replicas != 0 {
		fmt.Fprintf(text, "    replicas: %d\n", t.Replicas)
	}
	config := maps.Clone(t.Config)
	if retention := topicconfig.FormatRetention(config[retentionKey]); retention != "" {
		fmt.Fprintf(text, "    retention: %s\n", retention)
		delete(config, retentionKey)
	}
	if len(config) > 0 {
		text.WriteString("    config:\n")
	}
	for _, key := range slices.Sorted(maps.Keys(config)) {
		value := config[key]
		if !plainValue().MatchString(value) {
			value = yamlText(value)
		}
		fmt.Fprintf(text, "      %s: %s\n", yamlText(key), value)
	}
}

var (
	plainValue = lazy.Regexp(`^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$`)
	plainText  = lazy.Regexp(`^(_*[A-Za-z])([\w.,-]*\w)?$`)
)

// yamlText quotes text unless every YAML parser would read it bare as that
// string.
func yamlText(text string) string { return tree.Quote(text, plainText()) }
