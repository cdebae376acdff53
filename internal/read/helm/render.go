package helm

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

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
			r.located.add(name.Span)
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
	key := rendering{in.dependency, in.digest}
	found, known := r.renderings[key]
	for _, t := range c.templates() {
		if !known && r.renders(c, t) && t.mayContainNames() {
			found = append(found, r.renderTemplate(in, t, renderer))
		}
	}
	r.renderings[key] = found
	for _, part := range found {
		r.add(part)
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
	return !r.isLeftOut(c, t.name) && r.isOwnTemplate(t)
}

// isOwnTemplate reports whether a template is read as a part of its chart. One without actions is otherwise
// read by itself, but a plan would then take it for a file of no chart.
func (l *loader) isOwnTemplate(t *templateFile) bool {
	source := l.sources[t.Path]
	return strings.Contains(t.source.text, "{{") || source == nil || source.Found && l.Options.Planning
}

var unrelatedKind = lazy.Regexp(`^(Service|ServiceAccount|Ingress|(Cluster)?Role(Binding)?|NetworkPolicy|PersistentVolume(Claim)?|` +
	`PodDisruptionBudget|HorizontalPodAutoscaler|(Service|Pod)Monitor|PrometheusRule|CustomResourceDefinition|Certificate|Secret)\s*$`)

// mayContainNames is false for a template whose resources are all of kinds that no reader wants.
func mayContainNames(text string) bool {
	hasKind := false
	for line := range strings.Lines(text) {
		kind, isKind := strings.CutPrefix(line, "kind:")
		if isKind && !unrelatedKind().MatchString(strings.TrimLeft(kind, " ")) {
			return true
		}
		hasKind = hasKind || isKind
	}
	return !hasKind || strings.Contains(text, "---") && mentionsKafka(text)
}

func (r *release) renderTemplate(in *instance, t *templateFile, renderer *renderer) *inventory.Inventory {
	main, isParsed := t.parsed()[""]
	problem := "its template has a syntax error, or is larger than the limit of 1 MiB"
	var rendered *scalar
	if isParsed {
		problem = string(r.within(func() { rendered = renderer.render(main, in.context(t)) }))
	}
	switch {
	case problem != "":
		return r.readFailed(in.chart, t, problem)
	case mentionsKafka(rendered.text):
		return r.readOnce(in.chart, t, newOutput(rendered))
	}
	return nil
}

// context is what a template has as "$".
func (in *instance) context(t *templateFile) dict {
	if in.sharedContext == nil {
		in.sharedContext = in.newContext()
	}
	context := maps.Clone(in.sharedContext)
	context.set("Template", dictOf(map[string]value{
		"Name": plainText(path.Join(in.chart.name(), t.name)), "BasePath": plainText(path.Join(in.chart.name(), "templates")),
	}))
	return context
}

func (in *instance) newContext() dict {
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
			own := dictOf(map[string]value{"Name": plainText(child.name)})
			subcharts.set(child.name, dictOf(map[string]value{"Values": child.values, "Chart": own}))
		}
	}
	context := dictOf(map[string]value{
		"Values": in.values, "Chart": metadata, "Files": in.files, "Subcharts": subcharts,
		"Capabilities": unknown("Capabilities", reason),
		"Release": dictOf(map[string]value{
			"Name": unknown("Release.Name", reason), "Namespace": unknown("Release.Namespace", reason), "Service": plainText("Helm"),
			"Revision": unknown("Release.Revision", reason), "IsInstall": trueValue, "IsUpgrade": falseValue,
		}),
	})
	for subchart := range maps.Values(subcharts) {
		subchart.value.(dict)["Release"] = context["Release"]
	}
	return context
}
