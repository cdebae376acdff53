package engine

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/config"
	"github.com/topicvet/topicvet/internal/glyph"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
)

func (r *Result) applyBaseline() {
	baseline, settings := r.Options.Baseline, r.Options.Config
	if len(baseline) == 0 {
		return
	}
	// A live cluster or a pipe shows the same old names as the files did.
	anywhere := map[config.Key]bool{}
	for key := range baseline {
		key.File = ""
		anywhere[key] = true
	}
	matched := map[config.Key]bool{}
	r.Findings = slices.DeleteFunc(r.Findings, func(finding rules.Finding) bool {
		key := settings.KeyOf(&finding)
		_, known := baseline[key]
		if known {
			matched[key] = true
		} else if key.File = ""; finding.Name.File.Virtual {
			known = anywhere[key]
		}
		if known {
			r.Summary.Baselined++
		}
		return known
	})
	read := r.filesRead()
	for key, at := range baseline {
		if !matched[key] && read[key.File] && r.couldFire(key.Rule) {
			r.stale = append(r.stale, key)
			r.Findings = append(r.Findings, rules.StaleBaseline.Raise(inventory.Value{Text: key.Name, Span: at}, rules.Description{
				Message: fmt.Sprintf("the baseline has %s for %s in %s, which is gone", key.Rule, glyph.Quote(key.Name), key.File),
				Help:    "Run: topicvet baseline --prune",
			}))
		}
	}
	r.override()
}

// filesRead leaves out broken files, whose findings may only be out of sight.
func (r *Result) filesRead() map[string]bool {
	read := map[string]bool{}
	for _, file := range r.Inventory.Files {
		read[r.Options.Config.Relative(file.Path)] = !file.Virtual
	}
	for _, broken := range r.Inventory.Unreadable {
		delete(read, r.Options.Config.Relative(broken.At.File.Path))
	}
	return read
}

// NewBaseline returns a baseline of all that the run found, with the old
// entries that it had no way to judge. With prune, it adds nothing. exists says
// whether a file of the old baseline is still there.
func (r *Result) NewBaseline(prune bool, exists func(file string) bool) config.Baseline {
	updated := config.Baseline{}
	for key := range r.Options.Baseline {
		if key.File == "" || key.File[0] == '<' || exists(key.File) {
			updated[key] = inventory.Span{}
		}
	}
	for _, key := range r.stale {
		delete(updated, key)
	}
	for i := range r.Findings {
		if finding := &r.Findings[i]; !prune && finding.Rule != &rules.StaleBaseline {
			updated[r.Options.Config.KeyOf(finding)] = inventory.Span{}
		}
	}
	return updated
}
