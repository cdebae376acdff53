package audit

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/rules"
)

// Options are the choices of one audit.
type Options struct {
	Engine engine.Options
	// Cluster is the cluster as the config names it, or zero if that is unknown.
	Cluster inventory.Cluster
	// Scope selects the declarations that the cluster is compared with.
	Scope plan.Scope
	// Aliases and Separator add to what is known of how copies are named.
	Aliases   []string
	Separator string
}

// Report is what an audit found.
type Report struct {
	*engine.Result
	Snapshot *Snapshot
	Topics   []Topic
	// Aliases are those by which copies were recognised.
	Aliases []string
	// Unseen are the declared topics that are missing, or that an ACL hides.
	Unseen []string
	// Judged counts the names that a convention covers, and Following those that
	// follow it, whatever the baseline hides.
	Judged, Following int

	listing *inventory.File
	copies  map[*inventory.File]*inventory.File
}

// Run audits a cluster. inv is what engine.Load makes of the user's files and
// the snapshot's Input.
func Run(inv *inventory.Inventory, s *Snapshot, o Options) *Report {
	expected := expectationsOf(inv, s, o)
	r := &Report{Snapshot: s, Aliases: expected.aliases.sorted(), copies: map[*inventory.File]*inventory.File{}}
	live := r.inventory(expected, o.Cluster)
	r.adoptObservations(inv.Observations, live)
	r.addBrokerSettings(live)
	r.noteDenials(live)
	live.Notices = inv.Notices

	options := o.Engine
	options.Config = r.covering(options.Config)
	options.Baseline = r.withoutOtherClusters(options.Baseline)
	options.ScopeOf = r.scopeOf
	options.Live = r.liveCluster(r.drift(inv, live, o.Scope))
	r.Result = engine.Judge(live, options)

	unseen := maps.Clone(expected.declared)
	conventions := map[*inventory.File][]*convention.Convention{}
	for _, file := range live.Files {
		conventions[file] = options.Config.ConventionsFor(file.Path)
	}
	for i := range r.Topics {
		t := &r.Topics[i]
		delete(unseen, t.Name)
		if own := conventions[t.name.File]; t.chosen() && len(own) > 0 {
			r.Judged++
			if convention.AnyMatches(own, t.Name) {
				r.Following++
			}
		}
	}
	r.Unseen = slices.Sorted(maps.Keys(unseen))
	return r
}

// scopeOf judges every live name, and for style only those that people chose.
func (r *Report) scopeOf(n *inventory.Name) rules.Scope {
	if n.Kind != inventory.Topic {
		return rules.Chosen
	}
	if t := r.topic(n.Text); t != nil && t.Class != Declared && t.Class != Undeclared {
		return rules.Created
	}
	return rules.Chosen
}

// inventory classifies the topics. A declared topic is placed where it is
// declared, so that its file's conventions, comments and ignores apply.
func (r *Report) inventory(expected *expectations, on inventory.Cluster) *inventory.Inventory {
	live := r.Snapshot.Input(on).Known
	r.listing = live.Files[0]
	r.listing.Cluster = on
	index := make(map[string]int, len(r.Snapshot.Topics))
	for i, topic := range r.Snapshot.Topics {
		t, n := Topic{Topic: topic}, &live.Names[i]
		t.Class, t.Origin = expected.classify(topic)
		if t.Class == Declared {
			n.Span = expected.declared[topic.Name].Span
			n.File = r.copyOf(n.File, live)
		}
		n.Facts = &inventory.Facts{Declaration: replicationOf(topic.Replicas, topic.Effective, n.Value)}
		r.Topics = append(r.Topics, t)
		index[topic.Name] = i
	}
	for i := len(r.Topics); i < len(live.Names); i++ {
		if id := &live.Names[i]; expected.applications[id.Text] {
			id.Flags |= inventory.ApplicationID
		}
	}
	live.Sort()
	for i := range live.Names {
		if n := &live.Names[i]; n.Kind == inventory.Topic {
			r.Topics[index[n.Text]].name = n
		}
	}
	return live
}

// replicationOf leaves out the other settings, which the broker has accepted.
func replicationOf(replicas int, effective map[string]string, at inventory.Value) *inventory.Declaration {
	d := &inventory.Declaration{Replicas: at.WithText(strconv.Itoa(replicas))}
	if minimum, known := effective[minInSyncKey]; known {
		d.Settings = inventory.Settings{{Key: at.WithText(minInSyncKey), Value: at.WithText(minimum)}}
	}
	return d
}

// topic returns the live topic of a name, or nil.
func (r *Report) topic(name string) *Topic {
	i, found := slices.BinarySearchFunc(r.Topics, name, func(t Topic, name string) int { return strings.Compare(t.Name, name) })
	if !found {
		return nil
	}
	return &r.Topics[i]
}

// adoptObservations takes over what the mirror rules found wrong with live topics.
func (r *Report) adoptObservations(observations []inventory.Observation, live *inventory.Inventory) {
	for _, observation := range observations {
		if t := r.topic(observation.Subject.Text); t != nil && observation.Subject.File.Path == r.listing.Path {
			observation.Subject = t.name.Subject()
			live.Observations = append(live.Observations, observation)
		}
	}
}

// covering holds an undeclared topic, which has no path, to any of the conventions.
func (r *Report) covering(settings *config.Config) *config.Config {
	changed := *settings
	changed.Conventions = slices.Clone(settings.Conventions)
	for i := range changed.Conventions {
		if scoped := &changed.Conventions[i]; len(scoped.Paths) > 0 {
			scoped.Paths = append(slices.Clip(scoped.Paths), r.listing.Path)
		}
	}
	return &changed
}

// Count returns how many topics are of a class.
func (r *Report) Count(class Class) (count int) {
	for i := range r.Topics {
		if r.Topics[i].Class == class {
			count++
		}
	}
	return count
}

// ChosenNames returns the names of the topics that people have named.
func (r *Report) ChosenNames() (names []string) {
	for i := range r.Topics {
		if r.Topics[i].chosen() {
			names = append(names, r.Topics[i].Name)
		}
	}
	return names
}
