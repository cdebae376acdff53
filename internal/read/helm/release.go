package helm

import (
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
)

// An environment is the values files that are put over a chart's defaults, by their paths from its folder.
type environment []string

func (e environment) name() string {
	if len(e) == 0 {
		return format.DefaultEnvironment
	}
	return strings.Join(e, "+")
}

// A release is one top chart, which is rendered once for each of its environments.
type release struct {
	*loader
	budget
	top          *chart
	environments []environment
	// only, if it is not nil, has the paths of the templates that the user has named.
	only map[string]bool

	// found has what the readers find in each environment.
	found [][]*inventory.Inventory
	// renderings has the results of each subchart, as many environments give it the same values.
	renderings map[rendering][]*inventory.Inventory
	// read has the result for each output, as most are the same in every environment.
	read   map[[sha256.Size]byte]*inventory.Inventory
	failed map[*templateFile]*inventory.Inventory
	// values has each values file that has been converted, by its path.
	values map[string]dict
	// rendered has the charts that some environment enables, and printed the text that reaches a reader.
	rendered map[*chart]bool
	printed  coverage
	// consumed has the files that are a part of an output with names, and located the text that the readers took from them.
	consumed     map[*inventory.File]bool
	located      coverage
	brokenValues *inventory.File
}

type rendering struct {
	subchart *dependency
	values   [sha256.Size]byte
}

func (l *loader) newRelease(top *chart, only map[string]bool) *release {
	return &release{
		loader: l, top: top, only: only, renderings: map[rendering][]*inventory.Inventory{},
		read: map[[sha256.Size]byte]*inventory.Inventory{}, failed: map[*templateFile]*inventory.Inventory{}, values: map[string]dict{},
		rendered: map[*chart]bool{}, printed: coverage{},
		consumed: map[*inventory.File]bool{}, located: coverage{},
	}
}

// findEnvironments returns the defaults, each values-*.yaml and those of the config, or only the chosen one.
func (r *release) findEnvironments() []environment {
	environments := []environment{nil}
	configured := r.Options.HelmValuesOf(r.top.Path)
	for _, name := range r.top.otherValuesFiles() {
		if !slices.ContainsFunc(configured, func(files []string) bool { return slices.Contains(files, name) }) {
			environments = append(environments, environment{name})
		}
	}
	for _, files := range configured {
		environments = append(environments, files)
	}
	if chosen := r.Options.Environment; chosen != "" {
		files := environment(strings.Split(chosen, "+"))
		if format.IsValuesEnvironment(chosen) && r.open(r.top.Join(files[0])) != nil {
			return []environment{files}
		}
		return environments[:1]
	}
	return environments
}

func (r *release) mayHaveNames() bool {
	if len(r.Options.HelmValuesOf(r.top.Path)) > 0 {
		return true
	}
	libraries := r.top.closure(true)
	return slices.ContainsFunc(r.top.closure(false), func(c *chart) bool { return c.mayHaveNames(libraries) })
}

// mayHaveNames reports whether a chart mentions Kafka, or uses a definition that does.
func (c *chart) mayHaveNames(libraries []*chart) bool {
	if c.metadata.String("type") == "library" {
		return false
	}
	return c.mentionsKafka() || slices.ContainsFunc(libraries, func(library *chart) bool {
		return slices.ContainsFunc(library.kafkaDefinitions(), func(name string) bool {
			return slices.ContainsFunc(c.templates(), func(t *templateFile) bool { return strings.Contains(t.source.text, `"`+name+`"`) })
		})
	})
}

func (r *release) run() {
	if !r.mayHaveNames() {
		return
	}
	defer func() { // Other charts are still being rendered, and need the memory.
		r.values = nil
		r.output = nil
	}()
	r.environments = r.findEnvironments()
	for _, files := range r.environments {
		r.found = append(r.found, nil)
		if top := r.instantiateTop(files); top != nil {
			r.renderInstance(top, r.newRenderer(top))
		}
	}
}

// instantiateTop returns nil, and records why, if the values cannot be worked out.
func (r *release) instantiateTop(files environment) (top *instance) {
	r.brokenValues = nil
	problem := &inventory.Inventory{}
	passed := r.within(func() {
		given := dict{}
		for _, name := range files {
			if r.open(r.top.Join(name)) == nil {
				problem.Unreadable = append(problem.Unreadable, inventory.Unreadable{
					At:     r.open(r.top.Join(chartFile)).Span(0, 0),
					Reason: "the config gives it the values file " + name + ", which cannot be opened",
				})
			}
			r.overlay(given, r.valuesIn(r.top.Join(name), inventory.Span{}))
		}
		top = r.instantiate(&dependency{name: r.top.name(), chart: r.top}, given, nil)
		dropNulls(top.values)
		r.dropDisabled(top, top)
		top.isWanted = true
		top.selectWanted(r.top.closure(true))
	})
	switch {
	case passed != "":
		skipFile(problem, r.open(r.top.Join(chartFile)), string(passed))
	case r.brokenValues != nil:
		skipFile(problem, r.brokenValues, "it is not valid YAML, so the chart cannot be rendered with it")
	case len(problem.Unreadable) == 0:
		return top
	}
	r.add(problem)
	return nil
}

func skipFile(inv *inventory.Inventory, file *inventory.File, reason string) {
	inv.SkipDeclared(file.Value(0, 0).WithText(file.Path), reason)
}

func (r *release) add(found *inventory.Inventory) {
	if found != nil {
		current := len(r.found) - 1
		r.found[current] = append(r.found[current], found)
	}
}
