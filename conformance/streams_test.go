//go:build conformance

package conformance

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/topicvet/topicvet/conformance/kafka"
	"github.com/topicvet/topicvet/internal/derive/streams"
	"github.com/topicvet/topicvet/internal/inventory"
)

func TestStreamsCreatesThePredictedTopics(t *testing.T) {
	cluster := sharedBroker(t)
	admin := cluster.MustAdmin(t)
	for _, name := range []string{"scans", "payments", "parcels", "depots", "rates", "out"} {
		mustCreateTopic(t, admin, name)
	}
	before, err := admin.ListTopics(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	description := printed(t, kafka.MustJava(t, "testdata/Application.java", cluster.Bootstrap(), "shipper", t.TempDir()), "")
	after, err := admin.ListTopics(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	created := slices.DeleteFunc(after.Names(), before.Has)
	defer func() { _, _ = admin.DeleteTopics(t.Context(), created...) }()

	var predicted []string
	kinds := map[string]bool{}
	for _, topic := range streams.Parse(&inventory.File{Text: description}).Topics("shipper") {
		predicted, kinds[topic.Kind] = append(predicted, topic.Name), true
	}
	if diff := cmp.Diff(created, predicted); diff != "" || len(kinds) != 3 {
		t.Errorf("kinds %v; created against predicted:\n%s\n%s", kinds, diff, description)
	}
}
