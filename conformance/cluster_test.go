//go:build conformance

package conformance

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"github.com/topicvet/topicvet/conformance/kafka"
)

// These test the kafka package. They are here so that one process runs Maven and the JVMs take turns.

func TestClusterOfThreeWithSCRAM(t *testing.T) {
	cluster := kafka.MustStart(t, kafka.Options{
		Brokers:    3,
		Listeners:  []kafka.Listener{{Name: "LOGIN", Protocol: "SASL_PLAINTEXT"}},
		FormatArgs: []string{"--add-scram", "SCRAM-SHA-256=[name=alice,password=made-up]"},
		Properties: map[string]string{
			"sasl.enabled.mechanisms":                            "SCRAM-SHA-256",
			"listener.name.login.scram-sha-256.sasl.jaas.config": "org.apache.kafka.common.security.scram.ScramLoginModule required;",
		},
	})

	t.Run("the extra listener checks passwords", func(t *testing.T) {
		logIn := func(password string) error {
			auth := scram.Auth{User: "alice", Pass: password}.AsSha256Mechanism()
			return cluster.MustClient(t, kgo.SeedBrokers(cluster.Addrs("LOGIN")...), kgo.SASL(auth)).Ping(t.Context())
		}
		if err := logIn("made-up"); err != nil {
			t.Errorf("right password: %v", err)
		}
		if err := logIn("mistyped"); !errors.Is(err, kerr.SaslAuthenticationFailed) {
			t.Errorf("wrong password: got %v, want SASL_AUTHENTICATION_FAILED", err)
		}
	})
	t.Run("two brokers carry on without the third", func(t *testing.T) {
		if err := cluster.StopBroker(t.Context(), 1); err != nil {
			t.Fatal(err)
		}
		admin := cluster.MustAdmin(t)
		brokers, err := admin.ListBrokers(t.Context())
		if got := brokers.NodeIDs(); err != nil || !slices.Equal(got, []int32{2, 3}) {
			t.Errorf("brokers = %v, %v; want [2 3]", got, err)
		}
		mustCreateTopic(t, admin, "survivor")
		if err := cluster.StopBroker(t.Context(), 2); err == nil {
			t.Error("stopping a second broker was allowed, though it breaks the quorum")
		}
	})
}

func TestFailedStartShowsTheCause(t *testing.T) {
	// Formatting passes; only the broker loads the class.
	const missing = "example.NoSuchAuthorizer"
	cluster, err := kafka.Start(t.Context(), kafka.Options{Properties: map[string]string{"authorizer.class.name": missing}})
	if err == nil {
		t.Fatalf("the broker started; stopping it: %v", cluster.Stop())
	}
	if message := err.Error(); !strings.Contains(message, "broker 1 exited") || !strings.Contains(message, missing) {
		t.Errorf("the error does not show the broker's log:\n%s", message)
	}
}
