package helm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// switchedOff is the environment of a literal name that no values file turns on.
const switchedOff = "switched-off"

func setEnvironment(name *inventory.Name, environment, owner string) {
	var facts inventory.Facts // A copy, as other names may share them.
	if name.Facts != nil {
		facts = *name.Facts
	}
	facts.Cluster.Environment = inventory.Environment{Sort: inventory.ValuesFile, Name: environment}
	facts.EnvironmentOwner = owner
	name.Facts = &facts
}

// combine merges the environments of a release. A name that all of them have belongs to none in particular.
func (r *release) combine() *inventory.Inventory {
	type occurrence struct {
		name         inventory.Name
		environments []int
	}
	all := &inventory.Inventory{}
	var occurrences []*occurrence
	byFingerprint, merged := map[string]*occurrence{}, map[*inventory.Inventory]bool{}
	for i, parts := range r.found {
		for _, part := range parts {
			for _, name := range part.Names {
				key := fingerprint(&name)
				if byFingerprint[key] == nil {
					byFingerprint[key] = &occurrence{name: name}
					occurrences = append(occurrences, byFingerprint[key])
				}
				if o := byFingerprint[key]; !slices.Contains(o.environments, i) {
					o.environments = append(o.environments, i)
				}
			}
			// Defaults often lack a value that every real environment gives. Each of those says what it leaves unknown.
			if i > 0 || len(r.found) == 1 {
				all.Unchecked = append(all.Unchecked, part.Unchecked...)
			}
			if !merged[part] {
				merged[part] = true
				rest := *part
				rest.Names = nil
				rest.Unchecked = nil
				rest.Connectors = nil
				all.Merge(&rest)
			}
		}
	}
	all.Connectors = r.combineConnectors()
	for _, o := range occurrences {
		if len(o.environments) == len(r.found) {
			if o.name.Declaration() != nil {
				facts := *o.name.Facts
				facts.EnvironmentOwner = r.top.Path // The resources of one chart are deployed together.
				facts.Declaration = r.inEveryEnvironment(*facts.Declaration)
				o.name.Facts = &facts
			}
			all.Add(o.name)
			continue
		}
		for _, i := range o.environments {
			name := o.name
			setEnvironment(&name, r.environments[i].name(), r.top.Path)
			all.Add(name)
		}
	}
	return all
}

func (r *release) inEveryEnvironment(d inventory.Declaration) *inventory.Declaration {
	for i := 0; i < len(r.found) && len(r.found) > 1; i++ {
		environment := inventory.Environment{Sort: inventory.ValuesFile, Name: r.environments[i].name()}
		d.Deployments = append(d.Deployments, inventory.Deployment{Environment: environment})
	}
	return &d
}

// combineConnectors gives a connector its environments, for the sake of the names that are derived from it.
func (r *release) combineConnectors() []*inventory.Connector {
	var distinct, combined []*inventory.Connector
	environments := map[string][]int{}
	for i, parts := range r.found {
		for _, part := range parts {
			for _, connector := range part.Connectors {
				key := connectorKey(connector)
				if environments[key] == nil {
					distinct = append(distinct, connector)
				}
				environments[key] = slices.Compact(append(environments[key], i))
			}
		}
	}
	for _, connector := range distinct {
		own := environments[connectorKey(connector)]
		// The analysis of mirroring tells the renderings of a resource apart by itself.
		if len(own) == len(r.found) || connector.MirrorKind() != inventory.NotMirror {
			combined = append(combined, connector)
			continue
		}
		for _, i := range own {
			copied := *connector
			copied.Environment = inventory.Environment{Sort: inventory.ValuesFile, Name: r.environments[i].name()}
			copied.EnvironmentOwner = r.top.Path
			combined = append(combined, &copied)
		}
	}
	return combined
}

func connectorKey(c *inventory.Connector) string {
	return c.Name.Text + "\x00" + c.Environment.Name + settingsKey(c.Settings)
}

func settingsKey(settings inventory.Settings) string {
	var b strings.Builder
	writeSettings(&b, settings)
	return b.String()
}

func fingerprint(name *inventory.Name) string {
	var b strings.Builder
	fmt.Fprint(&b, name.Kind, name.Role, name.Flags, name.Access, name.Evidence)
	writeValues(&b, name.Value)
	if name.Facts == nil {
		return b.String()
	}
	fmt.Fprint(&b, name.Facts.Cluster)
	if application := name.Facts.Application; application != nil {
		b.WriteString(application.Name)
	}
	if d := name.Declaration(); d != nil {
		b.WriteString(d.Resource)
		writeValues(&b, d.Partitions, d.Replicas)
		writeValues(&b, d.Unresolved...)
		writeSettings(&b, d.Settings)
	}
	return b.String()
}

func writeValues(b *strings.Builder, values ...inventory.Value) {
	for _, v := range values {
		fmt.Fprintf(b, "\x00%p %d %s", v.File, v.Start, v.Text)
	}
}

func writeSettings(b *strings.Builder, settings inventory.Settings) {
	for _, setting := range settings {
		writeValues(b, setting.Key, setting.Value)
	}
}

// mergeReleases keeps once what several releases find alike, as they do in a subchart that they share.
func mergeReleases(releases []*release) *inventory.Inventory {
	type declaration struct {
		text string
		at   inventory.Span
	}
	all := &inventory.Inventory{}
	owners := map[declaration]*release{}
	seen := map[string]bool{}
	for _, r := range releases {
		found := r.combine()
		found.Names = slices.DeleteFunc(found.Names, func(name inventory.Name) bool { return seen[fingerprint(&name)] })
		for i := range found.Names {
			name := &found.Names[i]
			seen[fingerprint(name)] = true
			// Two charts that declare a topic through the same text are installed apart.
			key := declaration{name.Text, name.Span}
			if owners[key] == nil {
				owners[key] = r
			} else if owners[key] != r && name.Declaration() != nil {
				facts := *name.Facts
				facts.Cluster.Instance = r.top.Path
				name.Facts = &facts
			}
		}
		all.Merge(found)
	}
	return all
}

// tidy removes repeats, and lists every file that a place is in.
func tidy(inv *inventory.Inventory) {
	inv.Connectors = uniqueBy(inv.Connectors, connectorKey)
	inv.MirrorConfigs = uniqueBy(inv.MirrorConfigs, settingsKey)
	inv.Unchecked = unique(inv.Unchecked)
	inv.Unreadable = unique(inv.Unreadable)
	inv.Notices = unique(inv.Notices)
	inv.Applications = unique(inv.Applications)
	inv.AutoCreate = unique(inv.AutoCreate)
	inv.EachSpan(func(span *inventory.Span) {
		if span.File != nil && (len(inv.Files) == 0 || inv.Files[len(inv.Files)-1] != span.File) {
			inv.Files = append(inv.Files, span.File)
		}
	})
	inv.Files = unique(inv.Files)
}

func unique[T comparable](items []T) []T { return uniqueBy(items, func(item T) T { return item }) }

func uniqueBy[T any, K comparable](items []T, keyOf func(T) K) []T {
	seen := map[K]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		key := keyOf(item)
		isRepeat := seen[key]
		seen[key] = true
		return isRepeat
	})
}
