package connectors

import (
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
)

const mirrorFormat = "MirrorMaker 2"

// mirrorProperties reads the config of a dedicated MirrorMaker 2 cluster.
var mirrorProperties = format.Reader{
	Name:     mirrorFormat,
	Plans:    true,
	Keywords: []string{"clusters", ".bootstrap.servers", "->"},
	Properties: func(settings inventory.Settings, in *format.Input) bool {
		aliases := map[string]bool{}
		for _, alias := range settings.Get("clusters").Split(",") {
			aliases[alias.Text] = true
		}
		if !isMirrorConfig(settings, aliases) && (len(aliases) < 2 || !isNamedForMirroring(in.File.Path)) {
			return false
		}
		in.MirrorConfigs = append(in.MirrorConfigs, settings)
		useMirrored(settings.Get("topics"), "", in)
		for _, setting := range settings.Effective() {
			flow, isTopics := strings.CutSuffix(setting.Key.Text, ".topics")
			if source, target, _ := strings.Cut(flow, "->"); isTopics && aliases[source] && aliases[target] {
				useMirrored(setting.Value, source, in)
			}
			for _, store := range stores {
				if alias, ok := strings.CutSuffix(setting.Key.Text, "."+store+".storage.topic"); ok && aliases[alias] {
					use(inventory.Topic, inventory.ReadWrite, setting.Value, onAlias(alias), in)
				}
			}
		}
		return true
	},
}

func isNamedForMirroring(file string) bool {
	name := strings.ToLower(path.Base(file))
	return strings.Contains(name, "mm2") || strings.Contains(name, "mirror") && strings.Contains(name, "maker")
}

// ownKeyStarts begin the keys that only MirrorMaker has.
var ownKeyStarts = []string{"emit.heartbeats.", "emit.checkpoints.", "replication.policy.", "sync.topic.", "sync.group.", "offset-syncs."}

// isMirrorConfig also takes a file that has flows and lacks "clusters", which
// is a fault to report.
func isMirrorConfig(settings inventory.Settings, aliases map[string]bool) bool {
	var hasFlow, hasServers, isPlain bool
	for _, setting := range settings {
		key := setting.Key.Text
		alias, isServers := strings.CutSuffix(key, ".bootstrap.servers")
		isFlow := strings.Contains(key, "->")
		isOwn := slices.ContainsFunc(ownKeyStarts, func(start string) bool { return strings.HasPrefix(key, start) })
		hasFlow, hasServers = hasFlow || isFlow, hasServers || isServers
		isPlain = isPlain || isServers && aliases[alias] || isOwn && len(aliases) > 0 || isFlow && strings.HasSuffix(key, ".enabled")
	}
	return settings.Text(classKey) == "" && (isPlain || hasFlow && (hasServers || len(aliases) > 0))
}

// useMirrored records the entries of a list of regexes that spell one name. A
// plain dot counts as a dot, which is what its writer means.
func useMirrored(list inventory.Value, sourceAlias string, in *format.Input) {
	facts, unescape := onAlias(sourceAlias), strings.NewReplacer(`\.`, ".", "[.]", ".", `\-`, "-")
	for _, entry := range splitOutsideBrackets(list, ",|") {
		name := unescape.Replace(entry.Text)
		if !skipUnresolvedPattern(entry, in) && !strings.ContainsAny(name, `\^$|?*+()[]{}`) && strings.Trim(name, ".") != "" {
			use(inventory.Topic, inventory.Read, entry.WithText(name), facts, in)
		}
	}
}

func onAlias(alias string) *inventory.Facts {
	if alias == "" || inventory.PlaceholderReason(alias) != "" {
		return &inventory.Facts{Remote: true}
	}
	return &inventory.Facts{Cluster: inventory.Cluster{Scheme: inventory.MirrorScheme, ID: alias}, Remote: true}
}
