package helm

import (
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// A coverage has a flag for each byte of some files, by their paths.
type coverage map[string][]bool

func (c coverage) add(span inventory.Span) {
	if span.File == nil {
		return
	}
	bytes := c[span.File.Path]
	if bytes == nil {
		bytes = make([]bool, len(span.File.Text))
		c[span.File.Path] = bytes
	}
	for i := int(span.Start); i < min(int(span.End), len(bytes)); i++ {
		bytes[i] = true
	}
}

// absorb adds another coverage, which must not be used again.
func (c coverage) absorb(other coverage) {
	for file, bytes := range other {
		for i, isCovered := range c[file][:min(len(c[file]), len(bytes))] {
			bytes[i] = bytes[i] || isCovered
		}
		c[file] = bytes
	}
}

// has reports whether a place starts at a covered byte.
func (c coverage) has(at inventory.Span) bool {
	return at.File != nil && int(at.Start) < len(c[at.File.Path]) && c[at.File.Path][at.Start]
}

// claimFiles keeps the templates from the other readers. Those still read the values and the files that a
// template includes, but what they find there yields to what is rendered from the same text.
func (l *loader) claimFiles(releases []*release) {
	located := coverage{}
	isTemplate := map[string]bool{}
	// environments has the files that are an environment by themselves, with the folder of their chart.
	environments := map[string]string{}
	for _, r := range releases {
		located.absorb(r.located)
		for _, c := range r.top.closure(false) {
			l.take(c.Join(chartFile).Path)
			for _, t := range c.templates() {
				if l.isOwnTemplate(t) {
					l.take(t.Path)
				}
			}
		}
		for file := range r.consumed {
			if file != nil && strings.Contains(file.Text, "{{") {
				isTemplate[file.Path] = true
			}
		}
		for _, files := range r.environments {
			if len(files) == 1 && isOtherValuesFile(files[0]) && !l.Options.Planning {
				environments[r.top.Join(files[0]).Path] = r.top.Path
			}
		}
	}
	l.Revise = func(others *inventory.Inventory) {
		others.Names = slices.DeleteFunc(others.Names, func(name inventory.Name) bool {
			return (name.Role == inventory.Declared || name.Evidence == inventory.Likely) && located.has(name.Span)
		})
		others.Unchecked = slices.DeleteFunc(others.Unchecked, func(u inventory.Unchecked) bool {
			return located.has(u.Span) || isTemplate[u.File.Path] && strings.Contains(u.Reason, "render it first")
		})
		others.Connectors = slices.DeleteFunc(others.Connectors, func(c *inventory.Connector) bool {
			return located.has(c.Settings.Get("connector.class").Span)
		})
		for i := range others.Names {
			name := &others.Names[i]
			if owner, found := environments[name.File.Path]; found && name.Environment().Name == "" {
				setEnvironment(name, path.Base(name.File.Path), owner)
			}
		}
	}
}

func (l *loader) take(file string) {
	if source := l.sources[file]; source != nil {
		source.Taken = true
	}
}
