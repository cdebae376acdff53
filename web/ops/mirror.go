package ops

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/topic"
)

const (
	// maxCopies keeps a mesh, whose copies run into millions, to a few seconds.
	maxCopies    = 50_000
	shownOrigins = 25
)

// rowChoice says which topics to show.
type rowChoice struct {
	Find   string `json:"find"`
	Offset int    `json:"offset"`
}

type mirrorRequest struct {
	rowChoice
	Settings Settings `json:"settings"`
	Config   string   `json:"config"`
	// Topics are by alias. They may be of clusters that the config no longer has.
	Topics map[string]string `json:"topics"`
}

type mirrorAnswer struct {
	Version  string         `json:"version"`
	Clusters []drawnCluster `json:"clusters"`
	Flows    []drawnFlow    `json:"flows"`
	// Origins counts the topics, whatever is to be found.
	Origins int `json:"origins"`
	// LeftOut counts the listed topics that get no row, such as copies.
	LeftOut   int          `json:"leftOut"`
	Rows      []journeyRow `json:"rows"`
	Window    window       `json:"window"`
	CutShort  bool         `json:"cutShort"`
	Judgement judgement    `json:"judgement"`
}

type drawnCluster struct {
	Alias string `json:"alias"`
	Label string `json:"label"`
}

// drawnFlow has its ends as indexes in the clusters.
type drawnFlow struct {
	Source    int    `json:"source"`
	Target    int    `json:"target"`
	Enabled   bool   `json:"enabled"`
	Loops     bool   `json:"loops"`
	Unchecked bool   `json:"unchecked"`
	Policy    string `json:"policy"`
}

func clusterCalled(alias string) drawnCluster { return drawnCluster{alias, brief(alias)} }

func planMirror(request mirrorRequest) (mirrorAnswer, error) {
	plan, err := request.plan()
	if err != nil {
		return mirrorAnswer{}, err
	}
	aliases, origins := plan.Aliases(), plan.Origins()
	illegal, legal := listedOn(plan.Clusters)
	others := legal - len(origins)
	origins = slices.Concat(illegal, origins)
	answer := mirrorAnswer{
		Version: plan.Version.String(), Clusters: each(aliases, clusterCalled), Origins: len(origins), LeftOut: others,
		CutShort: plan.CutShort, Judgement: judgementOf(plan.Result),
		Flows: each(plan.Flows, func(f *mirroring.Flow) drawnFlow {
			source, target := slices.Index(plan.Clusters, f.Source), slices.Index(plan.Clusters, f.Target)
			return drawnFlow{source, target, f.Enabled, f.Loops, f.Unknown != "", brief(f.PolicyName())}
		}),
	}
	origins = slices.DeleteFunc(origins, func(t *mirroring.Topic) bool { return !request.finds(t.Name) })
	origins, answer.Window = windowOn(origins, request.Offset, shownOrigins)
	answer.Rows = each(origins, func(origin *mirroring.Topic) journeyRow { return rowOf(plan.Follow(origin), aliases) })
	return answer, nil
}

// listedOn accounts for every listed topic, so that none vanishes without a word.
func listedOn(clusters []*mirroring.Cluster) (illegal []*mirroring.Topic, legal int) {
	for _, cluster := range clusters {
		for _, t := range cluster.Topics {
			if t.Listed != nil && topic.Validate(t.Name) != nil {
				illegal = append(illegal, t)
			} else if t.Listed != nil {
				legal++
			}
		}
	}
	return illegal, legal
}

func (c rowChoice) finds(name string) bool {
	return strings.Contains(strings.ToLower(name), strings.ToLower(strings.TrimSpace(c.Find)))
}

// plan reads the config twice: first to learn whose topics are wanted.
func (r mirrorRequest) plan() (*engine.MirrorPlan, error) {
	options, _, err := r.Settings.resolve()
	if err != nil {
		return nil, err
	}
	run := func(topics []read.Input) (*engine.MirrorPlan, error) {
		config, err := Text{Text: r.Config}.input()
		if err != nil {
			return nil, err
		}
		return engine.Mirror(append(topics, config), engine.MirrorRequest{MaxCopies: maxCopies}, options)
	}
	bare, err := run(nil)
	if err != nil {
		return nil, err
	}
	var topics []read.Input
	for _, alias := range bare.Aliases() {
		lists, err := topicList(alias, r.Topics[alias])
		if err != nil {
			return nil, err
		}
		for _, list := range lists {
			topics = append(topics, engine.TopicsOf(alias, list))
		}
	}
	if topics == nil {
		return bare, nil
	}
	return run(topics)
}

// topicList returns what was typed for a cluster, unless that is nothing.
func topicList(alias, typed string) ([]read.Input, error) {
	text := Text{Path: "<topics on " + glyph.Visible(alias) + ">", Text: typed}
	if text.isBlank() {
		return nil, nil
	}
	input, err := text.input()
	input.Virtual = true
	return []read.Input{input}, err
}
