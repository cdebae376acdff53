package ops

import (
	"errors"
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/mirror"
)

// hopRequest is one flow, described without a config.
type hopRequest struct {
	rowChoice
	Settings  Settings `json:"settings"`
	Source    string   `json:"source"`
	Target    string   `json:"target"`
	Policy    string   `json:"policy"`
	Separator string   `json:"separator"`
	OnSource  string   `json:"onSource"`
	OnTarget  string   `json:"onTarget"`
}

// hopTopic is a listed topic. Only one on the source has a hop.
type hopTopic struct {
	name string
	hop  *mirroring.Hop
	// original is set for a topic on the target that is a copy.
	original string
}

// followHop answers as planMirror does, for a topology of one flow.
func followHop(request hopRequest) (mirrorAnswer, error) {
	result, remarks, err := request.follow()
	if err != nil {
		return mirrorAnswer{}, err
	}
	aliases := []string{request.Source, request.Target}
	topics, refused := topicsOfHop(result), refusedCopies(result, request.Target)
	counts := coverage{hasFlow: true, listed: len(topics)}
	for _, hop := range result.Hops {
		if hop.Replicated && !refused[hop.Remote] {
			counts.copied++
		} else {
			counts.leftBehind++
		}
	}
	answer := mirrorAnswer{
		Version: result.Options.Version().Judged().String(), Clusters: each(aliases, clusterCalled), Origins: len(topics),
		Flows:     []drawnFlow{{Source: 0, Target: 1, Enabled: true, Policy: brief(request.Policy)}},
		Judgement: counts.judge(result.Result, remarks),
	}
	topics = slices.DeleteFunc(topics, func(t hopTopic) bool {
		isCopyFound := t.hop != nil && t.hop.Replicated && request.finds(t.hop.Remote)
		return !isCopyFound && !request.finds(t.name)
	})
	topics, answer.Window = windowOn(topics, request.Offset, shownOrigins)
	table := newJourneyTable(aliases, request.rowChoice, result.Result)
	answer.Rows = each(topics, func(t hopTopic) journeyRow {
		if t.hop != nil {
			return table.rowOfHop(t.hop, refused[t.hop.Remote])
		}
		row := table.rowOf(mirroring.Journey{Topic: t.name, Cluster: request.Target})
		if t.original == "" {
			row.Note = noFlowFrom(request.Target)
		} else {
			row.CopyOf = brief(t.original + " from " + request.Source)
		}
		return row
	})
	return answer, nil
}

// topicsOfHop returns those of the source, and then those of the target.
func topicsOfHop(result *engine.HopResult) []hopTopic {
	var topics []hopTopic
	originals := map[string]string{}
	for i, hop := range result.Hops {
		topics = append(topics, hopTopic{name: hop.Topic, hop: &result.Hops[i]})
		if hop.Replicated {
			originals[hop.Remote] = hop.Topic
		}
	}
	seen := map[string]bool{}
	for i := range result.Inventory.Names {
		if n := &result.Inventory.Names[i]; n.Role == inventory.Existing && !seen[n.Text] {
			seen[n.Text] = true
			topics = append(topics, hopTopic{name: n.Text, original: originals[n.Text]})
		}
	}
	return topics
}

func (t journeyTable) rowOfHop(hop *mirroring.Hop, isRefused bool) journeyRow {
	journey := hop.Journey()
	if hop.Replicated && isRefused {
		journey.Stops[0].Outcome = mirroring.Refused
	}
	row := t.rowOf(journey)
	row.Note = noteOnName(hop.Topic)
	if len(hop.Path) > 0 || hop.Truth != nil {
		row.Readings = append(row.Readings, brief("Kafka reads it as "+report.WayBack(hop.Path, hop.Original)+"."))
	}
	if hop.Truth != nil {
		row.Readings = append(row.Readings, brief("By the known aliases it is "+report.WayBack(hop.Truth.Path, hop.Truth.Original)+"."))
	}
	return row
}

var errAliases = errors.New("give the source and the target two different aliases")

func (r hopRequest) follow() (result *engine.HopResult, remarks []string, err error) {
	if r.Source == "" || r.Target == "" || r.Source == r.Target {
		return nil, nil, errAliases
	}
	options, _, err := r.Settings.resolve()
	if err != nil {
		return nil, nil, err
	}
	onSource, sourceErr := topicList(r.Source, r.OnSource)
	onTarget, targetErr := topicList(r.Target, r.OnTarget)
	if err := errors.Join(sourceErr, targetErr); err != nil {
		return nil, nil, err
	}
	for i := range onTarget {
		onTarget[i].Existing = true
	}
	route := mirroring.Route{Source: r.Source, Target: r.Target, Policy: r.Policy, Settings: mirror.Settings{Separator: r.Separator}}
	aliases := []string{r.Source, r.Target}
	remarks = r.Settings.assumeMaxLength(options.Config, aliases, func(name string) bool { return slices.Contains(aliases, name) })
	result, err = engine.Hop(append(onSource, onTarget...), route, options)
	if err == nil && result.Hops == nil {
		return nil, nil, fmt.Errorf("%s is unchecked: %w", glyph.Quote(r.Policy), mirroring.ErrUnknownPolicy)
	}
	return result, remarks, err
}

// refusedCopies runs the rules again, because the broker refuses a name
// even if its finding is suppressed.
func refusedCopies(result *engine.HopResult, target string) map[string]bool {
	var settings rules.Settings
	if cluster := result.Options.Config.ClusterNamed(target); cluster != nil {
		settings.MaxLength = map[inventory.Cluster]int{cluster.ID(): cluster.MaxLength}
	}
	refused := map[string]bool{}
	for _, f := range rules.Run(result.Inventory, settings) {
		if f.Subject.HasRole(inventory.Derived) && rules.VerdictOf([]rules.Finding{f}) == rules.Refused {
			refused[f.Subject.Text] = true
		}
	}
	return refused
}
