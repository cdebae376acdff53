package audit

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/inventory"
)

// aliases are the other clusters whose topics may have been copied here. Only
// these make a name a copy: MirrorMaker would take "sales.orders" for one too.
type aliases struct{ names, separators map[string]bool }

// ownTopics are the names of MirrorMaker's own topics that hold another
// cluster's alias. Heartbeats do not count, as anyone may have "device.heartbeats".
var ownTopics = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`^mm2-(?:configs|offsets|status|offset-syncs)(?P<separator>[._-]+)(?P<alias>.+?)(?P<again>[._-]+)internal$`),
		regexp.MustCompile(`^(?P<alias>.+?)(?P<separator>[._-]+)checkpoints(?P<again>[._-]+)internal$`),
	}
})

func knownAliases(inv *inventory.Inventory, topics []cluster.Topic, o Options) aliases {
	a := aliases{map[string]bool{}, map[string]bool{o.Separator: true}}
	for _, name := range o.Engine.Config.ClusterNames() {
		a.names[name] = true
	}
	configs := &inventory.Inventory{MirrorConfigs: inv.MirrorConfigs, Connectors: inv.Connectors}
	if analysis := mirroring.Analyse(configs, mirroring.Options{}); analysis != nil {
		for _, c := range analysis.Clusters {
			alias, _, _ := strings.Cut(c.Alias, "#")
			a.names[alias] = true
		}
		for _, f := range analysis.Flows {
			a.separators[f.Separator] = true
		}
	}
	delete(a.names, o.Cluster.ID)
	for _, topic := range topics {
		a.learnFrom(topic.Name)
	}
	for _, name := range o.Aliases {
		a.names[name] = true
	}
	delete(a.separators, "")
	if len(a.separators) == 0 {
		a.separators["."] = true
	}
	return a
}

func (a aliases) learnFrom(topic string) {
	if !strings.HasSuffix(topic, "internal") {
		return
	}
	for _, shape := range ownTopics() {
		parts := shape.FindStringSubmatch(topic)
		part := func(name string) string { return parts[shape.SubexpIndex(name)] }
		if parts != nil && part("separator") == part("again") {
			a.names[part("alias")], a.separators[part("separator")] = true, true
			return
		}
	}
}

// sourceOf returns the longest alias that starts a name, or "".
func (a aliases) sourceOf(topic string) (source string) {
	for alias := range a.names {
		rest, found := strings.CutPrefix(topic, alias)
		if !found || len(alias) <= len(source) {
			continue
		}
		for separator := range a.separators {
			if len(rest) > len(separator) && strings.HasPrefix(rest, separator) {
				source = alias
			}
		}
	}
	return source
}

func (a aliases) sorted() []string { return slices.Sorted(maps.Keys(a.names)) }
