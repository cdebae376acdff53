package audit

import (
	"maps"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/rules"
)

// isOfSettings takes any id, as a baseline may contain one that no rule has.
func isOfSettings(id string) bool {
	rule := rules.ByID(id)
	return rule != nil && rule.Remedy == rules.NewSetting
}

// withoutOtherClusters keeps a setting that was accepted on one cluster from
// being hidden on another. An old name is accepted wherever it is.
func (r *Report) withoutOtherClusters(baseline config.Baseline) config.Baseline {
	kept := maps.Clone(baseline)
	maps.DeleteFunc(kept, func(key config.Key, _ config.Entry) bool {
		return isOfSettings(key.Rule) && strings.HasPrefix(key.File, pathPrefix) && key.File != r.listing.Path
	})
	return kept
}

// entries returns findings as entries of this cluster, even those that
// stand in a file.
func (r *Report) entries(findings []rules.Finding) config.Baseline {
	entries := config.Baseline{}
	for i := range findings {
		key := r.Options.Config.KeyOf(&findings[i])
		key.File = r.listing.Path
		entries[key] = config.Entry{}
	}
	return entries
}

// NameEntries returns a baseline of the findings about names, which must stay.
// Those about settings can be fixed, and are left out.
func (r *Report) NameEntries() config.Baseline {
	entries := r.entries(r.Findings)
	maps.DeleteFunc(entries, func(key config.Key, _ config.Entry) bool { return isOfSettings(key.Rule) })
	return entries
}

// UpdateBaseline brings this cluster's entries up to date, and leaves all
// others alone. The audit must have run without a baseline. A name that was not
// seen may only be hidden, so its entries go only with prune, which adds none.
func (r *Report) UpdateBaseline(old config.Baseline, prune bool) config.Baseline {
	updated, found := config.Baseline{}, r.entries(r.Findings)
	if !prune {
		maps.Copy(updated, found)
	}
	// An entry for one topic stays while the broker's default causes its finding.
	standing := r.entries(slices.Concat(r.Findings, r.Folded))
	for key, entry := range old {
		_, stands := standing[key]
		if key.File != r.listing.Path || stands || r.couldNotRead(key) || !prune && !r.saw(key) {
			updated[key] = entry
		}
	}
	return updated
}

func (r *Report) couldNotRead(key config.Key) bool {
	if key.Name == autoCreateKey {
		return isOfSettings(key.Rule) && r.Snapshot.brokerFailure != nil
	}
	return isOfSettings(key.Rule) && r.Snapshot.topicsFailure != nil
}

func (r *Report) saw(key config.Key) bool {
	_, isGroup := slices.BinarySearch(r.Snapshot.Groups, key.Name)
	isOfBrokers := key.Name == autoCreateKey || strings.HasPrefix(key.Detail, rules.DefaultDetail)
	return isGroup || isOfBrokers || r.topic(key.Name) != nil
}
