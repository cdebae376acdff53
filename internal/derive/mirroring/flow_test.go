package mirroring_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
)

const identity = "org.apache.kafka.connect.mirror.IdentityReplicationPolicy"

func planOf(t interface{ Fatal(...any) }, properties, version string, topics map[string][]string) *engine.MirrorPlan {
	inputs := []read.Input{{Path: "mm2.properties", Content: strings.NewReader(properties)}}
	for alias, names := range topics {
		inputs = append(inputs, engine.TopicsOf(alias, read.Input{Path: alias + ".txt", Names: names}))
	}
	stated, err := release.Parse(version)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := engine.Mirror(inputs, engine.MirrorRequest{}, engine.Options{Config: &config.Config{}, KafkaVersion: stated})
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func TestFindings(t *testing.T) {
	const (
		oneWay  = "clusters = a, b\na->b.enabled = true\n"
		twoWay  = oneWay + "b->a.enabled = true\n"
		keeping = "replication.policy.class = " + identity + "\n"
		three   = "clusters = a, b, c\na->b.enabled = true\nb->c.enabled = true\n"
	)
	type on = map[string][]string
	for _, c := range []struct {
		title, config, version string
		topics                 on
		want                   string
	}{
		{"real copies", twoWay, "", on{"a": {"x", "b.y", "b.heartbeats"}, "b": {"y", "a.x"}}, ""},
		{"a copy from a cluster that is not listed", twoWay, "", on{"a": {"b.y"}}, ""},
		{"a name that only looks like a copy", twoWay, "", on{"a": {"b.y"}, "b": {"z"}}, "warning mirror-skipped"},
		{"tools' own topics", oneWay, "", on{"a": {"__consumer_offsets", "mm2-status.x.internal", "x.checkpoints.internal"}}, ""},
		{"the user's own filter", oneWay + "topics.exclude = x.*", "", on{"a": {"x.b.y", "x.replica"}}, ""},
		{"the default filter", oneWay, "", on{"a": {"x.replica"}}, "warning mirror-skipped"},
		{"the source's alias up to 4.3", oneWay, "4.3", on{"a": {"x.a.y"}}, ""},
		{"the source's alias from 4.4", oneWay, "4.4", on{"a": {"x.a.y"}}, "warning mirror-skipped"},
		{"one alias that contains the separator", "clusters = us.east, eu\nus.east->eu.enabled = true\neu->us.east.enabled = true",
			"4.4", nil, "warning mirror-config"},
		{"a file with no flow's own key", "clusters = us.east, us.west\nenabled = true", "", nil, "error mirror-loop"},
		{"a ring", three + "c->a.enabled = true", "", on{"a": {"x"}}, ""},
		{"a ring that keeps names", three + "c->a.enabled = true\n" + keeping, "", nil, "error mirror-loop"},
		{"a ring that a filter cuts", three + "c->a.enabled = true\nc->a.topics = c.*\na->b.topics.exclude = c.*\n" + keeping, "", nil, ""},
		{"a chain that keeps names", three + keeping, "", on{"a": {"x"}, "b": {"x"}, "c": {"x"}}, ""},
		{"two ways to one topic", three + "a->c.enabled = true\n" + keeping, "", on{"a": {"x"}}, "warning mirror-merge"},
		{"an empty separator", "clusters = us, eu\nus->eu.enabled = true\neu->us.enabled = true\nreplication.policy.separator =", "", nil, "error mirror-loop"},
		{"a copy that is too long", oneWay, "", on{"a": {strings.Repeat("x", 248)}}, "error too-long"},
		{"copies that collide", "clusters = a.x, a_x, c\na.x->c.enabled = true\na_x->c.enabled = true\nemit.heartbeats.enabled = false", "", nil, "error metric-collision"},
		{"an unknown alias", oneWay + "a->B.topics = x", "", nil, "warning mirror-config"},
		{"a flow's key on a cluster", oneWay + "a.topics = x", "", nil, "warning mirror-config"},
		{"a blacklist on 3.9", oneWay + "topics.blacklist = x", "3.9", nil, ""},
		{"a blacklist from 4.0", oneWay + "topics.blacklist = x", "4.0", nil, "warning mirror-config"},
		{"one backslash", oneWay + `topics = x\..*`, "", nil, "warning mirror-config"},
		{"two backslashes", oneWay + `topics = x\\..*`, "", nil, ""},
		{"a comma in a quantifier", oneWay + "topics = x{1,2}", "", nil, "error mirror-config"},
		{"a short class name", oneWay + "replication.policy.class = IdentityReplicationPolicy", "", nil, "error mirror-config"},
		{"flows that differ", three + "b->c.replication.policy.separator = -", "", nil, "warning mirror-config"},
	} {
		t.Run(c.title, func(t *testing.T) {
			var got []string
			for _, finding := range planOf(t, c.config, c.version, c.topics).Findings {
				got = append(got, fmt.Sprint(finding.Severity, " ", finding.Rule.ID))
			}
			if got := strings.Join(slices.Compact(got), ", "); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAnIllegalNameInAListingIsUnchecked(t *testing.T) {
	plan := planOf(t, "clusters = a, b\na->b.enabled = true\n", "", map[string][]string{"a": {"orders", "Error: timed out"}})
	if unchecked := plan.Inventory.Unchecked; len(unchecked) != 1 || unchecked[0].Text != "Error: timed out" {
		t.Errorf("unchecked: %v", unchecked)
	}
}
