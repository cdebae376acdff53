package rules

import (
	"fmt"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

var mirrorConfig = Rule{
	ID:            "mirror-config",
	Remedy:        Workaround,
	Severity:      Error,
	ComparesFiles: true,
	Summary:       "MirrorMaker refuses a setting, or silently ignores it.",
	What: "Reports an error for a setting that MirrorMaker refuses, and for connectors of one flow that disagree on the " +
		"policy or separator. Reports a warning for a setting that it ignores or misreads: a key for an unlisted alias, a " +
		"flow's setting on a cluster, topics.blacklist from 4.0, or a single backslash in a regex. It also warns " +
		"when an upgrade leaves the old checkpoints topic behind.",
	Why:  "A refused setting stops replication. With an ignored setting, MirrorMaker runs but may not copy what you expect.",
	Fix:  "Correct the setting as the finding describes.",
	Bad:  mirrorExample("clusters = us, eu\nus->eu.enabled = true\nus.topics = orders"),
	Want: `warning at mm2.properties:3:1 on "us.topics"`,
	Good: mirrorExample("clusters = us, eu\nus->eu.enabled = true\nus->eu.topics = orders"),
	CheckAll: func(r *Reporter) {
		reportObserved(r, checkConfigProblem)
		reportObserved(r, checkReturn)
	},
}

func checkReturn(_ inventory.Subject, returned mirroring.Return) Finding {
	return Finding{Severity: Warning, Describe: func() Description {
		return Description{
			Message: fmt.Sprintf("topics come back to their own cluster %s as copies, such as %s",
				returned.First.Source.Alias, glyph.Quote(returned.Copy)),
			Help:    "A consumer of a topic and its copies then reads each record twice. " + explainMismatch(returned.Mismatch),
			Related: []inventory.Subject{inventory.TextSubject(returned.First.At)},
		}
	}}
}

func checkConfigProblem(at inventory.Subject, problem mirroring.ConfigProblem) Finding {
	severity := Error
	description, isError := describeConfigError(*at.Value, problem)
	if !isError {
		severity = Warning
		description = describeConfigWarning(*at.Value, problem)
	}
	return Finding{Severity: severity, Describe: func() Description { return description }}
}

var commaInQuantifier = lazy.Regexp(`\{\d*,\d*\}`)

// describeConfigError words the problems that stop MirrorMaker or break a failover.
func describeConfigError(at inventory.Value, p mirroring.ConfigProblem) (d Description, isError bool) {
	written := glyph.Quote(at.Text)
	switch p.Kind {
	case mirroring.NoClusters:
		d.Message = "MirrorMaker refuses a file without the setting clusters"
		d.Help = "List the aliases, as in: clusters = primary, backup"
	case mirroring.MarkHidesClusters:
		d = byteOrderMark
	case mirroring.NoSourceAlias:
		d.Message = "Connect refuses a MirrorMaker connector without source.cluster.alias"
		d.Help = "Add source.cluster.alias. Unlike target.cluster.alias, it has no default."
	case mirroring.NotBoolean:
		d.Message = fmt.Sprintf("MirrorMaker refuses the value %s for %s", written, p.Key)
		d.Help = "Write true or false."
	case mirroring.NotLocation:
		d.Message = fmt.Sprintf("MirrorMaker refuses the value %s for %s", written, p.Key)
		d.Help = "Write source or target."
	case mirroring.ClassWithoutPackage:
		d.Message = "MirrorMaker cannot load the class " + written
		d.Help = "Write the class with its package, as in " + p.Meant + "."
	case mirroring.IllegalSeparator:
		d.Message = fmt.Sprintf("the separator %s is not allowed in a topic name", written)
		d.Help = `A topic name may contain only ASCII letters, digits, ".", "_" and "-".`
		if at.Trim().Text != at.Text {
			d.Help = "MirrorMaker does not trim the separator. Remove the space after it."
		}
	case mirroring.InvalidRegex:
		d.Message = fmt.Sprintf("MirrorMaker refuses %s, because it is not a valid regex: %s", p.Key, p.Syntax)
		d.Help = "Each entry is a Java regex that must match the whole name."
		if commaInQuantifier().MatchString(at.Text) {
			d.Help = "MirrorMaker splits the list at every comma, even inside {1,2}. Write the repetition without a comma, " +
				"as in [0-9][0-9]?."
		}
	case mirroring.ConnectorsDisagree:
		d.Message = fmt.Sprintf("the connectors of %s disagree on %s: %s here, and %s at %s",
			p.Flow, p.Key, glyph.Quote(p.Value), glyph.Quote(p.OtherValue), p.OtherPlace.Where())
		d.Help = "The connectors then use different names for the copies or for MirrorMaker's own topics, " +
			"so consumers lose their position in a failover. " +
			"Give all of the connectors the same value."
	default:
		return d, false
	}
	return d, true
}

var byteOrderMark = Description{
	Message: "a byte-order mark is part of the first key, so MirrorMaker does not recognise the key",
	Help:    "Save the file without the mark, or start it with a comment.",
}

// describeConfigWarning words the settings that MirrorMaker silently ignores or misreads.
func describeConfigWarning(at inventory.Value, p mirroring.ConfigProblem) (d Description) {
	written := glyph.Quote(at.Text)
	ignores := "MirrorMaker ignores " + written + ": "
	const flowsDiffer = "The flows do not recognise each other's copies, so loop detection and offset translation can fail."
	switch p.Kind {
	case mirroring.MarkHidesKey:
		d = byteOrderMark
	case mirroring.FlagAffectsLater:
		d.Message = fmt.Sprintf("the flag in %s also applies to the later entries of %s", written, p.Key)
		d.Help = "MirrorMaker joins the entries into one regex. Limit the flag to one entry, as in (?i:orders)."
	case mirroring.BackslashDropped:
		d.Message = fmt.Sprintf("the backslash in %s is dropped, so MirrorMaker reads %s", p.Key, glyph.Quote(p.Value))
		d.Help = `In a properties file, a backslash must be written twice. Write \` + at.Text + "."
	case mirroring.FlowNotStarted:
		d.Message = fmt.Sprintf("the flow %s does not run, because heartbeats are off and %[1]s.enabled is not exactly true", p.Flow)
		d.Help = "Write " + p.Flow + ".enabled = true, with no space after it."
	case mirroring.SpaceInKey:
		d.Message = ignores + "a key ends at the first space"
		d.Help = "Write the flow with no space around the arrow, as in A->B.enabled."
	case mirroring.FlowKeyOnCluster:
		d.Message = ignores + "it is a setting of a flow, not of a cluster"
		d.Help = fmt.Sprintf("Write %s->TARGET.%s for one flow, or %[2]s for all flows.", p.Alias, p.Key)
	case mirroring.StorageKeyOnFlow:
		d.Message = ignores + "a storage topic is a setting of a cluster, not of a flow"
		d.Help = "Write " + p.Alias + "." + p.Key + "."
	case mirroring.UnlistedAlias:
		d.Message = ignores + glyph.Quote(p.Alias) + " is not listed in clusters"
		if p.Meant != "" {
			d.Message += "; did you mean " + glyph.Quote(p.Meant) + "?"
		}
		d.Help = "Aliases are case-sensitive."
	case mirroring.FlowToItself:
		d.Message = ignores + "there is no flow from a cluster to itself"
		d.Help = "Give the flow another target."
	case mirroring.UnknownKey:
		d.Message = ignores + "there is no such setting"
		d.Help = "Write " + p.Meant + "."
	case mirroring.RemovedKey:
		d.Message = ignores + "the setting was removed in Kafka 4.0"
		d.Help = "Write " + p.Meant + "."
	case mirroring.CheckpointsStranded:
		d.Message = fmt.Sprintf("the flow %s will write its checkpoints to %s, and leave the existing %s behind",
			p.Flow, glyph.Quote(p.Value), glyph.Quote(p.OtherValue))
		d.Help = "From Kafka 3.1, MirrorMaker uses the separator in its own topics too. A consumer that fails over with the old " +
			"topic gets outdated offsets. To keep the old names, set " + p.Meant + " to false."
	case mirroring.PoliciesDiffer:
		d.Message = fmt.Sprintf("the flow %s uses the policy %s, but %s uses %s", p.Flow, p.Value, p.OtherFlow, p.OtherValue)
		d.Help = flowsDiffer
	case mirroring.SeparatorsDiffer:
		d.Message = fmt.Sprintf("the flow %s uses the separator %s, but %s uses %s",
			p.Flow, glyph.Quote(p.Value), p.OtherFlow, glyph.Quote(p.OtherValue))
		d.Help = flowsDiffer
	}
	return d
}
