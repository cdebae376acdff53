//go:build conformance

package conformance

import (
	"fmt"
	"testing"
)

func TestRefusalOfATwinNamesTheExistingTopic(t *testing.T) {
	admin := sharedBroker(t).MustAdmin(t)
	mustCreateTopic(t, admin, "orders.v1")
	const want = "Topic 'orders_v1' collides with existing topic: orders.v1"
	if got := createTopics(t, admin, "orders_v1")[0].ErrMessage; got != want {
		t.Errorf("message = %q, want %q", got, want)
	}
}

// The controller compares a new name only with topics that exist, so a cluster can hold twins.
func TestTwinsInOneRequestAreBothCreated(t *testing.T) {
	admin := sharedBroker(t).MustAdmin(t)
	twins := []string{"batch.twin", "batch_twin"}
	for _, answer := range createTopics(t, admin, twins...) {
		if got := verdictOf(t, answer); got != created {
			t.Fatalf("%s: %s", answer.Topic, got)
		}
	}
	eventually(t, func() error {
		listed, err := admin.ListTopics(t.Context())
		if err == nil && (!listed.Has(twins[0]) || !listed.Has(twins[1])) {
			return fmt.Errorf("the broker lists %q, want both of %q", listed.Names(), twins)
		}
		return err
	})
}
