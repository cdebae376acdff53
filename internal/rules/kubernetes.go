package rules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/spelling"
	"github.com/topicvet/topicvet/topic"
)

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
			if isKubernetesName(resource.Text) || resource.Span == n.Span && topic.Validate(n.Text) != nil {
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

func isKubernetesName(name string) bool {
	return len(name) <= maxKubernetesName && kubernetesSubdomain().MatchString(name)
}

func toKubernetesName(name string) string {
	fixed := strings.Trim(notInKubernetesName().ReplaceAllString(spelling.Lower(cmp.Or(spelling.Legal(name), name), '-'), "-"), ".-")
	return strings.TrimRight(fixed[:min(len(fixed), maxKubernetesName)], ".-")
}

func (r *Reporter) describeKubernetesName(n *inventory.Name) Description {
	resource := n.Declaration().KubernetesName
	d := Description{
		Message: "Kubernetes refuses the resource name " + glyph.Quote(resource.Text),
		Help:    "It allows up to 253 lower-case letters, digits, hyphens and dots, with a letter or digit at each end of each part.",
		Marks:   marksWhere(resource.Text, func(r rune) bool { return spelling.IsIllegal(r) || r == '_' || 'A' <= r && r <= 'Z' }),
	}
	d.Suggestion = toKubernetesName(resource.Text)
	if resource.Span == n.Span {
		d = r.withValidSuggestion(n, d)
		d.Help += fmt.Sprintf(" To keep the topic's name, rename the resource and add %s: %s", n.Declaration().NameField, n.Text)
	}
	return d
}
