package engine

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

func (r *Result) applyBaseline() {
	baseline, settings := r.Options.Baseline, r.Options.Config
	if len(baseline) == 0 {
		return
	}
	// A live cluster or a pipe shows the same old names as the files do.
	anywhere, piped := map[config.Key]bool{}, map[config.Key]bool{}
	for key := range baseline {
		onDisk := key.OnDisk()
		key.File = ""
		anywhere[key] = true
		if !onDisk {
			piped[key] = true
		}
	}
	matched := map[config.Key]bool{}
	r.Findings = slices.DeleteFunc(r.Findings, func(finding rules.Finding) bool {
		key := settings.KeyOf(&finding)
		_, known := baseline[key]
		if known {
			matched[key] = true
			r.baselined = append(r.baselined, finding)
		} else {
			key.File = ""
			known = piped[key] || finding.Subject.File.Virtual && anywhere[key]
		}
		if known {
			r.Summary.Baselined++
		}
		return known
	})
	read := r.filesRead()
	for key := range baseline {
		if !matched[key] && read[key.File] && r.couldFire(key.Rule) {
			r.stale = append(r.stale, key)
		}
	}
	for _, key := range r.surelyStale() {
		r.raise(rules.StaleBaseline.Raise(inventory.Value{Text: key.Name, Span: baseline[key].At}, rules.Description{
			Message: fmt.Sprintf("the baseline has %s for %s in %s, which is gone", key.Rule, glyph.Quote(key.Name), key.File),
			Help:    "Run: topicvet baseline --prune",
		}))
	}
	r.applySeverities()
}

// surelyStale leaves out the entries whose finding may depend on a file that was not read.
func (r *Result) surelyStale() []config.Key {
	settings, staleNames := r.Options.Config, map[string]bool{}
	for _, key := range r.stale {
		staleNames[key.Name] = true
	}
	present := map[[2]string]bool{}
	for i := range r.Inventory.Names {
		if n := &r.Inventory.Names[i]; staleNames[n.Text] {
			present[[2]string{settings.Relative(n.File.Path), n.Text}] = true
		}
	}
	hasUnchecked := map[string]bool{}
	for _, unchecked := range r.Inventory.Unchecked {
		hasUnchecked[settings.Relative(unchecked.File.Path)] = true
	}
	return slices.DeleteFunc(slices.Clone(r.stale), func(key config.Key) bool {
		if r.Options.Baseline[key].SpansFiles && !r.Options.WholeProject {
			return true
		}
		// The other half of a pair may be in a listing, and an older baseline does not mark its entries.
		if present[[2]string{key.File, key.Name}] {
			return comparesFiles(key.Rule)
		}
		return hasUnchecked[key.File] && !r.Options.WholeProject
	})
}

// filesRead leaves out broken files, whose findings may only be out of sight.
func (r *Result) filesRead() map[string]bool {
	read, background := map[string]bool{}, r.backgroundFiles()
	for _, file := range r.Inventory.Files {
		if !file.Virtual && !background[file] {
			read[r.Options.Config.Relative(file.Path)] = true
		}
	}
	for _, file := range r.Inventory.Files {
		if file.Unread {
			delete(read, r.Options.Config.Relative(file.Path))
		}
	}
	for _, broken := range r.Inventory.Unreadable {
		delete(read, r.Options.Config.Relative(broken.At.File.Path))
	}
	return read
}

// Update says how to bring a baseline up to date.
type Update struct {
	// Prune adds nothing.
	Prune bool
	// Exists says whether a file of the old baseline is still there.
	Exists func(file string) bool
}

// NewBaseline returns a baseline of all that the run found, with the old
// entries that it had no way to judge.
func (r *Result) NewBaseline(update Update) config.Baseline {
	updated, exists := config.Baseline{}, map[string]bool{}
	for key, entry := range r.Options.Baseline {
		if _, asked := exists[key.File]; !asked {
			exists[key.File] = !key.OnDisk() || update.Exists(key.File)
		}
		if exists[key.File] {
			updated[key] = entry
		}
	}
	stale := r.stale
	if !r.Options.WholeProject {
		stale = r.surelyStale()
	}
	for _, key := range stale {
		delete(updated, key)
	}
	record := func(finding *rules.Finding) {
		key := r.Options.Config.KeyOf(finding)
		updated[key] = config.Entry{SpansFiles: updated[key].SpansFiles || key.OnDisk() && needsMark(finding)}
	}
	for i := range r.baselined {
		record(&r.baselined[i])
	}
	for _, finding := range slices.Concat(r.Findings, r.Folded) {
		if !update.Prune && finding.Rule != &rules.StaleBaseline {
			record(&finding)
		}
	}
	return updated
}

// needsMark is false for a pair of written names, whose entry is kept for as long as its own name is there.
func needsMark(finding *rules.Finding) bool {
	isWritten := finding.Subject.Name != nil && finding.Subject.Name.Role != inventory.Derived
	if isWritten && finding.Rule.ComparesFiles {
		return false
	}
	return finding.SpansFiles()
}
