//go:build conformance

package conformance

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"

	"github.com/topicvet/topicvet/topic"
)

// verdict is what a broker can say to the creation of one topic.
type verdict string

const (
	created          verdict = "created"
	emptyName        verdict = "empty"
	dotName          verdict = "dot name"
	tooLong          verdict = "too long"
	illegalCharacter verdict = "illegal character"
	collides         verdict = "collides"
	exists           verdict = "exists"
)

// predict is the verdict that the topic package gives to name, next to the existing topics.
func predict(t *testing.T, name string, existing ...string) verdict {
	t.Helper()
	switch err := topic.Validate(name); {
	case errors.Is(err, topic.ErrEmpty):
		return emptyName
	case errors.Is(err, topic.ErrDotName):
		return dotName
	case errors.Is(err, topic.ErrTooLong):
		return tooLong
	case errors.Is(err, topic.ErrIllegalCharacter):
		return illegalCharacter
	case err != nil:
		t.Fatalf("Validate(%+q) gives an unknown reason: %v", name, err)
	}
	for _, other := range existing {
		if topic.Collides(other, name) {
			return collides
		}
		if other == name {
			return exists
		}
	}
	return created
}

// refusals tells apart the reasons that share INVALID_TOPIC_EXCEPTION, by their message.
var refusals = map[string]verdict{
	"the empty string is not allowed":           emptyName,
	": '.' is not allowed":                      dotName,
	": '..' is not allowed":                     dotName,
	"is longer than the max allowed length":     tooLong,
	"characters other than ASCII alphanumerics": illegalCharacter,
	"collides with existing topic":              collides,
}

// verdictOf reads the broker's answer. One that it does not know fails the test.
func verdictOf(t *testing.T, answer kadm.CreateTopicResponse) verdict {
	t.Helper()
	switch {
	case answer.Err == nil:
		return created
	case errors.Is(answer.Err, kerr.TopicAlreadyExists):
		return exists
	case errors.Is(answer.Err, kerr.InvalidTopicException):
		for phrase, v := range refusals {
			if strings.Contains(answer.ErrMessage, phrase) {
				return v
			}
		}
	}
	t.Fatalf("create %+q: unexpected answer %v: %s", answer.Topic, answer.Err, answer.ErrMessage)
	return ""
}

// createTopics sends one CreateTopics request and returns the answers in the
// order of names. What it creates is deleted when the test ends.
func createTopics(t *testing.T, admin *kadm.Client, names ...string) []kadm.CreateTopicResponse {
	t.Helper()
	byName, err := admin.CreateTopics(t.Context(), 1, -1, nil, names...)
	if err != nil {
		t.Fatalf("create %+q: %v", names, err)
	}
	var answers []kadm.CreateTopicResponse
	for _, name := range names {
		answer, ok := byName[name]
		if !ok {
			t.Fatalf("create %+q: no answer among %v", name, byName)
		}
		if answer.Err == nil {
			t.Cleanup(func() { deleteTopic(t, admin, name) })
		}
		answers = append(answers, answer)
	}
	return answers
}

func createTopic(t *testing.T, admin *kadm.Client, name string) verdict {
	t.Helper()
	return verdictOf(t, createTopics(t, admin, name)[0])
}

func mustCreateTopic(t *testing.T, admin *kadm.Client, name string) {
	t.Helper()
	if got := createTopic(t, admin, name); got != created {
		t.Fatalf("create %+q: %s", name, got)
	}
}

func deleteTopic(t *testing.T, admin *kadm.Client, name string) {
	t.Helper()
	// The test's own context has ended by the time clean-up runs.
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	if _, err := admin.DeleteTopic(ctx, name); err != nil {
		t.Errorf("delete %+q: %v", name, err)
	}
}

// eventually retries check until it passes: brokers learn of a change after the controller has answered.
func eventually(t *testing.T, check func() error) {
	t.Helper()
	deadline := time.Now().Add(time.Minute)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
		time.Sleep(100 * time.Millisecond)
	}
}
