package streams

import (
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
	} {
		if gap := Parse(&inventory.File{Text: text}).Gap; gap != nil {
			t.Errorf("%s at %q in:\n%s", gap.Reason, gap.At.Text, text)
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
