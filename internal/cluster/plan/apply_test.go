package plan

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
	"pgregory.net/rapid"

	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/support/seeded"
)

func keys(keys ...kmsg.Key) []kmsg.Key { return keys }

// everyStep returns a plan that creates a, alters b, adds partitions to c and deletes d.
func everyStep(r rig) *Plan {
	r.have("name: b", "name: c", "name: d")
	return r.plan(Options{Delete: []string{"d"}}, "name: a, retention: 1d", "name: b, retention: 30d", "name: c, partitions: 2")
}

func TestTimeoutOfARequestThatSucceeded(t *testing.T) {
	r := newRig(t)
	p := everyStep(r)
	for _, key := range keys(kmsg.CreateTopics, kmsg.IncrementalAlterConfigs, kmsg.CreatePartitions, kmsg.DeleteTopics) {
		fault := r.fake.Fault(kfake.Fault{Keys: keys(key), Err: kerr.RequestTimedOut})
		defer func() {
			if fault.Hits() != 1 {
				t.Errorf("%s timed out %d times", key.Name(), fault.Hits())
			}
		}()
	}
	since := r.count()
	r.outcomes(r.apply(p), "a done", "b done", "c done", "d done")
	if sent := since()["CreateTopics"]; sent != 1 {
		t.Errorf("the creation was sent %d times", sent)
	}
}

func TestTimeoutOfACreationThatDidNotHappen(t *testing.T) {
	r := newRig(t)
	p := r.plan(Options{}, "name: a")
	r.fake.ControlKey(int16(kmsg.CreateTopics), func(request kmsg.Request) (kmsg.Response, error, bool) {
		return timedOut(request), nil, true
	})
	r.outcomes(r.apply(p), "a done")
	if r.fake.TopicInfo("a") == nil {
		t.Error("a is reported as created, and is not")
	}
}

func timedOut(request kmsg.Request) kmsg.Response {
	response := request.ResponseKind().(*kmsg.CreateTopicsResponse)
	response.Topics = []kmsg.CreateTopicsResponseTopic{{Topic: "a", ErrorCode: kerr.RequestTimedOut.Code}}
	return response
}

func TestClusterThatNeverSays(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	p := everyStep(r)
	r.fake.ControlKey(int16(kmsg.CreateTopics), func(request kmsg.Request) (kmsg.Response, error, bool) {
		r.fake.KeepControl()
		return timedOut(request), nil, true
	})
	if err := p.Apply(t.Context(), r.client, func() {}); !errors.Is(err, kerr.RequestTimedOut) {
		t.Errorf("error %v", err)
	}
	r.outcomes(p, "a unknown", "b not-done", "c not-done", "d not-done")
}

func TestBrokerThatLagsIsAwaited(t *testing.T) {
	r := newRig(t)
	p := r.apply(r.plan(Options{}, "name: a"))
	lag := r.fake.Fault(kfake.Fault{Keys: keys(kmsg.Metadata), Topic: "a", Err: kerr.UnknownTopicOrPartition, Count: 3})
	if unseen := p.AwaitVisible(t.Context(), r.client); unseen != 0 || lag.Hits() != 3 {
		t.Errorf("%d unseen after %d stale answers", unseen, lag.Hits())
	}
	r.fake.Fault(kfake.Fault{Keys: keys(kmsg.Metadata), Topic: "a", Err: kerr.TopicAuthorizationFailed, Count: -1})
	if unseen := p.AwaitVisible(t.Context(), r.client); unseen != 1 {
		t.Errorf("%d unseen, of a topic that is hidden", unseen)
	}
}

func TestControllerChange(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	p := everyStep(r)
	for _, key := range keys(kmsg.CreateTopics, kmsg.IncrementalAlterConfigs, kmsg.CreatePartitions) {
		r.fake.Fault(kfake.Fault{Keys: keys(key), Err: kerr.NotController, Count: 2})
	}
	r.outcomes(r.apply(p), "a done", "b done", "c done", "d done")
}

func TestDeniedTopic(t *testing.T) {
	r := newRig(t)
	r.have("name: old")
	declared := []string{"name: a", "name: b", "name: c"}
	p := r.plan(Options{Delete: []string{"old"}}, declared...)
	r.fake.Fault(kfake.Fault{Keys: keys(kmsg.CreateTopics), Topic: "b", Err: kerr.TopicAuthorizationFailed, Count: -1})
	r.outcomes(r.apply(p), "a done", "b not-done", "c done", "old not-done")
	if again := r.plan(Options{}, declared...); len(again.Changes) != 1 || !strings.Contains(again.Changes[0].Problem, "Create ACL") {
		t.Errorf("the plan does not show the denial: %+v", again.Changes)
	}
	if r.fake.TopicInfo("old") == nil {
		t.Error("old was deleted")
	}
}

func TestSettingsWithoutPartitions(t *testing.T) {
	r := newRig(t)
	r.have("name: a")
	p := r.plan(Options{}, "name: a, partitions: 2, retention: 30d")
	r.fake.Fault(kfake.Fault{Keys: keys(kmsg.CreatePartitions), Err: kerr.PolicyViolation})
	r.outcomes(r.apply(p), "a partial")
}

func TestTopicThatAnotherCreatesMeanwhile(t *testing.T) {
	r := newRig(t)
	p := r.plan(Options{}, "name: alike, partitions: 2", "name: other, partitions: 2")
	r.have("name: alike, partitions: 2", "name: other, partitions: 3")
	r.outcomes(r.apply(p), "alike done", "other not-done")
}

func TestDeletionMissesANewerTopicOfTheSameName(t *testing.T) {
	r := newRig(t)
	r.have("name: a")
	p := r.plan(Options{Delete: []string{"a"}})
	r.must(r.fake.DeleteTopic("a"))
	r.have("name: a")
	if r.apply(p); r.fake.TopicInfo("a") == nil {
		t.Error("the newer topic was deleted")
	}
}

func TestSecondRunFinishesAfterAnInterruption(t *testing.T) {
	r := newRig(t)
	declared := numbered(topicsPerChange+20, "partitions: 1")
	p := r.plan(Options{}, declared...)
	ctx, interrupt := context.WithCancel(t.Context())
	r.fake.ControlKey(int16(kmsg.CreateTopics), func(kmsg.Request) (kmsg.Response, error, bool) {
		interrupt()
		return nil, nil, false
	})
	done := 0
	if err := p.Apply(ctx, r.client, func() { done++ }); err == nil || done != topicsPerChange {
		t.Fatalf("%d done, error %v", done, err)
	}
	for _, c := range p.Changes {
		if exists := r.fake.TopicInfo(c.Topic) != nil; exists != (c.Outcome == Done) || !exists && c.Outcome != NotDone {
			t.Fatalf("%s is %q, and exists: %v", c.Topic, c.Outcome, exists)
		}
	}
	if second := r.apply(r.plan(Options{}, declared...)); len(second.Changes) != 20 || len(r.all()) != len(declared) {
		t.Errorf("the second run had %d changes, and left %d topics", len(second.Changes), len(r.all()))
	}
}

func TestRequestsForTwoThousandTopics(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	since := r.count()
	expect := func(p *Plan, changes int, want map[string]int) {
		t.Helper()
		got := since()
		// The client refreshes its own metadata when it sees fit.
		if got["Metadata"] > 6 || len(p.Where((*Change).Ready)) != changes {
			t.Errorf("%d changes are ready, after %v", len(p.Where((*Change).Ready)), got)
		}
		delete(got, "Metadata")
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
	// Each takes 6 records, and 12,000 are more than one request may write.
	declared := numbered(2000, "partitions: 4, retention: 30d")
	p := r.plan(Options{}, declared...)
	expect(p, 2000, map[string]int{"CreateTopics": 2})
	r.apply(p)
	since()
	expect(r.plan(Options{}, declared...), 0, map[string]int{"DescribeConfigs": 1})
	expect(r.plan(Options{}, numbered(2000, "partitions: 10, retention: 60d")...), 2000,
		map[string]int{"DescribeConfigs": 1, "IncrementalAlterConfigs": 1, "CreatePartitions": 2})
}

func TestBatchThatIsTooLargeIsSplit(t *testing.T) {
	r := newRig(t)
	var refused atomic.Int32
	r.fake.ControlKey(int16(kmsg.CreateTopics), func(request kmsg.Request) (kmsg.Response, error, bool) {
		r.fake.KeepControl()
		topics, response := request.(*kmsg.CreateTopicsRequest).Topics, request.ResponseKind().(*kmsg.CreateTopicsResponse)
		if len(topics) <= 2 {
			return nil, nil, false
		}
		refused.Add(1)
		for _, topic := range topics {
			response.Topics = append(response.Topics, kmsg.CreateTopicsResponseTopic{
				Topic: topic.Topic, ErrorCode: kerr.PolicyViolation.Code, ErrorMessage: new("Unable to perform excessively large batch operation."),
			})
		}
		return response, nil, true
	})
	if r.have(numbered(7, "replicas: 1")...); len(r.all()) != 7 || refused.Load() == 0 {
		t.Errorf("%d topics after %d refusals", len(r.all()), refused.Load())
	}
}

func TestBatchesStayWithinTheLimit(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var changes []*Change
		for _, partitions := range rapid.SliceOf(rapid.IntRange(0, 12_000)).Draw(t, "partitions") {
			changes = append(changes, &Change{Action: Create, Partitions: partitions})
		}
		sent := 0
		for _, batch := range batches(changes, creation.records, 5) {
			records := 0
			for _, c := range batch {
				records += 1 + max(c.Partitions, 1)
			}
			if sent += len(batch); len(batch) > 5 || len(batch) > 1 && records > topicconfig.MaxRecords {
				t.Fatalf("%d topics with %d records", len(batch), records)
			}
		}
		if sent != len(changes) {
			t.Fatalf("%d of %d sent", sent, len(changes))
		}
	})
}
