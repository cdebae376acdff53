package rules

import "strings"

// reportFaults is the check of a rule whose faults are found while names are derived.
func reportFaults(r *Reporter) {
	for _, fault := range r.Faults {
		if fault.Rule != r.rule.ID {
			continue
		}
		finding := Finding{Subject: fault.Subject, Detail: fault.Detail, Describe: func() Description {
			return Description{Message: fault.Message, Help: fault.Help, Related: fault.Related[:min(len(fault.Related), maxRelated)]}
		}}
		if fault.Milder {
			finding.Severity = Warning
		}
		r.Add(finding)
	}
}

const identityPolicy = "\nreplication.policy.class = org.apache.kafka.connect.mirror.IdentityReplicationPolicy"

func mirrorExample(settings string) string { return "-- mm2.properties --\n" + settings }

// mirrorExampleOn lists a topic on the cluster us.
func mirrorExampleOn(name, settings string) string {
	return "-- .topicvet.yaml --\nversion: 1\nclusters: {us: {paths: [us]}}\n-- us/topics.txt --\n" + name + "\n" +
		mirrorExample("clusters = us, eu\nus->eu.enabled = true"+settings)
}

var mirrorLoop = Rule{
	ID:            "mirror-loop",
	Severity:      Error,
	ComparesFiles: true,
	Summary:       "MirrorMaker copies a topic round and round.",
	Why: "It stops a copy from going back only by finding the target's alias in the name. If an alias holds the " +
		"separator, or flows disagree on aliases or separators, names grow until they pass 249 characters. Under the " +
		"identity policy the same records circulate without end, unless the filters share no topic.",
	Bad:      mirrorExample("clusters = us.east, us.west\nus.east->us.west.enabled = true\nus.west->us.east.enabled = true"),
	Good:     mirrorExample("clusters = east, west\neast->west.enabled = true\nwest->east.enabled = true"),
	CheckAll: reportFaults,
}

var mirrorConfig = Rule{
	ID:            "mirror-config",
	Severity:      Error,
	ComparesFiles: true,
	Summary:       "MirrorMaker refuses a setting, or silently ignores it.",
	Why: "What it refuses is an error, as are connectors of one flow that disagree on the policy or separator. What " +
		"it ignores or misreads is a warning: keys for unlisted aliases, a flow's setting on a cluster, " +
		"topics.blacklist from 4.0, a single backslash in a regex.",
	Bad:      mirrorExample("clusters = us, eu\nus->eu.enabled = true\nus.topics = orders"),
	Good:     mirrorExample("clusters = us, eu\nus->eu.enabled = true\nus->eu.topics = orders"),
	CheckAll: reportFaults,
}

const fanIn = "-- .topicvet.yaml --\nversion: 1\nclusters: {us: {paths: [us]}, eu: {paths: [eu]}}\n" +
	"-- us/topics.txt --\norders\n-- eu/topics.txt --\norders\n-- mm2.properties --\n" +
	"clusters = us, eu, hub\nus->hub.enabled = true\neu->hub.enabled = true"

var mirrorMerge = Rule{
	ID:            "mirror-merge",
	Severity:      Error,
	ComparesFiles: true,
	Summary:       "Two origins are copied into one topic.",
	Why: "Their records are interleaved, and offsets cannot be translated for either. One origin that arrives by two " +
		"ways, and so has each record twice, is a warning.",
	Bad:      fanIn + identityPolicy,
	Good:     fanIn,
	CheckAll: reportFaults,
}

var mirrorUncovered = Rule{
	ID:       "mirror-uncovered",
	Severity: Error,
	Needs:    NeedsFlag,
	Summary:  "A topic has no copy where one is required.",
	Why: "With --require-copy A:B, or require-copy in the config, every topic that people made on A must reach B. " +
		"Any reason counts, your own filters and a name that B refuses included.",
	Bad:      requiring(mirrorExampleOn("orders", "\ntopics = payments")),
	Good:     requiring(mirrorExampleOn("orders", "")),
	CheckAll: reportFaults,
}

func requiring(example string) string {
	return strings.Replace(example, "version: 1\n", "version: 1\nrequire-copy: [\"us:eu\"]\n", 1)
}

var mirrorSkipped = Rule{
	ID:            "mirror-skipped",
	Severity:      Warning,
	ComparesFiles: true,
	Summary:       "MirrorMaker drops a topic, though nobody asked for that.",
	Why: "It decides from the name alone, and logs nothing. A segment that equals the target's alias (from 4.4, the " +
		"source's too) makes the topic look like a copy; some prefixes and endings make it look internal; and the " +
		"default topics.exclude catches others. Real copies, tools' own topics and your own filters are no findings.",
	Bad:      mirrorExampleOn("sales.eu.orders.v1", ""),
	Good:     mirrorExampleOn("sales.apac.orders.v1", ""),
	CheckAll: reportFaults,
}

var mirrorRenamed = Rule{
	ID:            "mirror-renamed",
	Severity:      Warning,
	ComparesFiles: true,
	Summary:       "The identity policy renames a topic after all.",
	Why:           `It puts the source's alias before every name that ends in "heartbeats", so clients miss the topic after a failover.`,
	Bad:           mirrorExampleOn("device-heartbeats", identityPolicy),
	Good:          mirrorExampleOn("device-pings", identityPolicy),
	CheckAll:      reportFaults,
}
