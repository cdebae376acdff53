package helm

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/lazy"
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
	// read has the result for each output, as most are the same in every environment.
	read map[string]*inventory.Inventory
	// rendered has the charts that some environment enables, and printed the text that reaches a reader.
	rendered map[*chart]bool
	printed  map[inventory.Span]bool
	// consumed has the files that are a part of an output with names, and located the text that the readers took from them.
	consumed     map[*inventory.File]bool
	located      map[inventory.Span]bool
	brokenValues *inventory.File
}

func (l *loader) newRelease(top *chart, only map[string]bool) *release {
	return &release{
		loader: l, top: top, only: only, read: map[string]*inventory.Inventory{},
		rendered: map[*chart]bool{}, printed: map[inventory.Span]bool{},
		consumed: map[*inventory.File]bool{}, located: map[inventory.Span]bool{},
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
					At: r.open(r.top.Join(chartFile)).Span(0, 0), Reason: "the config gives it the values file " + name + ", which cannot be opened",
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

func (r *release) newRenderer(top *instance) *renderer {
	libraries := top.chart.closure(true)
	return &renderer{budget: &r.budget, lookUp: func(name string) (template, bool) {
		r.spend(len(libraries) / 4)
		for _, c := range libraries { // A parent's definition replaces that of its subchart.
			if t, found := c.definitions()[name]; found {
				return t, true
			}
			if inChart, isPath := strings.CutPrefix(name, c.name()+"/"); isPath {
				r.spend(len(c.templates()) / 4)
				if at := slices.IndexFunc(c.templates(), func(t *templateFile) bool { return t.name == inChart }); at >= 0 {
					t, found := c.templates()[at].parsed()[""]
					return t, found
				}
			}
		}
		return template{}, false
	}}
}

func (r *release) renderInstance(in *instance, renderer *renderer) {
	c := in.chart
	isKnown := c == nil || c.isBitnamiKafka()
	if isKnown && r.only == nil {
		found := readRemoteValues(in)
		for _, name := range found.Names {
			r.located[name.Span] = true
		}
		r.add(found)
	}
	if c == nil {
		return
	}
	r.rendered[c] = true
	for _, child := range in.children {
		r.renderInstance(child, renderer)
	}
	if isKnown || !in.isWanted || c.metadata.String("type") == "library" {
		return
	}
	for _, t := range c.templates() {
		if r.renders(c, t) && mayContainNames(t.source.text) {
			r.renderTemplate(in, t, renderer)
		}
	}
}

// renders leaves a file without actions to the other readers, if they can see it.
func (r *release) renders(c *chart, t *templateFile) bool {
	switch {
	case t.isPartial() || r.only != nil && !r.only[t.Path]:
		return false
	case c.packedAt.File != nil:
		return true
	}
	return !r.isLeftOut(c, t.name) && (strings.Contains(t.source.text, "{{") || r.sources[t.Path] == nil)
}

var (
	kindLine      = lazy.Regexp(`(?m)^kind: *(.*)`)
	unrelatedKind = lazy.Regexp(`^(Service|ServiceAccount|Ingress|(Cluster)?Role(Binding)?|NetworkPolicy|PersistentVolume(Claim)?|` +
		`PodDisruptionBudget|HorizontalPodAutoscaler|(Service|Pod)Monitor|PrometheusRule|CustomResourceDefinition|Certificate|Secret)\s*$`)
)

// mayContainNames is false for a template whose resources are all of kinds that no reader wants.
func mayContainNames(text string) bool {
	kinds := kindLine().FindAllStringSubmatch(text, -1)
	return len(kinds) == 0 || strings.Contains(text, "---") && mentionsKafka(text) ||
		slices.ContainsFunc(kinds, func(kind []string) bool { return !unrelatedKind().MatchString(kind[1]) })
}

func (r *release) renderTemplate(in *instance, t *templateFile, renderer *renderer) {
	main, isParsed := t.parsed()[""]
	problem := "its template has a syntax error, or is larger than the limit of 1 MiB"
	var rendered *scalar
	if isParsed {
		problem = string(r.within(func() { rendered = renderer.render(main, in.context(t)) }))
	}
	switch {
	case problem != "":
		r.add(r.readFailed(in.chart, t, problem))
	case mentionsKafka(rendered.text):
		r.add(r.readOnce(in.chart, t, newOutput(rendered)))
	}
}

// context is what a template has as "$".
func (in *instance) context(t *templateFile) dict {
	const reason = "it depends on where and how the chart is installed"
	metadata := dict{}
	for _, pair := range in.chart.metadata.Entries() {
		if key := pair.Key.Text; key != "" && pair.Value.Is(tree.Scalar) {
			metadata.set(strings.ToUpper(key[:1])+key[1:], plainText(pair.Value.Text))
		}
	}
	metadata.set("Name", plainText(in.name))
	subcharts := dict{}
	for _, child := range in.children {
		if child.chart != nil {
			subcharts.set(child.name, dictOf(map[string]value{"Values": child.values, "Chart": dictOf(map[string]value{"Name": plainText(child.name)})}))
		}
	}
	context := dictOf(map[string]value{
		"Values": in.values, "Chart": metadata, "Files": in.files, "Subcharts": subcharts,
		"Capabilities": unknown("Capabilities", reason),
		"Release": dictOf(map[string]value{
			"Name": unknown("Release.Name", reason), "Namespace": unknown("Release.Namespace", reason), "Service": plainText("Helm"),
			"Revision": unknown("Release.Revision", reason), "IsInstall": trueValue, "IsUpgrade": falseValue,
		}),
		"Template": dictOf(map[string]value{
			"Name": plainText(path.Join(in.chart.name(), t.name)), "BasePath": plainText(path.Join(in.chart.name(), "templates")),
		}),
	})
	for subchart := range maps.Values(subcharts) {
		subchart.value.(dict)["Release"] = context["Release"]
	}
	return context
}
