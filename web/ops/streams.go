package ops

import (
	"errors"
	"strings"

	"github.com/topicvet/topicvet/internal/derive/streams"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/topic"
)

const shownInternalTopics = 50

type streamsRequest struct {
	Settings      Settings `json:"settings"`
	Topology      string   `json:"topology"`
	ApplicationID string   `json:"applicationId"`
	Offset        int      `json:"offset"`
}

type streamsAnswer struct {
	Topics   []internalTopic `json:"topics"`
	Window   window          `json:"window"`
	CutShort bool            `json:"cutShort"`
	// Manifest is a topics.yaml with all of the topics.
	Manifest  string    `json:"manifest"`
	Judgement judgement `json:"judgement"`
}

type internalTopic struct {
	Name   []piece `json:"name"`
	Kind   string  `json:"kind"`
	Length int     `json:"length"`
	Unless string  `json:"unless"`
	// Fault is why the topic cannot be created, if it cannot.
	Fault string `json:"fault"`
}

func listStreams(request streamsRequest) (streamsAnswer, error) {
	var answer streamsAnswer
	if streams.Parse(&inventory.File{Text: request.Topology}) == nil {
		return answer, errors.New(`this is not the text of Topology#describe(), which has "Sub-topology:" and "Source:" lines`)
	}
	if strings.TrimSpace(request.ApplicationID) == "" {
		return answer, errors.New("enter the application.id, because the topology does not contain it")
	}
	options, existing, err := request.Settings.resolve()
	if err != nil {
		return answer, err
	}
	topology, err := Text{Text: request.Topology}.input()
	if err != nil {
		return answer, err
	}
	topology.Cluster = request.Settings.clusterIDFor(options.Config, pastedPath)
	result, err := engine.Streams(topology, request.ApplicationID, existing, options)
	if err != nil {
		return answer, err
	}
	var manifest strings.Builder
	printer := report.NewPrinter(&manifest, report.Style{})
	printer.StreamsManifest(result)
	if err := printer.Flush(); err != nil {
		return answer, err
	}
	shown, window := windowOn(result.Topics, request.Offset, shownInternalTopics)
	limit := maxLengthOn(request.Settings.clusterFor(options.Config, pastedPath))
	topics := each(shown, func(t streams.Topic) internalTopic { return internalTopicOf(t, limit) })
	judged := judgementOf(result.Result)
	judged.Remarks = append(judged.Remarks, request.Settings.clusterRemarks(options.Config)...)
	return streamsAnswer{topics, window, result.CutShort, manifest.String(), judged}, nil
}

func internalTopicOf(t streams.Topic, limit int) internalTopic {
	shown := internalTopic{Name: spell(t.Name, nil), Kind: t.Kind, Length: topic.Length(t.Name), Unless: brief(t.Unless)}
	switch {
	case shown.Length > limit:
		shown.Fault = "Too long by " + prose.Number(shown.Length-limit)
		if len(t.Name) == shown.Length {
			shown.Name = spell(t.Name, []inventory.Range{{Start: limit, End: len(t.Name)}})
		}
	case topic.Validate(t.Name) != nil:
		shown.Fault = sentence(rules.Refused.Phrase())
	}
	return shown
}
