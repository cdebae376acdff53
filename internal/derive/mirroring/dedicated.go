package mirroring

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/spelling"
	"github.com/topicvet/topicvet/mirror"
)

// maxAliases limits the flows of one file, as there is one for each pair of aliases.
const maxAliases = 64

var stores = map[string]string{"config.storage.topic": "configs", "offset.storage.topic": "offsets", "status.storage.topic": "status"}

// dedicated reads an mm2.properties.
func (r *resolver) dedicated(settings inventory.Settings) {
	listed := settings.Get("clusters")
	const mark = "\ufeff"
	first := settings[0].Key
	switch afterMark, marked := strings.CutPrefix(first.Text, mark); {
	case marked && afterMark == "clusters":
		r.problem(first, ConfigProblem{Kind: MarkHidesClusters})
	case marked && len(afterMark) > 1 && afterMark[0] != '#':
		r.problem(first, ConfigProblem{Kind: MarkHidesKey})
	case !listed.IsSet():
		r.problem(first, ConfigProblem{Kind: NoClusters})
	}
	var aliases []inventory.Value
	var names []string
	for _, alias := range listed.Split(",") {
		if !slices.Contains(names, alias.Text) && len(names) <= maxAliases {
			aliases = append(aliases, alias)
			names = append(names, alias.Text)
		}
	}
	switch {
	case !listed.IsSet():
		return
	case inventory.OpensVariable(listed.Text):
		r.leaveUnchecked(&Flow{}, listed, hasPlaceholder)
		return
	case len(aliases) > maxAliases:
		r.leaveUnchecked(&Flow{}, listed, fmt.Sprintf("it lists more than the limit of %d clusters", maxAliases))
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
				r.addDedicatedFlow(source, target, aliases[i], settings)
			}
		}
	}
}

// addDedicatedFlow adds the flow of one ordered pair, if MirrorMaker starts it.
func (r *resolver) addDedicatedFlow(source, target *Cluster, alias inventory.Value, file inventory.Settings) {
	label := source.Alias + "->" + target.Alias
	own := file.Under(label + ".")
	settings := slices.Concat(file, own)
	enabled, _ := file.Find(label + ".enabled")
	f := &Flow{
		Source: source, Target: target, Label: label, At: cmp.Or(enabled.Key, alias),
		sourceAlias: source.Alias, targetAlias: target.Alias,
	}
	// These two are read before anything is trimmed or validated.
	beats := settings.Get("emit.heartbeats.enabled")
	beatsOff := beats.IsSet() && !strings.EqualFold(beats.Text, "true")
	if beatsOff && !strings.EqualFold(enabled.Value.Text, "true") && !inventory.OpensVariable(enabled.Value.Text+beats.Text) {
		if wanted := settings.Get("enabled"); wanted.IsSet() && !strings.EqualFold(wanted.Trim().Text, "false") {
			r.problem(wanted, ConfigProblem{Kind: FlowNotStarted, Flow: label})
		}
		return
	}
	r.Flows = append(r.Flows, f)
	r.configure(f, settings)
	r.flag(f, settings, "emit.heartbeats.enabled", true)
	f.Enabled = r.flag(f, settings, "enabled", false)
	if f.Enabled {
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
	"sync.group.offsets.enabled", "sync.topic.acls.enabled", "emit.checkpoints.enabled", "emit.heartbeats.enabled", locationKey,
}

func (r *resolver) checkKey(setting inventory.Setting, aliases []string) {
	key := setting.Key
	if strings.HasPrefix(setting.Value.Text, "->") || strings.HasSuffix(key.Text, "->") {
		r.problem(key, ConfigProblem{Kind: SpaceInKey})
		return
	}
	source, rest, isFlow := strings.Cut(key.Text, "->")
	if !isFlow {
		for _, alias := range aliases {
			if rest, ok := strings.CutPrefix(key.Text, alias+"."); ok && slices.Contains(flowKeys, rest) && !slices.Contains(flowKeys, key.Text) {
				r.problem(key, ConfigProblem{Kind: FlowKeyOnCluster, Alias: alias, Key: rest})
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
		r.problem(key, ConfigProblem{Kind: UnlistedAlias, Alias: unlisted, Meant: spelling.Nearest(unlisted, aliases)})
	case source == target:
		r.problem(key, ConfigProblem{Kind: FlowToItself})
	case stores[name] != "":
		r.problem(key, ConfigProblem{Kind: StorageKeyOnFlow, Alias: target, Key: name})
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
	switch isFilter := stem == "topics" || stem == "groups"; {
	case isFilter && (suffix == "whitelist" || suffix == "include" || suffix == "regex"):
		r.problem(key, ConfigProblem{Kind: UnknownKey, Meant: stem})
	case (isFilter || stem == "config.properties") && suffix == "blacklist" && r.behaviour != mirror.Kafka39:
		r.problem(key, ConfigProblem{Kind: RemovedKey, Meant: stem + ".exclude"})
	}
}
