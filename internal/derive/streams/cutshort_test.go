package streams

import (
	"fmt"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
)

const counting = `Topologies:
   Sub-topology: 0
    Source: in (topics: [parcels])
      --> by-depot-repartition-sink, my log
    Processor: my log (stores: [])
      --> none
      <-- in
    Sink: by-depot-repartition-sink (topic: by-depot-repartition)
      <-- in

  Sub-topology: 1
    Source: by-depot-repartition-source (topics: [by-depot-repartition])
      --> count
    Processor: count (stores: [totals])
      --> none
      <-- by-depot-repartition-source
`

func TestEveryCutThatLosesATopicIsSeen(t *testing.T) {
	for end := range len(counting) {
		topology := Parse(&inventory.File{Text: counting[:end]})
		if topology != nil && topology.Gap == nil && len(topology.Topics("app")) < 2 {
			t.Errorf("this is taken as whole:\n%s", counting[:end])
		}
	}
}

func TestWholeTopologyHasNoGap(t *testing.T) {
	for _, text := range []string{
		counting, strings.ReplaceAll(counting, "\n", `\n`), strings.ReplaceAll(counting, "\n", " "),
		strings.ReplaceAll(counting, "\n", "\n12:00 INFO ") + "--> GET /health\n<-- 200",
		"<!--\n" + counting + "-->\n",
		strings.ReplaceAll(counting, "my log", "log(all)"),
		copying("KSTREAM-SOURCE-0000000000", "parcels", "KSTREAM-SINK-0000000001", "parcels-repartition"),
		copying("in", "other-app-KSTREAM-KEY-SELECT-0000000001-repartition", "out", "parcels"),
	} {
		if gap := Parse(&inventory.File{Text: text}).Gap; gap != nil {
			t.Errorf("%s at %q in:\n%s", gap.Reason, gap.At.Text, text)
		}
	}
}

func copying(source, from, sink, to string) string {
	return fmt.Sprintf("Sub-topology: 0\nSource: %s (topics: [%s])\n--> %s\nSink: %[3]s (topic: %s)\n<-- %[1]s\n", source, from, sink, to)
}

func TestHalfOfARepartitionIsAGap(t *testing.T) {
	const numbered = "KSTREAM-AGGREGATE-STATE-STORE-0000000002-repartition"
	for _, text := range []string{
		copying("in", "parcels", "KSTREAM-SINK-0000000004", numbered),
		copying("KTABLE-SELECT-0000000003", "parcels", "KSTREAM-SINK-0000000004", "totals-repartition"),
		copying("KSTREAM-SOURCE-0000000006", numbered, "out", "totals"),
		copying("by-depot-repartition-source", "by-depot-repartition", "out", "totals"),
	} {
		if Parse(&inventory.File{Text: text}).Gap == nil {
			t.Errorf("this is taken as whole:\n%s", text)
		}
	}
}

func TestJoinWindows(t *testing.T) {
	for store, want := range map[string]bool{
		"KSTREAM-JOINTHIS-0000000004-store": true, "KSTREAM-OUTEROTHER-0000000005-store": true, "paid-outer-this-join-store": true,
		"paid-other-join-store": true, "KSTREAM-OUTERSHARED-0000000004-store": false, "paid-left-shared-join-store": false, "totals": false,
	} {
		if got := (Topic{Kind: Changelog, From: inventory.Value{Text: store}}).IsJoinWindow(); got != want {
			t.Errorf("%s: got %v", store, got)
		}
	}
}
