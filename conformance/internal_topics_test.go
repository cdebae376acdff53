//go:build conformance

package conformance

import (
	"errors"
	"testing"

	"github.com/twmb/franz-go/pkg/kerr"

	"github.com/topicvet/topicvet/conformance/kafka"
)

const offsetsTopic = "__consumer_offsets"

func TestClusterMetadataIsRefused(t *testing.T) {
	admin := sharedBroker(t).MustAdmin(t)
	if answer := createTopics(t, admin, "__cluster_metadata")[0]; !errors.Is(answer.Err, kerr.InvalidRequest) {
		t.Errorf("got %v (%s), want INVALID_REQUEST", answer.Err, answer.ErrMessage)
	}
	// The metadata log is no topic to the controller, so it has no twin.
	if got := createTopic(t, admin, "__cluster.metadata"); got != created {
		t.Errorf("its twin: %s, want %s", got, created)
	}
}

// The offsets topic is made when the first group needs it, so this takes a new cluster.
func TestTwinOfTheOffsetsTopic(t *testing.T) {
	const twin = "__consumer.offsets"
	cluster := kafka.MustStart(t, kafka.Options{})
	admin := cluster.MustAdmin(t)

	t.Run("is created on a new cluster and blocks the real one", func(t *testing.T) {
		mustCreateTopic(t, admin, twin)
		if got := createTopic(t, admin, offsetsTopic); got != collides {
			t.Errorf("%s: %s, want %s", offsetsTopic, got, collides)
		}
	})
	t.Run("is refused once a group has a coordinator", func(t *testing.T) {
		eventually(t, func() error { return admin.FindGroupCoordinators(t.Context(), "billing").Error() })
		if got := createTopic(t, admin, twin); got != collides {
			t.Errorf("%s: %s, want %s", twin, got, collides)
		}
	})
}
