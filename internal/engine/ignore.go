package engine

import (
	"fmt"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// ignoresOf returns the config's entries that silence a rule for a name.
func (r *Result) ignoresOf(rule string, n inventory.Subject) []*config.Ignore {
	var found []*config.Ignore
	for _, key := range []string{n.Text, ""} {
		for _, ignore := range r.ignoresNamed(key) {
			if ignore.Rule.Text == rule && r.concerns(ignore, n) {
				found = append(found, ignore)
			}
		}
	}
	return found
}

func (r *Result) ignoresNamed(name string) []*config.Ignore {
	if r.ignores == nil {
		r.ignores = map[string][]*config.Ignore{}
		for i := range r.Options.Config.Ignores {
			ignore := &r.Options.Config.Ignores[i]
			r.ignores[ignore.Name.Text] = append(r.ignores[ignore.Name.Text], ignore)
		}
	}
	return r.ignores[name]
}

func (r *Result) concerns(ignore *config.Ignore, n inventory.Subject) bool {
	return (!ignore.Name.IsSet() || ignore.Name.Text == n.Text) && (ignore.Paths == nil || r.Options.Config.Covers(ignore.Paths, n.File.Path))
}

// raiseUnusedIgnores reports the entries whose name was judged, and had no such finding.
func (r *Result) raiseUnusedIgnores(settled map[*config.Ignore]bool) {
	for i := range r.Inventory.Names {
		n := &r.Inventory.Names[i]
		for _, ignore := range r.ignoresNamed(n.Text) {
			rule := ignore.Rule.Text
			if settled[ignore] || !ignore.Name.IsSet() || n.File.Virtual || r.Options.isBackground(n) || !r.concerns(ignore, n.Subject()) {
				continue
			}
			settled[ignore] = true
			if !r.Options.Config.Inherits(ignore.Rule.Span) && r.couldFire(rule) && !comparesFiles(rule) {
				r.raiseUnused(ignore.Rule, fmt.Sprintf("%s has no %s finding to ignore", glyph.Quote(n.Text), rule), "Remove the entry.")
			}
		}
	}
}
