package rules

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/wellknown"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/spelling"
	"github.com/topicvet/topicvet/topic"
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
		"the config, or one folder with no sign that their clusters differ.",
	Why:  "Each resource overwrites the other's settings, and deleting either one deletes the data.",
	Fix:  "Keep one resource. If they are for different clusters, say so under clusters in .topicvet.yaml.",
	Bad:  "-- a.yaml --\n" + strimziTopic("orders", "") + "-- b.yaml --\n" + strimziTopic("shop-orders", "orders"),
	Want: `error at b.yaml:4:19 on "orders"`,
	Good: "-- dev/a.yaml --\n" + strimziTopic("orders", "") + "-- prod/a.yaml --\n" + strimziTopic("orders", ""),
	CheckAll: func(r *Reporter) {
		r.eachRepeat(func(n *inventory.Name) bool { return n.Declaration() != nil && !n.Declaration().IfAbsent }, func(n, first *inventory.Name) {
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

var (
	kubernetesSubdomain = lazy.Regexp(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`)
	notInKubernetesName = lazy.Regexp(`[^a-z0-9]{2,}|[^a-z0-9.]`)
)

const maxKubernetesName = 253

var kubernetesName = Rule{
	ID:       "kubernetes-name",
	Severity: Error,
	Summary:  "Kubernetes refuses the resource's name.",
	What: "Reports a topic resource whose metadata.name is not valid. The name may have at most 253 lower-case letters, " +
		"digits, hyphens and dots, with a letter or digit at each end and on each side of a dot.",
	Why: "Kubernetes does not accept the resource, so the topic is never created. Kafka allows more names than Kubernetes " +
		"does.",
	Fix:  "Give the resource a valid name, and put the topic's name in spec.topicName.",
	Bad:  "-- topic.yaml --\n" + strimziTopic("order_lines", ""),
	Want: `error at topic.yaml:3:23 on "_"`,
	Good: "-- topic.yaml --\n" + strimziTopic("order-lines", "order_lines"),
	CheckAll: func(r *Reporter) {
		for n := range r.topics(Requested) {
			d := n.Declaration()
			if d == nil || !d.KubernetesName.IsSet() || inventory.PlaceholderReason(d.KubernetesName.Text) != "" {
				continue
			}
			resource := d.KubernetesName
			if suitsKubernetes(resource.Text) || resource.Span == n.Span && topic.Validate(n.Text) != nil {
				continue
			}
			subject := inventory.TextSubject(resource)
			if resource == n.Value {
				subject = n.Subject()
			}
			r.Add(Finding{Subject: subject, Describe: func() Description { return r.describeKubernetesName(n) }})
		}
	},
}

func suitsKubernetes(name string) bool {
	return len(name) <= maxKubernetesName && kubernetesSubdomain().MatchString(name)
}

func forKubernetes(name string) string {
	mended := strings.Trim(notInKubernetesName().ReplaceAllString(spelling.Lower(cmp.Or(spelling.Legal(name), name), '-'), "-"), ".-")
	return strings.TrimRight(mended[:min(len(mended), maxKubernetesName)], ".-")
}

func (r *Reporter) describeKubernetesName(n *inventory.Name) Description {
	resource := n.Declaration().KubernetesName
	d := Description{
		Message: "Kubernetes refuses the resource name " + glyph.Quote(resource.Text),
		Help:    "It allows up to 253 lower-case letters, digits, hyphens and dots, with a letter or digit at each end of each part.",
		Marks:   marksWhere(resource.Text, func(r rune) bool { return spelling.IsIllegal(r) || r == '_' || 'A' <= r && r <= 'Z' }),
	}
	if d.Suggestion = forKubernetes(resource.Text); resource.Span == n.Span {
		d = r.vetted(n, d)
		d.Help += fmt.Sprintf(" To keep the topic's name, rename the resource and add %s: %s", n.Declaration().NameField, n.Text)
	}
	return d
}

var undeclaredTopic = Rule{
	ID:            "undeclared-topic",
	Severity:      Warning,
	Needs:         NeedsStrict,
	ComparesFiles: true,
	Summary:       "A topic is used but not declared.",
	What: "Reports a used topic that is a likely typo of a declared or existing name. A different number, such as .v2 and " +
		".v3, is not a typo. Topics are often declared elsewhere, so other undeclared topics are reported only with " +
		"--strict.",
	Why:      "If the topic does not exist, a consumer waits forever, and a producer fails or auto-creates it.",
	Fix:      "Correct the name, or declare the topic.",
	Bad:      "-- topics.txt --\nparcel-scans\n-- app.properties --\nspring.kafka.template.default-topic=parcel-scnas",
	Want:     `warning at app.properties:1:37 on "parcel-scnas"`,
	Good:     "-- topics.txt --\nparcel-scans\n-- app.properties --\nspring.kafka.template.default-topic=parcel-scans",
	CheckAll: checkUndeclared,
}

func checkUndeclared(r *Reporter) {
	uses := r.undeclaredUses()
	if len(uses) == 0 {
		return
	}
	index := spelling.NewSlipIndex[string]()
	for i, n := range uses {
		if i == 0 || uses[i-1].Text != n.Text {
			index.Add(n.Text, n.Text)
		}
	}
	meant := map[string][]*inventory.Name{}
	for i := range r.Names {
		if n := &r.Names[i]; n.Kind == inventory.Topic && n.Role <= inventory.Declared && r.traits[i]&isRefused == 0 {
			for used := range index.SlipsFor(n.Text) {
				meant[used] = append(meant[used], n)
			}
		}
	}
	for _, n := range uses {
		i := slices.IndexFunc(meant[n.Text], n.MayShareCluster)
		if i < 0 && !r.Strict {
			continue
		}
		r.reportRenaming(n, func() Description {
			d := Description{
				Message: "nothing declares " + glyph.Quote(n.Text),
				Help:    "If it does not exist, a consumer waits forever, and a producer fails or auto-creates it.",
			}
			if i >= 0 {
				near := meant[n.Text][i]
				d.Message += ", which is similar to " + glyph.Quote(near.Text)
				d.Suggestion, d.Related = near.Text, inventory.Subjects(near)
			}
			return d
		})
	}
}

// undeclaredUses returns, sorted by name, the legal topics in use that nothing makes.
func (s *analysis) undeclaredUses() []*inventory.Name {
	byName := map[string][]*inventory.Name{}
	for n, traits := range s.topics(Requested) {
		if n.Role == inventory.Used && traits&isRefused == 0 && wellknown.Tool(n.Text) == "" {
			byName[n.Text] = append(byName[n.Text], n)
		}
	}
	for i := 0; i < len(s.Names) && len(byName) > 0; i++ {
		if n := &s.Names[i]; n.Kind == inventory.Topic && n.Role != inventory.Used && byName[n.Text] != nil {
			byName[n.Text] = slices.DeleteFunc(byName[n.Text], n.MayShareCluster)
		}
	}
	var uses []*inventory.Name
	for _, mentions := range byName {
		uses = append(uses, mentions...)
	}
	slices.SortStableFunc(uses, func(a, b *inventory.Name) int { return strings.Compare(a.Text, b.Text) })
	return uses
}

var unreadableFile = Rule{
	ID:       "unreadable-file",
	Severity: Warning,
	Summary:  "A file that is clearly about Kafka topics cannot be read.",
	What: "Reports a Kafka file that cannot be parsed. It is an error if you named the file yourself. Broken files that are " +
		"not about Kafka are skipped.",
	Why:  "The names in the file are not checked. The other files are checked as usual.",
	Fix:  "Fix the file, or skip it with --exclude.",
	Bad:  "-- topics.yaml --\ntopicvet: 1\ntopics: [{name: orders}",
	Want: `warning at topics.yaml:1:1 on ""`,
	Good: "-- topics.yaml --\ntopicvet: 1\ntopics: [{name: orders}]",
	CheckAll: func(r *Reporter) {
		for _, broken := range r.Unreadable {
			finding := Finding{Subject: inventory.TextSubject(inventory.Value{Text: broken.At.File.Path, Span: broken.At}), Detail: broken.Reason}
			if broken.Asked {
				finding.Severity = Error
			}
			finding.Describe = func() Description {
				return Description{
					Message:  fmt.Sprintf("%s is not fully checked: %s", path.Base(broken.At.File.Path), broken.Reason),
					Help:     "Fix the file, or skip it with --exclude.",
					Withheld: true,
				}
			}
			r.Add(finding)
		}
	},
}
