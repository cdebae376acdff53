package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/topicvet/topicvet/internal/change"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// CheckSince judges two states of a project by the same options, and reports
// what is wrong now and was not before.
func CheckSince(before, now []read.Input, options Options) (*Result, error) {
	inv, err := Load(now, options)
	if err != nil {
		return nil, err
	}
	earlier, err := loadWhatReads(before, options)
	if err != nil {
		return nil, err
	}
	markChanged(earlier, inv)
	options.before = earlier
	options.changes = change.Review(earlier, inv)
	options.compared = hasExisting(now)
	return Judge(inv, options), nil
}

// keepOnlyNew hides the findings that the baseline or the earlier state has.
func (r *Result) keepOnlyNew() {
	earlier, options := r.Options.before, r.Options
	options.before = nil
	options.changes = nil
	old := runRules(earlier, options)
	// The baseline comes last: it knows a finding only in the file where it was.
	known := knownFindings(old.Findings, r.Findings, options.Config)
	old.applyBaseline()
	r.applyBaseline()
	r.hide(maps.Clone(known), old)
	r.raiseBaselineGrowth(known)
	r.Findings = rules.WithoutEchoesOfRemovals(r.Findings)

	inv := r.Inventory
	// A file that is not read may have changed in any way, so it is never old.
	oldValues := slices.DeleteFunc(slices.Clone(earlier.Unchecked), func(u inventory.Unchecked) bool { return u.IsFile() })
	inv.Unchecked = valuesOf(fresh(oldValues, inv.Unchecked, uncheckedIn, uncheckedAnywhere))
}

// raiseBaselineGrowth reports the new findings that a new entry of the baseline hides.
func (r *Result) raiseBaselineGrowth(known map[findingID]int) {
	raised := map[config.Key]bool{}
	for _, hidden := range r.baselined {
		key := r.Options.Config.KeyOf(&hidden)
		_, wasListed := r.Options.EarlierBaseline[key]
		if wasListed || raised[key] || known[idOf(&hidden)] > 0 {
			continue
		}
		raised[key] = true
		finding := rules.Finding{
			Rule: &rules.BaselineGrew, Severity: rules.BaselineGrew.Severity, Subject: hidden.Subject, Detail: key.Rule,
		}
		finding.Describe = func() rules.Description {
			const message = "this change adds %s[%s] for %s, and hides it in the baseline"
			return rules.Description{
				Message:  fmt.Sprintf(message, hidden.Severity, key.Rule, glyph.Quote(key.Name)),
				Help:     "The hidden finding is: " + hidden.Describe().Message + ". Fix it, and remove its entry.",
				Related:  []inventory.Subject{inventory.TextSubject(inventory.Value{Text: key.Name, Span: r.Options.Baseline[key].At})},
				Withheld: hidden.Describe().Withheld,
			}
		}
		r.raise(finding)
	}
	r.applySeverities()
}

// loadWhatReads passes over inputs that cannot be read, as the change may be
// the one that fixes them.
func loadWhatReads(inputs []read.Input, options Options) (*inventory.Inventory, error) {
	if inv, err := Load(inputs, options); err == nil {
		return inv, nil
	}
	return Load(slices.DeleteFunc(slices.Clone(inputs), func(input read.Input) bool {
		if input.Found {
			return false
		}
		_, err := read.Load([]read.Input{input}, options.Source)
		return err != nil
	}), options)
}

// markChanged flags the names that are new, and sorts them after the others.
func markChanged(before, now *inventory.Inventory) {
	type identity struct {
		text, path, resource string
		kind                 inventory.Kind
		role                 inventory.Role
		cluster              inventory.Cluster
	}
	anywhere := func(n *inventory.Name) identity {
		return identity{text: n.Text, kind: n.Kind, role: n.Role, cluster: n.Cluster()}
	}
	inResource := func(n *inventory.Name) identity {
		id := anywhere(n)
		if d := n.Declaration(); d != nil {
			id.resource = d.Resource
		}
		return id
	}
	inFile := func(n *inventory.Name) identity {
		id := inResource(n)
		id.path = n.File.Path
		return id
	}
	for _, n := range fresh(before.Names, now.Names, inFile, inResource, anywhere) {
		n.Flags |= inventory.Changed
	}
	now.Sort()
}

// findingID tells one finding of a run from the others.
type findingID struct {
	rule    *rules.Rule
	subject *inventory.Value
	detail  string
}

func idOf(f *rules.Finding) findingID { return findingID{f.Rule, f.Subject.Value, f.Detail} }

// knownFindings counts the findings of now that were there before.
func knownFindings(before, now []rules.Finding, settings *config.Config) map[findingID]int {
	anywhere := func(f *rules.Finding) config.Key {
		key := settings.KeyOf(f)
		if key.File != "" && key.Name == key.File {
			key.Name = f.Subject.File.Text // A moved file is known by its content.
		}
		key.File = ""
		return key
	}
	// Of equal findings, those on unchanged names are the old ones.
	old, current := pointersTo(before), pointersTo(now)
	slices.SortStableFunc(current, func(a, b *rules.Finding) int {
		return changedLast(a) - changedLast(b)
	})
	old, current = subtract(old, current, settings.KeyOf)
	old, current = subtract(old, current, anywhere)
	known := map[findingID]int{}
	for i := range now {
		known[idOf(&now[i])]++
	}
	for _, f := range withoutSwapped(old, current) {
		known[idOf(f)]--
	}
	return known
}

// withoutSwapped drops a finding that only passed to the other half of its
// pair, because the two changed places.
func withoutSwapped(gone, current []*rules.Finding) []*rules.Finding {
	if len(current) == 0 {
		return nil
	}
	halves := map[config.Key][]*rules.Finding{}
	for _, f := range gone {
		for _, other := range f.Describe().Related {
			key := config.Key{Rule: f.Rule.ID, Name: other.Text}
			halves[key] = append(halves[key], f)
		}
	}
	taken := map[*rules.Finding]bool{}
	return slices.DeleteFunc(current, func(f *rules.Finding) bool {
		for _, old := range halves[config.Key{Rule: f.Rule.ID, Name: f.Subject.Text}] {
			if !taken[old] && !f.Subject.Is(inventory.Changed) && !slices.ContainsFunc(f.Describe().Related, isChanged) {
				taken[old] = true
				return true
			}
		}
		return false
	})
}

func isChanged(s inventory.Subject) bool { return s.Is(inventory.Changed) }

func changedLast(f *rules.Finding) int {
	if isChanged(f.Subject) {
		return 1
	}
	return 0
}

// hide drops the known findings, and the baseline's entries that were stale before.
func (r *Result) hide(known map[findingID]int, old *Result) {
	wasStale := map[inventory.Span]bool{}
	for _, key := range old.stale {
		wasStale[old.Options.Baseline[key].At] = true
	}
	count := len(r.Findings)
	r.Findings = slices.DeleteFunc(r.Findings, func(f rules.Finding) bool {
		known[idOf(&f)]--
		return known[idOf(&f)] >= 0 || f.Rule == &rules.StaleBaseline && wasStale[f.Subject.Span]
	})
	r.Summary.Old = count - len(r.Findings)
}

func uncheckedIn(u *inventory.Unchecked) [2]string       { return [2]string{u.Text, u.File.Path} }
func uncheckedAnywhere(u *inventory.Unchecked) [2]string { return [2]string{u.Text} }
