package rules

import (
	"fmt"
	"strings"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

const identityPolicy = "\nreplication.policy.class = org.apache.kafka.connect.mirror.IdentityReplicationPolicy"

func mirrorExample(settings string) string { return "-- mm2.properties --\n" + settings }

// mirrorExampleOn lists a topic on the cluster us.
func mirrorExampleOn(name, settings string) string {
	return "-- .topicvet.yaml --\nversion: 1\nclusters: {us: {paths: [us]}}\n-- us/topics.txt --\n" + name + "\n" +
		mirrorExample("clusters = us, eu\nus->eu.enabled = true"+settings)
}

const fanIn = "-- .topicvet.yaml --\nversion: 1\nclusters: {us: {paths: [us]}, eu: {paths: [eu]}}\n" +
	"-- us/topics.txt --\norders\n-- eu/topics.txt --\norders\n-- mm2.properties --\n" +
	"clusters = us, eu, hub\nus->hub.enabled = true\neu->hub.enabled = true"

var mirrorMerge = Rule{
	ID:            "mirror-merge",
	Remedy:        Workaround,
	Severity:      Error,
	ComparesFiles: true,
	Summary:       "Two source topics are copied into one topic.",
	What: "Reports an error if topics from two origins get the same name on one cluster. Reports a warning if one topic " +
		"arrives by two routes.",
	Why: "Records from two origins are mixed, and offsets cannot be translated for either. A topic that arrives by two " +
		"routes has each record twice.",
	Fix:      "Use a replication policy that adds the source's alias, or exclude the topic from one of the flows.",
	Bad:      fanIn + identityPolicy,
	Want:     `error at eu/topics.txt:1:1 on "orders"`,
	Good:     fanIn,
	CheckAll: func(r *Reporter) { reportObserved(r, checkMerge) },
}

func checkMerge(merged inventory.Subject, merge mirroring.Merge) Finding {
	first, second := merge.First, merge.Second
	if first.Origin == second.Origin {
		return Finding{Severity: Warning, Detail: merge.On.Alias, Describe: func() Description {
			return Description{
				Message: fmt.Sprintf("%s on %s gets each record twice, from the flows %s and %s",
					glyph.Quote(merged.Text), merge.On.Alias, first.Flow.Label, second.Flow.Label),
				Help: "Exclude the topic from one of the two flows.",
			}
		}}
	}
	return Finding{Detail: merge.On.Alias, Describe: func() Description {
		return Description{
			Message: fmt.Sprintf("%s on %s is written from both %s and %s",
				glyph.Quote(merged.Text), merge.On.Alias, first.Origin.On.Alias, second.Origin.On.Alias),
			Help: "The records of two topics are mixed, so consumer offsets cannot be translated. " +
				"Use a policy that gives the copies different names, or exclude one of the topics.",
			Related: inventory.Subjects(first.Origin.Listed),
		}
	}}
}

var mirrorUncovered = Rule{
	ID:       "mirror-uncovered",
	Remedy:   Workaround,
	Severity: Error,
	Needs:    NeedsFlag,
	Summary:  "A topic has no copy where one is required.",
	What: "With --require-copy A:B, or require-copy in the config, reports each topic that people created on A and that " +
		"does not reach B. Every reason counts, including your own filters and a name that B refuses. A name that " +
		"ends in -changelog or -repartition counts too, unless it has a generated part or starts with a known Streams application id.",
	Why:      "The topic is missing on B after a failover.",
	Fix:      "Change the flows, the filters or the name so that the topic is copied.",
	Bad:      requiring(mirrorExampleOn("orders", "\ntopics = payments")),
	Want:     `error at us/topics.txt:1:1 on "orders"`,
	Good:     requiring(mirrorExampleOn("orders", "")),
	CheckAll: func(r *Reporter) { reportObserved(r, checkUncovered) },
}

func checkUncovered(original inventory.Subject, uncovered mirroring.Uncovered) Finding {
	return Finding{Detail: uncovered.Source + ":" + uncovered.Target, Describe: func() Description {
		has := "has no copy"
		if uncovered.Uncertain {
			has = "cannot be shown to have a copy"
		}
		return Description{
			Message: fmt.Sprintf("%s %s on %s: %s", glyph.Quote(original.Text), has, uncovered.Target, whyUncovered(original, uncovered)),
			Help:    "After a failover to " + uncovered.Target + ", the data of this topic may be missing.",
		}
	}}
}

func whyUncovered(original inventory.Subject, uncovered mirroring.Uncovered) string {
	switch failed := uncovered.Failed; {
	case failed != nil && failed.Refused:
		return "the broker there refuses the name " + glyph.Quote(failed.Name)
	case failed != nil:
		return "MirrorMaker would create " + glyph.Quote(failed.Name) + ", but the cluster does not have it"
	case uncovered.Skip != nil:
		return whySkipped(original, *uncovered.Skip)
	}
	return "no enabled flow copies it there"
}

func requiring(example string) string {
	return strings.Replace(example, "version: 1\n", "version: 1\nrequire-copy: [\"us:eu\"]\n", 1)
}

var mirrorSkipped = Rule{
	ID:            "mirror-skipped",
	Remedy:        Workaround,
	Severity:      Warning,
	ComparesFiles: true,
	Summary:       "MirrorMaker skips a topic that you did not exclude.",
	What: "Reports a topic that is not copied because of its name. Real copies, tools' own topics and topics that your own " +
		"filters exclude are not reported.",
	Why: "MirrorMaker decides from the name alone, and logs nothing. A segment that equals the target's alias (from 4.4, " +
		"also the source's) makes the topic look like a copy. Some prefixes and endings make it look internal, and the " +
		"default topics.exclude matches others.",
	Fix:      "Choose another topic name, or change the alias, separator or exclusion that causes the skip.",
	Bad:      mirrorExampleOn("sales.eu.orders.v1", ""),
	Want:     `warning at us/topics.txt:1:1 on "sales.eu.orders.v1"`,
	Good:     mirrorExampleOn("sales.apac.orders.v1", ""),
	CheckAll: func(r *Reporter) { reportObserved(r, checkSkip) },
}

var helpForSkip = map[mirroring.Verdict]string{
	mirroring.Cycle: "MirrorMaker cannot tell a part of a name from a cluster alias. " +
		"Change the alias or the separator, or rename the topic.",
	mirroring.Internal:          "No filter makes MirrorMaker copy a name that looks internal. Rename the topic.",
	mirroring.ExcludedByDefault: "Set topics.exclude yourself. Your list replaces the default one.",
}

func checkSkip(original inventory.Subject, skip mirroring.Skip) Finding {
	return Finding{Detail: skip.Flow.Label, Describe: func() Description {
		help := helpForSkip[skip.Verdict]
		if version := skip.CopiedFrom(); version.Stated() {
			help = fmt.Sprintf("MirrorMaker copies it from Kafka %s on. Before that, no filter helps. Upgrade, or rename the topic.",
				version)
		}
		return Description{
			Message: fmt.Sprintf("%s never reaches %s: %s", glyph.Quote(original.Text), skip.Flow.Target.Alias, whySkipped(original, skip)),
			Help:    help,
		}
	}}
}

func whySkipped(original inventory.Subject, skip mirroring.Skip) string {
	if skip.Verdict == mirroring.Undecided {
		return fmt.Sprintf("the flow %s is unchecked, because %s", skip.Flow.Title(), skip.Flow.WhyUndecided())
	}
	skipped := "it"
	if skip.Name != original.Text {
		skipped = "its copy " + glyph.Quote(skip.Name)
	}
	return fmt.Sprintf("the flow %s skips %s, because %s", skip.Flow.Title(), skipped, skip.Flow.Reason(skip.Name, skip.Verdict))
}

var mirrorRenamed = Rule{
	ID:            "mirror-renamed",
	Remedy:        Workaround,
	Severity:      Warning,
	ComparesFiles: true,
	Summary:       "The identity policy renames a topic.",
	What:          `Reports a topic whose name ends in "heartbeats" and that is copied with the identity policy.`,
	Why:           "The policy puts the source's alias before every such name, so clients do not find the topic after a failover.",
	Fix:           `Choose a name that does not end in "heartbeats".`,
	Bad:           mirrorExampleOn("device-heartbeats", identityPolicy),
	Want:          `warning at us/topics.txt:1:1 on "device-heartbeats"`,
	Good:          mirrorExampleOn("device-pings", identityPolicy),
	CheckAll:      func(r *Reporter) { reportObserved(r, checkMirrorRename) },
}

func checkMirrorRename(original inventory.Subject, rename mirroring.Rename) Finding {
	return Finding{Detail: rename.Flow.Label, Describe: func() Description {
		return Description{
			Message: fmt.Sprintf("%s becomes %s on %s, although the policy keeps other names",
				glyph.Quote(original.Text), glyph.Quote(rename.To), rename.Flow.Target.Alias),
			Help: `The policy adds the source's alias to every name that ends in "heartbeats". ` +
				"After a failover, the clients of this topic look for the wrong name.",
		}
	}}
}
