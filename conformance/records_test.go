//go:build conformance

package conformance

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/twmb/franz-go/pkg/kgo"

	"github.com/topicvet/topicvet/conformance/kafka"
)

// recordTopic creates a topic, and returns a function that runs one of our commands on it.
func recordTopic(t *testing.T, name string, partitions int32) func(input string, args ...string) []string {
	t.Helper()
	broker, binary := sharedBroker(t), kafka.MustBinary(t)
	admin := broker.MustAdmin(t)
	if _, err := admin.CreateTopic(t.Context(), partitions, 1, map[string]*string{"retention.ms": new("-1")}, name); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { deleteTopic(t, admin, name) })
	eventually(t, func() error {
		ends, err := admin.ListEndOffsets(t.Context(), name)
		if err == nil {
			err = ends.Error()
		}
		return err
	})
	return func(input string, args ...string) []string {
		t.Helper()
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		return printedLines(t, exec.CommandContext(ctx, binary, append(args, name, "-b", broker.Bootstrap())...), input)
	}
}

func TestRecordsReachTheConsoleConsumerOnJavasPartitions(t *testing.T) {
	const partitions = 7
	run := recordTopic(t, "records.read", partitions)
	keys := []string{"", "é", "注文"}
	for i := range 100 {
		keys = append(keys, fmt.Sprint("customer-", i*i*i))
	}
	var questions, input, want []string
	for _, key := range keys {
		questions = append(questions, fmt.Sprintf("%d:%x", partitions, key))
	}
	chosen := printedLines(t, kafka.MustJava(t, "testdata/KeyPartitions.java"), strings.Join(questions, "\n"))
	for i, key := range keys {
		value, shown := `"paid"`, "paid"
		if i%10 == 0 {
			value, shown = "null", "null"
		}
		input = append(input, fmt.Sprintf(`{"key": %q, "value": %s, "timestamp": %d, "headers": [{"key": "n", "value": "%[3]d"}]}`, key, value, i))
		want = append(want, fmt.Sprintf("CreateTime:%d\tPartition:%s\tn:%[1]d\t%[3]s\t%s", i, chosen[i], key, shown))
	}
	run(strings.Join(input, "\n"), "produce", "--format", "json")

	args := []string{"--bootstrap-server", sharedBroker(t).Bootstrap(), "--topic", "records.read", "--from-beginning", "--timeout-ms", "60000", "--max-messages", strconv.Itoa(len(keys))}
	for _, field := range []string{"timestamp", "partition", "headers", "key"} {
		args = append(args, "--property", "print."+field+"=true")
	}
	got := printedLines(t, kafka.MustJava(t, "org.apache.kafka.tools.consumer.ConsoleConsumer", args...), "")
	got = slices.DeleteFunc(got, func(line string) bool { return strings.Contains(line, "deprecated") })
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
		t.Error(diff)
	}
}

func TestRecordsAreConsumedToTheEndPastTransactions(t *testing.T) {
	run := recordTopic(t, "records.ended", 2)
	run("a\nb\nc\n", "produce", "--partition", "0")
	begin := func(value string) *kgo.Client {
		producer := sharedBroker(t).MustClient(t, kgo.TransactionalID(value), kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.TransactionTimeout(5*time.Minute))
		err := producer.BeginTransaction()
		if err == nil {
			err = producer.ProduceSync(t.Context(), &kgo.Record{Topic: "records.ended", Value: []byte(value)}).FirstErr()
		}
		if err != nil {
			t.Fatal(err)
		}
		return producer
	}
	aborted := begin("aborted")
	begin("open")
	if err := aborted.EndTransaction(t.Context(), kgo.TryAbort); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct{ command, want string }{
		{"consume --exit", "a b c"},
		{"consume --exit --from 2000-01-01", "a b c"},
		{"consume --exit --from 2200-01-01", ""},
		{"consume --group ended --max 2", "a b"},
		{"consume --group ended --exit", "c"},
		{"consume --group ended --exit", ""},
	} {
		if got := strings.Join(run("", strings.Fields(step.command)...), " "); got != step.want {
			t.Errorf("%s: %q, want %q", step.command, got, step.want)
		}
	}
	if described := run("", "describe"); !slices.Contains(described, "ended  3") {
		t.Errorf("want a lag of two records and a marker:\n%s", strings.Join(described, "\n"))
	}
}
