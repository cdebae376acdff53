package rules

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

func strimziTopic(resource, topicName string) string {
	text := "apiVersion: kafka.strimzi.io/v1\nkind: KafkaTopic\nmetadata: {name: " + resource + "}\n"
	if topicName != "" {
		text += "spec: {topicName: " + topicName + "}\n"
	}
	return text
}

var duplicateDeclaration = Rule{
	ID:            "duplicate-declaration",
	Severity:      Error,
	ComparesFiles: true,
	Summary:       "Two resources declare the same topic.",
	What: "Reports two resources for one topic, but only if they are known to share a cluster. That means one cluster in " +
		"the config, or one folder with no sign that their clusters differ. The same Kubernetes resource in two files " +
		"may be two alternatives. That is a warning, unless both files are in one kustomization, chart, environment " +
		"or cluster of the config.",
	Why:  "Each resource overwrites the other's settings, and deleting either one deletes the data.",
	Fix:  "Keep one resource. If they are for different clusters, say so under clusters in .topicvet.yaml.",
	Bad:  "-- a.yaml --\n" + strimziTopic("orders", "") + "-- b.yaml --\n" + strimziTopic("shop-orders", "orders"),
	Want: `error at b.yaml:4:19 on "orders"`,
	Good: "-- dev/a.yaml --\n" + strimziTopic("orders", "") + "-- prod/a.yaml --\n" + strimziTopic("orders", ""),
	CheckAll: func(r *Reporter) {
		ownsTopic := func(n *inventory.Name) bool { return n.Declaration() != nil && !n.Declaration().IfAbsent }
		r.eachRepeat(ownsTopic, func(n, first *inventory.Name) {
			if areAlternatives(n, first) {
				r.reportAlternative(n, first)
				return
			}
			r.Add(Finding{Subject: n.Subject(), Detail: n.Declaration().Resource, Describe: func() Description {
				message := glyph.Quote(n.Text) + " is declared twice"
				if own, other := n.Declaration().Resource, first.Declaration().Resource; own != other && own != "" && other != "" {
					message += fmt.Sprintf(", by %s and by %s", other, own)
				}
				return Description{
					Message: message,
					Help: "Each overwrites the other's settings, and deleting either can delete the data. Keep one. " +
						"If they are for different clusters, say so under clusters in .topicvet.yaml.",
					Related: inventory.Subjects(first),
				}
			}})
		})
	},
}

func (r *Reporter) reportAlternative(n, first *inventory.Name) {
	r.Add(Finding{Subject: n.Subject(), Severity: Warning, Detail: n.Declaration().Resource, Describe: func() Description {
		return Description{
			Message: fmt.Sprintf("the resource that declares %s is also defined in another file", glyph.Quote(n.Text)),
			Help: "If the files are alternatives, this is harmless. " +
				"If both are applied, the later one replaces the settings of the other.",
			Related: inventory.Subjects(first),
		}
	}})
}

// areAlternatives reports whether two names come from one Kubernetes resource, in
// two files that are not known to be deployed together. Samples and overlays are like that.
func areAlternatives(a, b *inventory.Name) bool {
	own, other := a.Declaration(), b.Declaration()
	if own == nil || other == nil || !own.KubernetesName.IsSet() || own.Format != other.Format {
		return false
	}
	inOneNamespace := own.Namespace == other.Namespace || own.Namespace == "" || other.Namespace == ""
	return own.KubernetesName.Text == other.KubernetesName.Text && inOneNamespace && !a.IsDeployedWith(b)
}

// mayConflict reports whether two names can be a pair in a finding.
func mayConflict(a, b *inventory.Name) bool { return a.IsComparedWith(b) && !areAlternatives(a, b) }

var duplicateName = Rule{
	ID:            "duplicate-name",
	Severity:      Note,
	ComparesFiles: true,
	Summary:       "A list contains the same name twice.",
	What: "Reports a name that is listed again in the same folder, or for the same cluster in the config. Otherwise, lists " +
		"in different folders may repeat a name.",
	Why: "Both lines mean one topic, so a second attempt to create it fails with TopicExistsException. Often the line was " +
		"copied and not edited.",
	Fix:  "Remove one line, or change it to the name that you meant.",
	Bad:  "orders\norders",
	Want: `note at topics.txt:2:1 on "orders"`,
	Good: "orders\nrefunds",
	CheckAll: func(r *Reporter) {
		r.eachRepeat(func(n *inventory.Name) bool { return n.Declaration() == nil }, func(n, first *inventory.Name) {
			r.Report(n, func() Description {
				return Description{
					Message: glyph.Quote(n.Text) + " is listed more than once",
					Help:    "Both lines mean one topic. Remove this one, or give it the name that was meant.",
					Related: inventory.Subjects(first),
				}
			})
		})
	},
}

// eachRepeat finds the declarations, among those that count, that repeat an
// earlier one: on a cluster that the user has named, or else in their folder
// with nothing to say that the clusters differ.
func (r *Reporter) eachRepeat(counts func(*inventory.Name) bool, found func(n, first *inventory.Name)) {
	type repeat struct {
		name string
		place
	}
	for _, set := range r.similarSets {
		firsts := map[repeat][]*inventory.Name{}
		for _, n := range r.possibleRepeats(set, func(name string) string { return name }) {
			if n.Role != inventory.Declared || !r.judges(n) || !counts(n) {
				continue
			}
			here := repeat{n.Text, placeOf(n)}
			if i := slices.IndexFunc(firsts[here], func(first *inventory.Name) bool { return areOnSameCluster(n, first) }); i >= 0 {
				found(n, firsts[here][i])
				if areAlternatives(n, firsts[here][i]) {
					firsts[here][i] = n // So a repeat within this file is still an error.
				}
			} else {
				firsts[here] = append(firsts[here], n)
			}
		}
	}
}

// A place is where a name may be declared only once.
type place struct{ folder, cluster string }

func placeOf(n *inventory.Name) place {
	if id := n.File.Cluster.ID; id != "" {
		return place{cluster: id}
	}
	return place{folder: neighbourhood(n.File)}
}

// areOnSameCluster is false if anything suggests two clusters. Namespaces do, as each
// environment's cluster often has the same name.
func areOnSameCluster(a, b *inventory.Name) bool {
	own, other := a.Declaration(), b.Declaration()
	if own != nil && other != nil && a.Span == b.Span && own.Format != other.Format {
		return false // Terraform has read a file that also reads as a manifest.
	}
	if own != nil && other != nil && own.Namespace != other.Namespace && own.Namespace != "" && other.Namespace != "" {
		return a.File.Cluster.ID != ""
	}
	return a.MayShareCluster(b)
}
