package mirroring

import (
	"cmp"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/pattern"
	"github.com/topicvet/topicvet/internal/text/spelling"
	"github.com/topicvet/topicvet/mirror"
)

// Topology is the clusters and flows of all configs, as one behaviour reads them.
type Topology struct {
	Clusters []*Cluster
	Flows    []*Flow

	own          []ownTopic
	observations []inventory.Observation
	unchecked    []inventory.Unchecked
	// applicationIDs are those of the Kafka Streams applications in sight.
	applicationIDs map[string]bool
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
	// isVersionStated makes behaviour win over the version that a resource states.
	isVersionStated bool
	templates       inventory.Settings
	patterns        map[string]*pattern.Pattern
}

func resolve(inv *inventory.Inventory, behaviour mirror.Behaviour, options Options) *Topology {
	r := &resolver{
		behaviour: behaviour, isVersionStated: options.Version.Stated(),
		templates: options.Templates, patterns: map[string]*pattern.Pattern{},
	}
	for _, settings := range inv.MirrorConfigs {
		first := len(r.Clusters)
		r.dedicated(settings.Effective())
		for _, c := range r.Clusters[first:] {
			c.deployment = deploymentOf(settings[0].Key.File)
		}
	}
	r.connectors(inv)
	r.joinClusters()
	r.compareFlows()
	return &r.Topology
}

// flag reads a boolean as Kafka's ConfigDef does.
func (r *resolver) flag(f *Flow, settings inventory.Settings, key string, fallback bool) bool {
	value := settings.Get(key).Trim()
	switch {
	case !value.IsSet():
	case strings.EqualFold(value.Text, "true"), strings.EqualFold(value.Text, "false"):
		return strings.EqualFold(value.Text, "true")
	case inventory.OpensVariable(value.Text):
		r.leaveUnchecked(f, value, hasPlaceholder)
		return true
	default:
		r.refuse(f, value, ConfigProblem{Kind: NotBoolean, Key: key})
	}
	return fallback
}

const (
	classKey             = "replication.policy.class"
	separatorKey         = "replication.policy.separator"
	internalSeparatorKey = "replication.policy.internal.topic.separator.enabled"
	locationKey          = "offset-syncs.topic.location"
)

func classOf(settings inventory.Settings) string {
	if settings.Text(classKey) == strimziIdentityClass {
		return identityClass
	}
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
	f.behaviour = r.behaviour
	f.Class = classOf(settings)
	f.Separator = separatorOf(settings)
	f.separatorAt = settings.Get(separatorKey)
	if alias := settings.Get("source.cluster.alias"); alias.IsSet() {
		f.sourceAlias = alias.Trim().Text
	}
	if alias := settings.Get("target.cluster.alias"); alias.IsSet() {
		f.targetAlias = alias.Trim().Text
	}
	for _, key := range []string{classKey, separatorKey, "source.cluster.alias", "target.cluster.alias"} {
		if value := settings.Get(key); inventory.OpensVariable(value.Text) {
			r.leaveUnchecked(f, value, hasPlaceholder)
			return
		}
	}
	if spelling.HasIllegal(f.Separator) {
		r.problem(settings.Get(separatorKey), ConfigProblem{Kind: IllegalSeparator})
	}
	class := settings.Get(classKey).Trim()
	if !strings.Contains(f.Class, ".") && !r.templates.Get(f.Class).IsSet() {
		r.refuse(f, class, ConfigProblem{Kind: ClassWithoutPackage, Meant: identityClass})
		return
	}
	f.hasDottedInternalTopics = !r.flag(f, settings, internalSeparatorKey, true)
	naming := mirror.Settings{Behaviour: r.behaviour, Separator: f.Separator, DottedInternalTopics: f.hasDottedInternalTopics}
	policy, err := PolicyFor(f.Class, f.sourceAlias, naming, r.templates)
	f.policy = policy
	if err != nil {
		r.leaveUnchecked(f, class, err.Error())
	}
}

// addSource makes a flow copy what one source connector selects.
func (r *resolver) addSource(f *Flow, settings inventory.Settings) {
	f.topics = append(f.topics, r.topicFilter(f, settings))
	f.SyncsACLs = r.flag(f, settings, "sync.topic.acls.enabled", true) || f.SyncsACLs
	f.copiesHeartbeats = r.behaviour == mirror.Kafka39 || r.flag(f, settings, "heartbeats.replication.enabled", true) || f.copiesHeartbeats
	on, other := f.Source, f.targetAlias
	switch location := settings.Get(locationKey).Trim(); {
	case location.Text == "target":
		on, other = f.Target, f.sourceAlias
	case location.IsSet() && location.Text != "source" && !inventory.OpensVariable(location.Text):
		r.refuse(f, location, ConfigProblem{Kind: NotLocation, Key: locationKey})
	}
	emitsSyncs := r.flag(f, settings, "emit.offset-syncs.enabled", true)
	if emitsSyncs && f.policy != nil {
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
		problem := ConfigProblem{Kind: PoliciesDiffer, Flow: f.Label, OtherFlow: other.Label}
		problem.Value, problem.OtherValue = f.PolicyName(), other.PolicyName()
		if f.Class == other.Class {
			problem.Kind = SeparatorsDiffer
			problem.Value, problem.OtherValue = f.Separator, other.Separator
		}
		if problem.Value != problem.OtherValue {
			r.problem(f.At, problem)
		}
	}
}
