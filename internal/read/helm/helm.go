// Package helm renders the templates of charts, and hands the result to the other readers.
//
// Go's text/template parses the files and Sprig computes the functions, as in Helm. The evaluation is
// this package's own, so that all text keeps the place where it was written, a missing value makes only
// that text unknown, and every step is counted against a limit.
package helm

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/parallel"
)

// Read renders the charts that the unit's files belong to.
func Read(unit *format.Unit) {
	l := &loader{Unit: unit, sources: map[string]*format.Source{}, charts: map[string]*chart{}, byName: map[string][]*chart{}}
	for _, source := range unit.Sources {
		l.sources[path.Clean(source.Path)] = source
	}
	parallel.Each(len(unit.Sources), func(i int) {
		if source := unit.Sources[i]; source.Tree != nil && path.Base(source.Path) == chartFile {
			_, _ = l.parse(source.Place) // The loader keeps the result.
		}
	})
	wanted, only := l.wantedCharts()
	if len(wanted) == 0 {
		return
	}
	l.lendLibraries()
	releases := l.renderAll(wanted, only)
	found := mergeReleases(releases)
	if !unit.Options.Planning && unit.Options.Environment == "" {
		addSwitchedOff(found, releases)
	}
	if unit.Options.Planning && unit.Options.Environment != "" {
		nameDefaultCluster(found.Names)
	}
	tidy(found)
	l.claimFiles(releases)
	unit.Merge(found)
}

// wantedCharts returns the charts to render. If the user has named only some templates of a chart, only has them.
func (l *loader) wantedCharts() (wanted []*chart, only map[*chart]map[string]bool) {
	only = map[*chart]map[string]bool{}
	whole := map[*chart]bool{}
	for _, source := range l.Sources {
		base := path.Base(source.Path)
		if source.Tree == nil || source.Found && base != chartFile {
			continue
		}
		folder, isTemplate := source.Join(".."), false
		if at := strings.LastIndex("/"+source.Entry, "/templates/"); at >= 0 && base != chartFile {
			folder = source.Join(strings.Repeat("../", strings.Count(source.Entry[at:], "/")+1))
			isTemplate = true
		} else if base != chartFile && base != defaultValuesFile && !isOtherValuesFile(base) {
			continue
		}
		c := l.chartIn(folder, inventory.Span{})
		if c == nil {
			continue
		}
		if only[c] == nil {
			only[c] = map[string]bool{}
			wanted = append(wanted, c)
		}
		only[c][path.Clean(source.Path)] = true
		whole[c] = whole[c] || !isTemplate || strings.HasPrefix(base, "_")
	}
	for c, isWhole := range whole {
		if isWhole {
			delete(only, c)
		}
	}
	return wanted, only
}

// isLeftOut reports whether the search that found a chart passed over one of its files, as Git or the config ignores it.
func (l *loader) isLeftOut(c *chart, name string) bool {
	own := l.sources[c.Join(chartFile).Path]
	isSearchedFor := slices.Contains([]string{".yaml", ".yml", ".tpl"}, path.Ext(name))
	return own != nil && own.Found && isSearchedFor && l.sources[c.Join(name).Path] == nil
}

// renderAll renders the charts that no other one uses. Then come those that their parents never turn on and
// that can be installed by themselves, and one of each ring of charts.
func (l *loader) renderAll(wanted []*chart, only map[*chart]map[string]bool) []*release {
	isUsed, isNested := map[*chart]bool{}, map[*chart]bool{}
	for _, c := range wanted {
		for _, sub := range c.closure(false)[1:] {
			isUsed[sub] = isUsed[sub] || only[c] == nil
			isNested[sub] = isNested[sub] || only[c] == nil && strings.HasPrefix(sub.Path, c.Join("charts").Path+"/")
		}
	}
	var releases []*release
	for _, c := range wanted {
		if !isUsed[c] {
			releases = append(releases, l.newRelease(c, only[c]))
		}
	}
	parallel.Each(len(releases), func(i int) { releases[i].run() })
	isRendered := map[*chart]bool{}
	for _, r := range releases {
		maps.Copy(isRendered, r.rendered)
	}
	for _, c := range wanted {
		if isUsed[c] && !isNested[c] && !isRendered[c] && !l.Options.Planning {
			r := l.newRelease(c, only[c])
			r.run()
			maps.Copy(isRendered, r.rendered)
			releases = append(releases, r)
		}
	}
	return slices.DeleteFunc(releases, func(r *release) bool { return r.found == nil })
}

// addSwitchedOff judges the literal names that no environment renders.
func addSwitchedOff(found *inventory.Inventory, releases []*release) {
	printed := coverage{}
	for _, r := range releases {
		printed.absorb(r.printed)
	}
	known := map[string]bool{}
	for _, name := range found.Names {
		known[name.Text] = true
	}
	charts := chartsByFirstRelease(releases)
	names := make([][]inventory.Name, len(releases))
	parallel.Each(len(releases), func(i int) {
		r := releases[i]
		for _, c := range charts[r] {
			for _, t := range c.templates() {
				if r.renders(c, t) && t.mayContainNames() {
					names[i] = append(names[i], r.readSwitchedOff(c, t, printed.has)...)
				}
			}
		}
	})
	for i, r := range releases {
		for _, name := range names[i] {
			if !known[name.Text] {
				setEnvironment(&name, switchedOff, r.top.Path)
				found.Add(name)
			}
		}
	}
}

// chartsByFirstRelease gives each chart whose templates a person can edit to the first release that uses it.
func chartsByFirstRelease(releases []*release) map[*release][]*chart {
	charts := map[*release][]*chart{}
	done := map[*chart]bool{}
	for _, r := range releases {
		for _, c := range r.top.closure(false) {
			if !done[c] && c.packedAt.File == nil && !c.isBitnamiKafka() {
				done[c] = true
				charts[r] = append(charts[r], c)
			}
		}
	}
	return charts
}

// nameDefaultCluster lets --cluster default@values-prod.yaml select the topics that name no cluster.
func nameDefaultCluster(names []inventory.Name) {
	for i := range names {
		if name := &names[i]; name.Declaration() != nil && name.Facts.Cluster == (inventory.Cluster{}) {
			name.Facts.Cluster = inventory.Cluster{Scheme: "helm", ID: "default"}
		}
	}
}
