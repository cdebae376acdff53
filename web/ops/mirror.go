package ops

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/text/glyph"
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
	// Own asks for MirrorMaker's own topics, even if they are not listed.
	Own bool `json:"own"`
}

type mirrorAnswer struct {
	Version  string         `json:"version"`
	Clusters []drawnCluster `json:"clusters"`
	Flows    []drawnFlow    `json:"flows"`
	// Origins counts the topics, whatever is to be found.
	Origins int `json:"origins"`
	// Own counts those of MirrorMaker's own topics that are not listed.
	Own       int          `json:"own"`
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
	plan, remarks, err := request.plan()
	if err != nil {
		return mirrorAnswer{}, err
	}
	listed, own := topicsToShow(plan.Clusters)
	aliases := plan.Aliases()
	answer := mirrorAnswer{
		Version: plan.Version.String(), Clusters: each(aliases, clusterCalled), Origins: len(listed), Own: len(own),
		CutShort: plan.CutShort, Judgement: coverageOf(plan, listed).judge(plan.Result, remarks),
		Flows: each(plan.Flows, func(f *mirroring.Flow) drawnFlow {
			source, target := slices.Index(plan.Clusters, f.Source), slices.Index(plan.Clusters, f.Target)
			return drawnFlow{source, target, f.Enabled, f.Loops, f.Unknown != "", brief(f.PolicyName())}
		}),
	}
	shown := listed
	if request.Own {
		shown = append(shown, own...)
	}
	shown, answer.Window = windowOn(request.found(shown, plan.Clusters), request.Offset, shownOrigins)
	table := newJourneyTable(aliases, request.rowChoice, plan.Result)
	answer.Rows = each(shown, func(t *mirroring.Topic) journeyRow {
		row := table.rowOf(plan.Follow(t))
		row.Note = noteOn(t, plan.Topology)
		if t.From != nil {
			row.CopyOf = brief(t.From.Name + " from " + t.From.On.Alias)
		}
		return row
	})
	return answer, nil
}

// topicsToShow returns every listed topic, and the topics that MirrorMaker adds for itself.
func topicsToShow(clusters []*mirroring.Cluster) (listed, own []*mirroring.Topic) {
	for _, cluster := range clusters {
		for _, t := range cluster.Topics {
			if isTyped(t) {
				listed = append(listed, t)
			} else if isOwn(t) {
				own = append(own, t)
			}
		}
	}
	return listed, own
}

// isTyped reports whether the user listed a topic, or named it in a filter.
func isTyped(t *mirroring.Topic) bool {
	return t.Role() == inventory.Existing || t.Role() == inventory.Used
}

// isOwn includes the storage topics that a Strimzi resource declares.
func isOwn(t *mirroring.Topic) bool { return t.Own || t.Listed != nil && !isTyped(t) }

// noteOn says what the cells of a topic's row do not.
func noteOn(t *mirroring.Topic, topology *mirroring.Topology) string {
	switch {
	case t.From != nil:
		return ""
	case isOwn(t):
		return "MirrorMaker makes this topic for its own use."
	case !t.On.IsSource():
		return noFlowFrom(t.On.Alias)
	case topology.IsMirrorMakers(t):
		return "It has the name of a copy that MirrorMaker makes."
	}
	return noteOnName(t.Name)
}

func coverageOf(plan *engine.MirrorPlan, listed []*mirroring.Topic) coverage {
	c := coverage{listed: len(listed), hasFlow: slices.ContainsFunc(plan.Clusters, (*mirroring.Cluster).IsSource)}
	copied := plan.CopiedTopics()
	for _, t := range listed {
		switch {
		case copied[t]:
			c.copied++
		case t.On.IsSource() && t.From == nil && !t.Own:
			c.leftBehind++
		}
	}
	return c
}

func (c rowChoice) finds(name string) bool {
	return strings.Contains(strings.ToLower(name), strings.ToLower(strings.TrimSpace(c.Find)))
}

// found keeps the topics whose name, or the name of one of whose copies, has the text to find.
func (c rowChoice) found(topics []*mirroring.Topic, clusters []*mirroring.Cluster) []*mirroring.Topic {
	if strings.TrimSpace(c.Find) == "" {
		return topics
	}
	isFound := map[*mirroring.Topic]bool{}
	for _, cluster := range clusters {
		for _, t := range cluster.Topics {
			if !c.finds(t.Name) {
				continue
			}
			for ; t != nil && !isFound[t]; t = t.From {
				isFound[t] = true
			}
		}
	}
	return slices.DeleteFunc(topics, func(t *mirroring.Topic) bool { return !isFound[t] })
}

// plan reads the config twice: first to learn whose topics are wanted.
func (r mirrorRequest) plan() (plan *engine.MirrorPlan, remarks []string, err error) {
	options, _, err := r.Settings.resolve()
	if err != nil {
		return nil, nil, err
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
		return nil, nil, err
	}
	var topics []read.Input
	for _, alias := range bare.Aliases() {
		lists, err := topicList(alias, r.Topics[alias])
		if err != nil {
			return nil, nil, err
		}
		for _, list := range lists {
			topics = append(topics, engine.TopicsOf(alias, list))
		}
	}
	if topics == nil {
		return bare, nil, nil
	}
	isAlias := func(name string) bool { return bare.Named(name) != nil }
	remarks = r.Settings.assumeMaxLength(options.Config, bare.Aliases(), isAlias)
	plan, err = run(topics)
	return plan, remarks, err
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
