package report

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

const pathsPerReason = 3

// Unchecked prints the files that were not read, grouped by reason, and then the values that could not be worked out.
func (p *Printer) Unchecked(unchecked []inventory.Unchecked) {
	groups, values := groupUnread(unchecked)
	for i, group := range groups {
		if i == shownPerRule && !p.All {
			p.Printf("%s %s; --all shows them\n", p.Frame("unchecked:"), prose.Count(countPaths(groups[i:]), "more file"))
			break
		}
		p.unread(group)
	}
	for i, entry := range values {
		if i == shownPerRule && !p.All {
			p.Printf("%s %s more; --all shows them\n", p.Frame("unchecked:"), prose.Number(len(values)-i))
			break
		}
		p.Printf("%s %s at %s: %s\n", p.Frame("unchecked:"), glyph.Quote(entry.Text),
			glyph.Visible(entry.Location().String()), glyph.Visible(entry.Reason))
	}
	if len(unchecked) > 0 {
		p.Printf("\n")
	}
}

// An unreadGroup is the files that were not read for one reason.
type unreadGroup struct {
	reason string
	paths  []string
}

func groupUnread(unchecked []inventory.Unchecked) (groups []unreadGroup, values []*inventory.Unchecked) {
	byReason := map[string]int{}
	for i := range unchecked {
		entry := &unchecked[i]
		if !entry.IsFile() {
			values = append(values, entry)
			continue
		}
		at, known := byReason[entry.Reason]
		if !known {
			at = len(groups)
			byReason[entry.Reason] = at
			groups = append(groups, unreadGroup{reason: entry.Reason})
		}
		groups[at].paths = append(groups[at].paths, entry.Text)
	}
	return groups, values
}

func countPaths(groups []unreadGroup) (count int) {
	for _, group := range groups {
		count += len(group.paths)
	}
	return count
}

func (p *Printer) unread(group unreadGroup) {
	label, reason := p.Frame("unchecked:"), glyph.Visible(group.reason)
	if len(group.paths) == 1 {
		p.Printf("%s %s was not read: %s\n", label, glyph.Quote(group.paths[0]), reason)
		return
	}
	p.Printf("%s %s were not read, each because %s\n", label, prose.Count(len(group.paths), "file"), reason)
	var shown []string
	for i, path := range group.paths {
		if i == pathsPerReason && !p.All {
			p.Printf("  %s and %s more; --all shows them\n", strings.Join(shown, ", "), prose.Number(len(group.paths)-i))
			return
		}
		shown = append(shown, glyph.Quote(path))
	}
	separator := ", "
	if len(shown) > pathsPerReason {
		separator = "\n  "
	}
	p.Printf("  %s\n", strings.Join(shown, separator))
}
