package ops

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/topic"
)

type buildRequest struct {
	Settings Settings `json:"settings"`
	// Template is an index in the answer's Templates.
	Template int `json:"template"`
	// Values may contain the fields of other templates too.
	Values map[string]string `json:"values"`
}

type buildAnswer struct {
	Templates []string `json:"templates"`
	Template  int      `json:"template"`
	// Advice is whether the template stands in for a convention that is not set.
	Advice bool        `json:"advice"`
	Fields []formField `json:"fields"`
	Parts  []draftPart `json:"parts"`
	Length int         `json:"length"`
	Budget []allowance `json:"budget"`
	// Built is nil until every field is right.
	Built *builtName `json:"built"`
}

type formField struct {
	convention.Field
	Fault string `json:"fault"`
}

type draftPart struct {
	Field  string  `json:"field"`
	Text   []piece `json:"text"`
	Absent bool    `json:"absent"`
	Faulty bool    `json:"faulty"`
}

type builtName struct {
	Name    string `json:"name"`
	Verdict string `json:"verdict"`
	Phrase  string `json:"phrase"`
	// Taken is whether an existing topic has the name, and Compared whether any were given.
	Taken     bool      `json:"taken"`
	Compared  bool      `json:"compared"`
	Judgement judgement `json:"judgement"`
}

// allowance is how one limit is spent: on the name, on what a tool adds to it,
// and on nothing yet. Room is negative past the limit.
type allowance struct {
	ID    string `json:"id"`
	Added int    `json:"added"`
	Room  int    `json:"room"`
	Limit int    `json:"limit"`
	Fits  bool   `json:"fits"`
}

func buildName(request buildRequest) (buildAnswer, error) {
	options, existing, err := request.Settings.resolve()
	if err != nil {
		return buildAnswer{}, err
	}
	offered, isAdvice, err := conventionsToBuildBy(options.Config, request.Settings.Folder != "")
	if err != nil {
		return buildAnswer{}, err
	}
	answer := buildAnswer{Templates: each(offered, templateLabel), Advice: isAdvice}
	if request.Template > 0 && request.Template < len(offered) {
		answer.Template = request.Template
	}
	chosen := offered[answer.Template].Convention
	name, isComplete := answer.draft(chosen, request.Values)
	cluster := request.Settings.clusterFor(options.Config, pastedPath)
	answer.Budget = budgetFor(name, cluster)
	if !isComplete {
		return answer, nil
	}
	proposal := engine.Proposal{Name: name, Cluster: cluster}
	if !isAdvice {
		proposal.Conventions = []*convention.Convention{chosen}
	}
	result, taken, err := engine.Propose(append(existing, read.Input{Path: read.NamesPath, Names: []string{name}}), proposal, options)
	if err != nil {
		return answer, err
	}
	verdict := result.VerdictOn(name)
	answer.Built = &builtName{name, verdict.String(), sentence(verdict.Phrase()), taken != nil, len(existing) > 0, judgementOf(result)}
	answer.Built.Judgement.Remarks = append(answer.Built.Judgement.Remarks, request.Settings.clusterRemarks(options.Config)...)
	return answer, nil
}

// conventionsToBuildBy falls back on the recommended preset, as advice.
func conventionsToBuildBy(settings *config.Config, inFolder bool) (offered []config.Scoped, isAdvice bool, err error) {
	covering := settings.ConventionsFor(pastedPath)
	offered = slices.DeleteFunc(slices.Clone(settings.Conventions), func(scoped config.Scoped) bool {
		return inFolder && !slices.Contains(covering, scoped.Convention)
	})
	if len(offered) > 0 {
		return offered, false, nil
	}
	advised, err := settings.WithPreset("recommended")
	if err != nil {
		return nil, false, err
	}
	return advised.Conventions, true, nil
}

func templateLabel(scoped config.Scoped) string {
	if len(scoped.Paths) == 0 {
		return glyph.Visible(scoped.Template())
	}
	return glyph.Visible(scoped.Template() + " in " + strings.Join(scoped.Paths, ", "))
}

// draft fills in the form, and the name as far as it goes.
func (a *buildAnswer) draft(c *convention.Convention, typed map[string]string) (name string, isComplete bool) {
	values, faulty := map[string]string{}, map[string]bool{}
	a.Fields = each(c.Fields(), func(field convention.Field) formField {
		shown, value := formField{Field: field}, typed[field.Name]
		if err := field.Check(value); err != nil && value != "" {
			shown.Fault = sentence(err.Error())
			faulty[field.Name] = true
		}
		values[field.Name] = value
		shown.Description = glyph.Visible(field.Description)
		shown.Form = glyph.Visible(field.Form)
		shown.Vocabulary = append([]string{}, field.Vocabulary...)
		return shown
	})
	a.Parts = each(c.Draft(values), func(part convention.Part) draftPart {
		name += part.Text
		return draftPart{part.Field, spell(part.Text, nil), part.Absent, faulty[part.Field]}
	})
	a.Length = topic.Length(name)
	_, err := c.Build(values)
	return name, err == nil
}

func budgetFor(name string, cluster *config.Cluster) []allowance {
	room := rules.RoomFor(name)
	limit := maxLengthOn(cluster)
	first := "broker"
	if limit < topic.MaxLength {
		first = "cluster"
	}
	lost := topic.MaxLength - limit
	// An id or an alias needs a character, whereas a name may end at its limit.
	prefixed := func(id string, prefix int) allowance {
		return allowance{id, room.Broker - prefix, prefix - lost, limit, prefix > lost}
	}
	return []allowance{
		{first, 0, room.Broker - lost, limit, room.Broker >= lost},
		prefixed("streams", room.ApplicationID),
		prefixed("mirror", room.MirrorAlias),
		{"move", 0, room.ReplicaMove, topic.Length(name) + room.ReplicaMove, room.ReplicaMove >= 0},
	}
}
