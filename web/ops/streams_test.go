package ops

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func topologyWith(stores ...string) string {
	return "Topologies:\n Sub-topology: 0\n  Source: in (topics: [orders])\n   --> map\n  Processor: map (stores: [])\n   --> count\n   <-- in\n" +
		"  Processor: count (stores: [" + strings.Join(stores, ", ") + "])\n   --> none\n   <-- map\n"
}

func TestStreamsListsAndJudges(t *testing.T) {
	answer, err := listStreams(streamsRequest{Settings: Settings{Existing: "app-by_day-changelog"}, Topology: topologyWith("by.day"), ApplicationID: "app"})
	if err != nil {
		t.Fatal(err)
	}
	if got := answer.Topics[0]; drawn(got.Name) != "app-by.day-changelog" || got.Length != 20 || !strings.Contains(got.Unless, "logging") {
		t.Errorf("the topic is %+v", got)
	}
	if got := answer.Judgement.Findings; len(got) == 0 || got[0].Rule != "metric-collision" {
		t.Errorf("the findings are %+v", got)
	}
}

func TestStreamsBoundsAllButTheManifest(t *testing.T) {
	var stores []string
	for i := range 120 {
		stores = append(stores, fmt.Sprintf("KSTREAM-AGGREGATE-STATE-STORE-%010d", i))
	}
	answer, err := listStreams(streamsRequest{Topology: topologyWith(stores...), ApplicationID: "app", Offset: 100})
	if err != nil {
		t.Fatal(err)
	}
	got := []int{len(answer.Topics), len(answer.Judgement.Findings), answer.Judgement.More, strings.Count(answer.Manifest, "- name:")}
	if want := []int{20, maxJudged, 120 - maxJudged, 120}; !slices.Equal(got, want) {
		t.Errorf("the rows, findings, further findings and declarations number %v, want %v", got, want)
	}
}

func TestStreamsSaysWhatIsMissing(t *testing.T) {
	for want, request := range map[string]streamsRequest{
		"Topology#describe()": {Topology: "orders", ApplicationID: "app"},
		"application.id":      {Topology: topologyWith("a"), ApplicationID: " "},
	} {
		if _, err := listStreams(request); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
