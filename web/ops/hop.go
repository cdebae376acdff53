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

// followHop answers as planMirror does, for a topology of one flow.
func followHop(request hopRequest) (mirrorAnswer, error) {
	result, err := request.follow()
	if err != nil {
		return mirrorAnswer{}, err
	}
	aliases := []string{request.Source, request.Target}
	answer := mirrorAnswer{
		Version: result.Options.Version().Judged().String(), Clusters: each(aliases, clusterCalled), Origins: len(result.Hops),
		Flows: []drawnFlow{{Source: 0, Target: 1, Enabled: true, Policy: brief(request.Policy)}}, Judgement: judgementOf(result.Result),
	}
	hops := slices.DeleteFunc(result.Hops, func(hop mirroring.Hop) bool { return !request.finds(hop.Topic) })
	hops, answer.Window = windowOn(hops, request.Offset, shownOrigins)
	refused := refusedCopies(result.Inventory)
	answer.Rows = each(hops, func(hop mirroring.Hop) journeyRow {
		journey := hop.Journey()
		if hop.Replicated && refused[hop.Remote] {
			journey.Stops[0].Outcome = mirroring.Refused
		}
		row := rowOf(journey, aliases)
		if len(hop.Path) > 0 || hop.Truth != nil {
			row.Readings = append(row.Readings, brief("Kafka reads it as "+report.WayBack(hop.Path, hop.Original)+"."))
		}
		if hop.Truth != nil {
			row.Readings = append(row.Readings, brief("By the known aliases it is "+report.WayBack(hop.Truth.Path, hop.Truth.Original)+"."))
		}
		return row
	})
	return answer, nil
}

var errAliases = errors.New("give the source and the target two different aliases")

func (r hopRequest) follow() (*engine.HopResult, error) {
	if r.Source == "" || r.Target == "" || r.Source == r.Target {
		return nil, errAliases
	}
	options, _, err := r.Settings.resolve()
	if err != nil {
		return nil, err
	}
	onSource, sourceErr := topicList(r.Source, r.OnSource)
	onTarget, targetErr := topicList(r.Target, r.OnTarget)
	if err := errors.Join(sourceErr, targetErr); err != nil {
		return nil, err
	}
	for i := range onTarget {
		onTarget[i].Existing = true
	}
	route := mirroring.Route{Source: r.Source, Target: r.Target, Policy: r.Policy, Settings: mirror.Settings{Separator: r.Separator}}
	result, err := engine.Hop(append(onSource, onTarget...), route, options)
	if err == nil && result.Hops == nil {
		return nil, fmt.Errorf("%s is unchecked: %w", glyph.Quote(r.Policy), mirroring.ErrUnknownPolicy)
	}
	return result, err
}

// refusedCopies runs the rules again, because the broker refuses a name
// even if its finding is suppressed.
func refusedCopies(inv *inventory.Inventory) map[string]bool {
	refused := map[string]bool{}
	for _, f := range rules.Run(inv, rules.Settings{}) {
		if f.Subject.HasRole(inventory.Derived) && rules.VerdictOf([]rules.Finding{f}) == rules.Refused {
			refused[f.Subject.Text] = true
		}
	}
	return refused
}
