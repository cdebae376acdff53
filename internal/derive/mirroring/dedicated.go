package mirroring

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/spelling"
	"github.com/topicvet/topicvet/mirror"
)

// maxAliases bounds the flows of one file, which are its square.
const maxAliases = 64

var stores = map[string]string{"config.storage.topic": "configs", "offset.storage.topic": "offsets", "status.storage.topic": "status"}

// dedicated reads an mm2.properties.
func (r *resolver) dedicated(settings inventory.Settings) {
	listed := settings.Get("clusters")
	if first := settings[0].Key; strings.HasPrefix(first.Text, "\ufeff") && len(first.Text) > len("\ufeff#") && first.Text[len("\ufeff")] != '#' {
		report := r.ignored
		if first.Text == "\ufeffclusters" {
			report = r.wrong
		}
		report(first, "a byte-order mark is part of the first key, so MirrorMaker does not see it", "Save the file without the mark, or start it with a comment.")
	} else if !listed.IsSet() {
		r.wrong(first, "MirrorMaker refuses a file without clusters", "List the aliases, as in: clusters = primary, backup")
	}
	var aliases []inventory.Value
	var names []string
	for _, alias := range listed.Split(",") {
		if !slices.Contains(names, alias.Text) && len(names) <= maxAliases {
			aliases, names = append(aliases, alias), append(names, alias.Text)
		}
	}
	switch {
	case !listed.IsSet():
		return
	case inventory.OpensVariable(listed.Text):
		r.unknown(&Flow{}, listed, "it holds a placeholder with no known value")
		return
	case len(aliases) > maxAliases:
		r.unknown(&Flow{}, listed, fmt.Sprintf("it lists more than the limit of %d clusters", maxAliases))
		return
	}
	for _, setting := range settings {
		r.checkKey(setting, names)
	}
	clusters := make([]*Cluster, len(aliases))
	for i, alias := range aliases {
		clusters[i] = r.addCluster(alias.Text, cmp.Or(settings.Get(alias.Text+".bootstrap.servers"), settings.Get("bootstrap.servers")))
	}
	for i, source := range clusters {
		for _, target := range clusters {
			if source != target {
				r.herder(source, target, aliases[i], settings)
			}
		}
	}
}

// herder adds the flow of one ordered pair, if MirrorMaker starts it.
func (r *resolver) herder(source, target *Cluster, alias inventory.Value, file inventory.Settings) {
	label := source.Alias + "->" + target.Alias
	own := file.Under(label + ".")
	settings := slices.Concat(file, own)
	enabled, _ := file.Find(label + ".enabled")
	f := &Flow{Source: source, Target: target, Label: label, At: cmp.Or(enabled.Key, alias), sourceAlias: source.Alias, targetAlias: target.Alias}
	// These two are read before anything is trimmed or validated.
	beats := settings.Get("emit.heartbeats.enabled")
	if !strings.EqualFold(enabled.Value.Text, "true") && beats.IsSet() && !strings.EqualFold(beats.Text, "true") && !inventory.OpensVariable(enabled.Value.Text+beats.Text) {
		if wanted := settings.Get("enabled"); wanted.IsSet() && !strings.EqualFold(wanted.Trim().Text, "false") {
			r.ignored(wanted, "the flow "+label+" does not run, as heartbeats are off and "+label+".enabled is not exactly true",
				"Write "+label+".enabled = true, with no space after it.")
		}
		return
	}
	r.Flows = append(r.Flows, f)
	r.configure(f, settings)
	r.flag(f, settings, "emit.heartbeats.enabled", true)
	if f.Enabled = r.flag(f, settings, "enabled", false); f.Enabled {
		r.addSource(f, settings)
		r.addCheckpoints(f, settings)
	}
	r.addHeartbeats(f)
	for key, store := range stores {
		name := cmp.Or(file.Get(key), file.Get(target.Alias+"."+key), f.At.WithText("mm2-"+store+"."+source.Alias+".internal"))
		if !inventory.OpensVariable(name.Text) {
			r.own = append(r.own, ownTopic{name.Trim(), target, f})
		}
	}
}

// flowKeys are those that people put on a cluster, where they do nothing.
var flowKeys = []string{
	"enabled", "topics", "topics.exclude", "topics.blacklist", "groups", "groups.exclude", classKey, separatorKey,
	"sync.group.offsets.enabled", "sync.topic.acls.enabled", "emit.checkpoints.enabled", "emit.heartbeats.enabled", "offset-syncs.topic.location",
}

func (r *resolver) checkKey(setting inventory.Setting, aliases []string) {
	key := setting.Key
	ignored := func(why, help string) { r.ignored(key, "MirrorMaker ignores "+glyph.Quote(key.Text)+": "+why, help) }
	if strings.HasPrefix(setting.Value.Text, "->") || strings.HasSuffix(key.Text, "->") {
		ignored("a space ends a key", "Write the flow with no space around the arrow, as in A->B.enabled.")
		return
	}
	source, rest, isFlow := strings.Cut(key.Text, "->")
	if !isFlow {
		for _, alias := range aliases {
			if rest, ok := strings.CutPrefix(key.Text, alias+"."); ok && slices.Contains(flowKeys, rest) && !slices.Contains(flowKeys, key.Text) {
				ignored("it is a setting of a flow, not of a cluster", fmt.Sprintf("Write %s->TARGET.%s, or %s for all flows.", alias, rest, rest))
			}
		}
		r.checkName(key, key.Text)
		return
	}
	target := ""
	for _, alias := range aliases {
		if strings.HasPrefix(rest, alias+".") && len(alias) > len(target) {
			target = alias
		}
	}
	unlisted := source
	if slices.Contains(aliases, source) {
		unlisted, _, _ = strings.Cut(rest, ".")
	}
	switch name := strings.TrimPrefix(rest, target+"."); {
	case target == "" || unlisted == source && !slices.Contains(aliases, source):
		ignored(glyph.Quote(unlisted)+" is not listed in clusters"+spelling.DidYouMean(unlisted, aliases), "Aliases are case-sensitive.")
	case source == target:
		ignored("there is no flow from a cluster to itself", "Give the flow another target.")
	case stores[name] != "":
		ignored("storage topics are not set for a flow", "Write "+target+"."+name+".")
	default:
		r.checkName(key, name)
	}
}

// checkName reports a connector's key that looks like a real one.
func (r *resolver) checkName(key inventory.Value, name string) {
	stem, suffix := name, ""
	if at := strings.LastIndexByte(name, '.'); at >= 0 {
		stem, suffix = name[:at], name[at+1:]
	}
	message := "MirrorMaker ignores " + glyph.Quote(key.Text)
	switch isFilter := stem == "topics" || stem == "groups"; {
	case isFilter && (suffix == "whitelist" || suffix == "include" || suffix == "regex"):
		r.ignored(key, message+": there is no such setting", "Write "+stem+".")
	case (isFilter || stem == "config.properties") && suffix == "blacklist" && r.behaviour != mirror.Kafka39:
		r.ignored(key, message+": the setting went in Kafka 4.0", "Write "+stem+".exclude.")
	}
}
