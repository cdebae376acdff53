package records

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/cluster/sandbox"
)

const name = "orders"

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start returns a cluster whose one topic has one partition.
func start(t *testing.T, settings map[string]string) (*kfake.Cluster, *cluster.Client) {
	t.Helper()
	box, err := sandbox.Start(sandbox.Options{})
	check(t, err)
	t.Cleanup(box.Close)
	check(t, box.Fake.CreateTopic(name, 1, settings))
	client, err := cluster.Dial(t.Context(), cluster.Options{Bootstrap: box.Address()})
	check(t, err)
	t.Cleanup(client.Close)
	return box.Fake, client
}

func produce(t *testing.T, client *cluster.Client, lines string) (int, error) {
	return Produce(t.Context(), client, strings.NewReader(lines), ProduceOptions{Topic: name, Partition: AnyPartition, Format: Format{KeySeparator: ":"}})
}

func mustProduce(t *testing.T, client *cluster.Client, lines string) {
	t.Helper()
	_, err := produce(t, client, lines)
	check(t, err)
}

func wantToRead(t *testing.T, client *cluster.Client, o ConsumeOptions, want string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var out strings.Builder
	o.Topic, o.Partition, o.Exit = name, AnyPartition, true
	check(t, errors.Join(Consume(ctx, client, &out, o), ctx.Err()))
	if out.String() != want {
		t.Errorf("read %q, want %q", &out, want)
	}
}

func TestExitEndsWhereTransactionsLeaveNoRecord(t *testing.T) {
	_, client := start(t, nil)
	begin := func(value string) *kgo.Client {
		producer, err := newClient(client, kgo.TransactionalID(value))
		check(t, err)
		t.Cleanup(producer.Close)
		check(t, producer.BeginTransaction())
		check(t, producer.ProduceSync(t.Context(), &kgo.Record{Topic: name, Value: []byte(value)}).FirstErr())
		return producer
	}
	check(t, begin("committed").EndTransaction(t.Context(), kgo.TryCommit))
	wantToRead(t, client, ConsumeOptions{}, "committed\n")

	// The aborted record is the last before an open transaction, and its marker lies beyond.
	aborted := begin("aborted")
	begin("open")
	check(t, aborted.EndTransaction(t.Context(), kgo.TryAbort))
	wantToRead(t, client, ConsumeOptions{}, "committed\n")
	wantToRead(t, client, ConsumeOptions{Group: "billing"}, "committed\n")
	wantToRead(t, client, ConsumeOptions{Group: "billing"}, "")
}

func TestExitEndsOnACleanedLog(t *testing.T) {
	fake, client := start(t, map[string]string{"cleanup.policy": "compact"})
	mustProduce(t, client, "a:1\nb:1\nb:2\na:2\n")
	mustProduce(t, client, "c:1\n")
	wantToRead(t, client, ConsumeOptions{Group: "billing", Max: 1}, "1\n")
	fake.Compact()
	wantToRead(t, client, ConsumeOptions{}, "2\n2\n1\n")
	check(t, fake.DeleteRecords(name, 0, 5))
	wantToRead(t, client, ConsumeOptions{}, "")
	wantToRead(t, client, ConsumeOptions{Group: "billing"}, "")
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestWhatCouldNotBePrintedIsNotCommitted(t *testing.T) {
	_, client := start(t, nil)
	mustProduce(t, client, "a:\x1b[2J\n")
	err := Consume(t.Context(), client, closedPipe{}, ConsumeOptions{Topic: name, Partition: AnyPartition, Group: "billing"})
	if !errors.Is(err, io.ErrClosedPipe) {
		t.Fatal(err)
	}
	wantToRead(t, client, ConsumeOptions{Group: "billing", Format: Format{Visible: true}}, "<U+001B>[2J\n")
}

func TestProduceAsksForAllReplicas(t *testing.T) {
	fake, client := start(t, nil)
	withAll := fake.Fault(kfake.Fault{Keys: []kmsg.Key{kmsg.Produce}, Observe: true, When: func(request kmsg.Request) bool {
		return request.(*kmsg.ProduceRequest).Acks == -1
	}})
	mustProduce(t, client, "a:1\n")
	if withAll.Hits() != 1 {
		t.Error("no request had acks=all")
	}
}

func TestFaultsAreReported(t *testing.T) {
	for _, c := range []struct {
		key  kmsg.Key
		err  *kerr.Error
		want string
	}{
		{kmsg.Produce, kerr.TopicAuthorizationFailed, "from line 1"},
		{kmsg.Produce, kerr.NotEnoughReplicas, "1 record may or may not be written"},
		{kmsg.Fetch, kerr.TopicAuthorizationFailed, `read "orders"`},
		{kmsg.JoinGroup, kerr.GroupAuthorizationFailed, `read "orders"`},
		{kmsg.OffsetCommit, kerr.GroupAuthorizationFailed, "commit the group's offsets"},
	} {
		t.Run(c.key.Name()+"/"+c.err.Message, func(t *testing.T) {
			fake, client := start(t, nil)
			client.Timeout = 2 * time.Second
			fake.Fault(kfake.Fault{Keys: []kmsg.Key{c.key}, Err: c.err, Count: -1})
			_, err := produce(t, client, "a:1\n")
			if err == nil {
				err = Consume(t.Context(), client, io.Discard, ConsumeOptions{Topic: name, Partition: AnyPartition, Group: "billing", Exit: true})
			}
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %s", err, c.want)
			}
		})
	}
}

func TestBadJSONIsExplained(t *testing.T) {
	for line, want := range map[string]string{
		`hello`:                                   "not JSON",
		`{"value": 1} {"value": 2}`:               "not JSON",
		"{\"value\": \"\xff\"}":                   "not UTF-8",
		`[1]`:                                     "array is not allowed here",
		`{"key": "ada"}`:                          `no "value"`,
		`{"id": 1}`:                               `unknown field "id"`,
		`{"value": 1, "value_base64": ""}`:        "both given",
		`{"value_base64": "!"}`:                   "not base64",
		`{"value": 1, "timestamp": "today"}`:      "milliseconds",
		`{"value": 1, "headers": [{"value": 1}]}`: `in a header, there is no "key"`,
	} {
		if _, err := parseJSON([]byte(line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}
