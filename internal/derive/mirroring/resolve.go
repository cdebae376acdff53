package mirroring

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/pattern"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/mirror"
	"github.com/topicvet/topicvet/topic"
)

// Topology is the clusters and flows of all configs, as one behaviour reads them.
type Topology struct {
	Clusters []*Cluster
	Flows    []*Flow

	own       []ownTopic
	faults    []inventory.Fault
	unchecked []inventory.Unchecked
}

// An ownTopic is one that MirrorMaker makes for itself.
type ownTopic struct {
	inventory.Value
	on   *Cluster
	flow *Flow
}

// A resolver turns configs into a Topology.
type resolver struct {
	Topology
	behaviour mirror.Behaviour
	templates inventory.Settings
	patterns  map[string]*pattern.Pattern
}

func resolve(inv *inventory.Inventory, behaviour mirror.Behaviour, templates inventory.Settings) *Topology {
	r := &resolver{behaviour: behaviour, templates: templates, patterns: map[string]*pattern.Pattern{}}
	for _, settings := range inv.MirrorConfigs {
		r.dedicated(settings.Effective())
	}
	r.connectors(inv.Connectors)
	r.joinClusters()
	r.compareFlows()
	return &r.Topology
}

const configRule = "mirror-config"

// ignored records what MirrorMaker silently takes otherwise than it was meant.
func (r *resolver) ignored(at inventory.Value, message, help string) {
	r.faults = append(r.faults, inventory.Fault{Rule: configRule, Milder: true, Subject: inventory.TextSubject(at), Message: message, Help: help})
}

// refused records what stops a flow from running.
func (r *resolver) refused(f *Flow, at inventory.Value, message, help string) {
	f.Unknown = cmp.Or(f.Unknown, "MirrorMaker refuses its config")
	r.wrong(at, message, help)
}

func (r *resolver) wrong(at inventory.Value, message, help string) {
	r.faults = append(r.faults, inventory.Fault{Rule: configRule, Subject: inventory.TextSubject(at), Message: message, Help: help})
}

func (r *resolver) unknown(f *Flow, at inventory.Value, reason string) {
	f.Unknown = cmp.Or(f.Unknown, reason)
	r.unchecked = append(r.unchecked, inventory.Unchecked{Value: at, Reason: reason})
}

// flag reads a boolean as Kafka's ConfigDef does.
func (r *resolver) flag(f *Flow, settings inventory.Settings, key string, fallback bool) bool {
	switch value := settings.Get(key).Trim(); {
	case !value.IsSet():
	case strings.EqualFold(value.Text, "true"), strings.EqualFold(value.Text, "false"):
		return strings.EqualFold(value.Text, "true")
	case inventory.OpensVariable(value.Text):
		r.unknown(f, value, "it holds a placeholder with no known value")
		return true
	default:
		r.refused(f, value, fmt.Sprintf("MirrorMaker refuses %s for %s", glyph.Quote(value.Text), key), "Write true or false.")
	}
	return fallback
}

const (
	classKey     = "replication.policy.class"
	separatorKey = "replication.policy.separator"
)

func classOf(settings inventory.Settings) string {
	return cmp.Or(settings.Text(classKey), defaultClass)
}

// separatorOf does not trim, as MirrorMaker does not.
func separatorOf(settings inventory.Settings) string {
	if separator := settings.Get(separatorKey); separator.IsSet() {
		return separator.Text
	}
	return "."
}

// configure gives a flow its aliases and its policy.
func (r *resolver) configure(f *Flow, settings inventory.Settings) {
	f.behaviour, f.Class, f.Separator = r.behaviour, classOf(settings), separatorOf(settings)
	if alias := settings.Get("source.cluster.alias"); alias.IsSet() {
		f.sourceAlias = alias.Trim().Text
	}
	if alias := settings.Get("target.cluster.alias"); alias.IsSet() {
		f.targetAlias = alias.Trim().Text
	}
	for _, key := range []string{classKey, separatorKey, "source.cluster.alias", "target.cluster.alias"} {
		if value := settings.Get(key); inventory.OpensVariable(value.Text) {
			r.unknown(f, value, "it holds a placeholder with no known value")
			return
		}
	}
	r.checkSeparator(settings.Get(separatorKey))
	class := settings.Get(classKey).Trim()
	if !strings.Contains(f.Class, ".") && !r.templates.Get(f.Class).IsSet() {
		r.refused(f, class, "MirrorMaker cannot load the class "+glyph.Quote(f.Class), "Write it with its package, as in "+identityClass+".")
		return
	}
	dotted := !r.flag(f, settings, "replication.policy.internal.topic.separator.enabled", true)
	policy, err := PolicyFor(f.Class, f.sourceAlias, mirror.Settings{Behaviour: r.behaviour, Separator: f.Separator, DottedInternalTopics: dotted}, r.templates)
	if f.policy = policy; err != nil {
		r.unknown(f, class, err.Error())
	}
}

func (r *resolver) checkSeparator(separator inventory.Value) {
	if !strings.ContainsFunc(separator.Text, func(c rune) bool { return !topic.IsLegalRune(c) }) {
		return
	}
	help := `A name holds only ASCII letters, digits, ".", "_" and "-".`
	if separator.Trim().Text != separator.Text {
		help = "The separator is not trimmed. Remove the space after it."
	}
	r.wrong(separator, fmt.Sprintf("the separator %s makes every name that holds it illegal", glyph.Quote(separator.Text)), help)
}

// addSource makes a flow copy what one source connector selects.
func (r *resolver) addSource(f *Flow, settings inventory.Settings) {
	f.topics = append(f.topics, r.topicFilter(f, settings))
	f.SyncsACLs = r.flag(f, settings, "sync.topic.acls.enabled", true) || f.SyncsACLs
	f.copiesHeartbeats = r.behaviour == mirror.Kafka39 || r.flag(f, settings, "heartbeats.replication.enabled", true) || f.copiesHeartbeats
	on, other := f.Source, f.targetAlias
	switch location := settings.Get("offset-syncs.topic.location").Trim(); {
	case location.Text == "target":
		on, other = f.Target, f.sourceAlias
	case location.IsSet() && location.Text != "source" && !inventory.OpensVariable(location.Text):
		r.refused(f, location, "MirrorMaker refuses "+glyph.Quote(location.Text)+" for offset-syncs.topic.location", "Write source or target.")
	}
	if r.flag(f, settings, "emit.offset-syncs.enabled", true) && f.policy != nil {
		r.addOwn(f, on, f.policy.OffsetSyncsTopic(other))
	}
}

func (r *resolver) addCheckpoints(f *Flow, settings inventory.Settings) {
	f.groups = r.groupFilter(settings)
	f.Checkpoints = r.flag(f, settings, "emit.checkpoints.enabled", true)
	f.SyncsOffsets = r.flag(f, settings, "sync.group.offsets.enabled", false) && f.Checkpoints
	if f.policy != nil {
		r.addOwn(f, f.Target, f.policy.CheckpointsTopic(f.sourceAlias))
	}
}

func (r *resolver) addHeartbeats(f *Flow) {
	if f.policy != nil {
		r.addOwn(f, f.Target, f.policy.HeartbeatsTopic())
	}
}

func (r *resolver) addOwn(f *Flow, on *Cluster, name string) {
	r.own = append(r.own, ownTopic{f.At.WithText(name), on, f})
}

// compareFlows reports flows that meet at a cluster and name topics differently.
func (r *resolver) compareFlows() {
	first := map[*Cluster]*Flow{}
	for _, f := range r.Flows {
		if !f.runs() {
			continue
		}
		other := cmp.Or(first[f.Source], first[f.Target], f)
		first[f.Source], first[f.Target] = other, other
		what, own, others := "policy", f.PolicyName(), other.PolicyName()
		if f.Class == other.Class {
			what, own, others = "separator", glyph.Quote(f.Separator), glyph.Quote(other.Separator)
		}
		if own != others {
			r.ignored(f.At, fmt.Sprintf("the flow %s has the %s %s, and %s has %s", f.Label, what, own, other.Label, others),
				"Neither recognises the other's copies, so loop detection and offset translation can fail.")
		}
	}
}
