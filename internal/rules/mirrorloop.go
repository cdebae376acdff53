package rules

import (
	"fmt"
	"strings"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/topic"
)

var mirrorLoop = Rule{
	ID:            "mirror-loop",
	Remedy:        Workaround,
	Severity:      Error,
	ComparesFiles: true,
	Summary:       "MirrorMaker copies a topic in an endless loop.",
	What:          "Follows each topic through the replication flows, and reports one that is copied back again and again.",
	Why: "MirrorMaker stops a copy from going back only if it finds the target's alias in the name. If an alias contains " +
		"the separator, or flows disagree on aliases or separators, names grow until they pass 249 characters. With the " +
		"identity policy, the same records are copied forever, unless the filters share no topic.",
	Fix: "Use the same aliases and separator in every flow, and no separator inside an alias. With the identity policy, " +
		"give opposite flows filters that share no topic.",
	Bad:      mirrorExample("clusters = us.east, us.west\nus.east->us.west.enabled = true\nus.west->us.east.enabled = true"),
	Want:     `error at mm2.properties:2:1 on "us.east->us.west.enabled"`,
	Good:     mirrorExample("clusters = east, west\neast->west.enabled = true\nwest->east.enabled = true"),
	CheckAll: func(r *Reporter) { reportObserved(r, checkLoop) },
}

func checkLoop(_ inventory.Subject, loop mirroring.Loop) Finding {
	return Finding{Detail: loop.Labels(), Describe: func() Description { return describeLoop(loop) }}
}

func describeLoop(loop mirroring.Loop) Description {
	var related []inventory.Subject
	for _, f := range loop.Ring[1:min(len(loop.Ring), 1+maxRelated)] {
		related = append(related, inventory.TextSubject(f.At))
	}
	var steps []string
	for _, step := range loop.Start {
		steps = append(steps, glyph.Shorten(step.Name, 64)+" on "+step.Cluster)
	}
	path := strings.Join(steps, " → ")
	if loop.KeepsName {
		return Description{
			Message: "the same records are copied in an endless loop: " + path,
			Help: "These flows keep a topic's name, so they cannot tell a copy from the original. " +
				"Give them filters that have no topic in common, or use the default policy.",
			Related: related,
		}
	}
	return Description{
		Message: "a topic is copied in a loop, and its name keeps growing: " + path + " → …",
		Help: fmt.Sprintf("The loop stops only after %d copies, when the name is longer than %d characters. %s",
			loop.Copies, topic.MaxLength, explainMismatch(loop.Mismatch)),
		Related: related,
	}
}

func explainMismatch(mismatch mirroring.Mismatch) string {
	switch mismatch.Kind {
	case mirroring.EmptySeparator:
		return "With an empty separator, MirrorMaker recognises only aliases of one character."
	case mirroring.AliasContainsSeparator:
		return fmt.Sprintf("The alias %s contains the separator %s, so MirrorMaker never recognises it. Change the alias or the separator.",
			glyph.Quote(mismatch.Alias), glyph.Quote(mismatch.Separator))
	case mirroring.FlowsNameDifferently:
		return "The flows use different policies or separators, so they do not recognise each other's copies."
	case mirroring.TwoAliases:
		return fmt.Sprintf("One cluster is called both %s and %s. Give it the same alias everywhere.",
			glyph.Quote(mismatch.Alias), glyph.Quote(mismatch.OtherAlias))
	default:
		return "The policy does not recognise its own copies. Run topicvet mirror verify to see why."
	}
}
