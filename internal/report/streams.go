package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/derive/streams"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/read/manifest"
)

// Streams writes a topology's internal topics, as text, JSON or topics.yaml.
// changes is nil unless two topologies were compared.
func (p *Printer) Streams(format string, result *engine.StreamsResult, changes []streams.Change) {
	switch format {
	case "json":
		fields := []Field{{"topics", StreamOf(result.Topics, func(t *streams.Topic) any { return t })}}
		if changes != nil {
			fields = append(fields, Field{"changes", changes})
		}
		p.Document(append(fields, ResultFields(result.Result)...)...)
	case "yaml":
		p.StreamsManifest(result)
	default:
		if changes != nil {
			p.streamsChanges(changes)
		} else {
			p.streamsTopics(result)
		}
		p.Line("")
		writeText(p, result.Result)
	}
}

// StreamsManifest writes internal topics as a topics.yaml.
func (p *Printer) StreamsManifest(result *engine.StreamsResult) {
	if result.CutShort {
		p.Printf("# The topology seems cut short, so topics may be missing.\n")
	}
	p.Printf("# Set partitions to the number of tasks of each topic's sub-topology: Streams refuses any other.\n")
	_ = manifest.Write(p, declarationsOf(result.Topics)) // The Printer keeps any error.
}

func (p *Printer) streamsTopics(result *engine.StreamsResult) {
	switch {
	case result.CutShort:
		p.Line("This topology seems cut short, so some of its internal topics may be missing.")
	case len(result.Topics) == 0:
		p.Line("This topology has no internal topics.")
	}
	if len(result.Topics) == 0 {
		return
	}
	var rows [][]string
	for _, topic := range result.Topics {
		rows = append(rows, []string{topic.Name, topic.Kind, topic.Unless})
	}
	p.Table([]string{"TOPIC", "KIND", "CREATED UNLESS"}, slices.Values(rows))
}

func (p *Printer) streamsChanges(changes []streams.Change) {
	if len(changes) == 0 {
		p.Line("Both topologies have the same internal topics.")
		return
	}
	var rows [][]string
	for _, change := range changes {
		effect := "stranded"
		if change.From == "" {
			effect = "new"
		}
		rows = append(rows, []string{cmp.Or(change.From, "-"), cmp.Or(change.To, "-"), effect})
	}
	p.Table([]string{"BEFORE", "AFTER", "DATA"}, slices.Values(rows))
}

// declarationsOf gives each topic the settings that Streams would.
func declarationsOf(topics []streams.Topic) []manifest.Topic {
	var declarations []manifest.Topic
	for _, topic := range topics {
		declaration := manifest.Topic{Name: topic.Name, Config: map[string]string{"cleanup.policy": "delete", "retention.ms": "-1"}}
		var remarks []string
		if topic.Unless != "" {
			remarks = append(remarks, "Needed unless "+topic.Unless+".")
		}
		switch {
		case topic.IsJoinWindow():
			declaration.Config = map[string]string{"cleanup.policy": "delete"}
			remarks = append(remarks, "Set the retention to the join's whole window, plus its grace period, plus one day.")
		case topic.Kind == streams.Changelog:
			declaration.Config = map[string]string{"cleanup.policy": "compact"}
			remarks = append(remarks, "For a window or session store, add delete and a retention.")
		}
		declaration.Comment = strings.Join(remarks, "\n")
		declarations = append(declarations, declaration)
	}
	return declarations
}
