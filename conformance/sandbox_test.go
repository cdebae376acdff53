//go:build conformance

package conformance

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/conformance/kafka"
	"github.com/topicvet/topicvet/internal/cluster/sandbox"
)

func TestSandboxAnswersAsKafkaDoes(t *testing.T) {
	box, err := sandbox.Start(sandbox.Options{Brokers: 1})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(box.Close)
	broker := sharedBroker(t)
	kafkas, ours := interview(t, broker.MustClient(t)), interview(t, broker.MustClient(t, kgo.SeedBrokers(box.Address())))
	// 3.9 has another default for the one, and refuses the other with no code of its own.
	sinceFour := []string{"describe message.timestamp.after.max.ms", "grow box.a 10003"}
	for question := range kafkas {
		// Settings come and go between versions, and the sandbox describes those of 4.0.
		_, shared := ours[question]
		if strings.HasPrefix(question, "describe") && !shared || slices.Contains(sinceFour, question) && strings.HasPrefix(kafka.Version(), "3.") {
			delete(kafkas, question)
			delete(ours, question)
		}
	}
	if diff := cmp.Diff(kafkas, ours); diff != "" {
		t.Errorf("-Kafka +sandbox:\n%s", diff)
	}
}

func TestSandboxServesKafkasTopicTool(t *testing.T) {
	box, err := sandbox.Start(sandbox.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer box.Close()
	run := func(args ...string) []string {
		args = append(args, "--topic", "orders", "--bootstrap-server", box.Address())
		return printedLines(t, kafka.MustJava(t, "org.apache.kafka.tools.TopicCommand", args...), "")
	}
	run("--create", "--partitions", "2", "--config", "segment.jitter.ms=5")
	described := run("--describe")
	if len(described) != 3 || !strings.HasSuffix(described[0], "ReplicationFactor: 3\tConfigs: segment.jitter.ms=5") {
		t.Errorf("described as:\n%s", strings.Join(described, "\n"))
	}
}

func boxTopic(name string, partitions int32, replicas int16, settings ...string) kmsg.CreateTopicsRequestTopic {
	t := kmsg.CreateTopicsRequestTopic{Topic: name, NumPartitions: partitions, ReplicationFactor: replicas}
	for _, setting := range settings {
		key, value := boxSetting(setting)
		t.Configs = append(t.Configs, kmsg.CreateTopicsRequestTopicConfig{Name: key, Value: value})
	}
	return t
}

// boxSetting reads "key=value", or "key" for a null value.
func boxSetting(setting string) (string, *string) {
	if key, value, found := strings.Cut(setting, "="); found {
		return key, &value
	}
	return setting, nil
}

// interview sends a fixed series of requests, and returns the answers by question.
func interview(t *testing.T, client *kgo.Client) map[string]string {
	t.Helper()
	ctx, admin, answers := t.Context(), kadm.NewClient(client), map[string]string{}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	create := func(label string, topics ...kmsg.CreateTopicsRequestTopic) {
		for _, validate := range []bool{true, false} {
			response, err := (&kmsg.CreateTopicsRequest{Topics: topics, ValidateOnly: validate, TimeoutMillis: 60_000}).RequestWith(ctx, client)
			check(err)
			for _, answer := range response.Topics {
				answers[fmt.Sprint(label, " ", answer.Topic, " ", validate)] += fmt.Sprint(kerr.ErrorForCode(answer.ErrorCode))
				if answer.ErrorCode == 0 && !validate {
					t.Cleanup(func() { deleteTopic(t, admin, answer.Topic) })
				}
			}
		}
	}
	create("first", boxTopic("box.a", 2, 1, "min.compaction.lag.ms= 10 ", "preallocate=true"), boxTopic("box.b", 1, 1))
	create("mixed", boxTopic("box.b", 1, 1), boxTopic("box_b", 1, 1), boxTopic("box.t", 1, 1), boxTopic("box_t", 1, 1),
		boxTopic("", 1, 1), boxTopic("..", 1, 1), boxTopic("a/b", 1, 1), boxTopic(strings.Repeat("a", 250), 1, 1), boxTopic("__cluster_metadata", 1, 1),
		boxTopic("twice", 1, 1), boxTopic("twice", 1, 1), boxTopic("p0", 0, 1), boxTopic("p-2", -2, 1), boxTopic("r0", 1, 0), boxTopic("r2", 1, 2), boxTopic("r0p0", 0, 0),
		boxTopic("key", 1, 1, "retention=1"), boxTopic("value", 1, 1, "retention.ms=7d"), boxTopic("null", 1, 1, "retention.ms"), boxTopic("both", 0, 1, "retention=1"))
	create("too many", boxTopic("box.w1", 5000, 1), boxTopic("box.w2", 4999, 1))
	eventually(t, func() error {
		listed, err := admin.ListTopics(ctx, "box.a", "box.b")
		if err == nil {
			err = listed.Error()
		}
		return err
	})

	for _, name := range []string{"box.a", "box.none"} {
		for _, count := range []int{1, 2, 3, 10_003} {
			grown, err := admin.ValidateUpdatePartitions(ctx, count, name)
			check(err)
			answers[fmt.Sprint("grow ", name, " ", count)] = fmt.Sprint(grown.Error())
		}
	}
	for _, setting := range []string{"retention.ms=5", "retention.ms=x", "retention.ms", "retention=5", "max.compaction.lag.ms=5", "cleanup.policy=compact", "cleanup.policy=x"} {
		key, value := boxSetting(setting)
		for _, op := range []kadm.IncrementalOp{kadm.SetConfig, kadm.DeleteConfig, kadm.AppendConfig} {
			altered, err := admin.ValidateAlterTopicConfigs(ctx, []kadm.AlterConfig{{Op: op, Name: key, Value: value}}, "box.a")
			check(err)
			answers[fmt.Sprint("alter ", op, " ", setting)] = fmt.Sprint(altered[0].Err)
		}
		replaced, err := admin.ValidateAlterTopicConfigsState(ctx, []kadm.AlterConfig{{Name: key, Value: value}}, "box.a")
		check(err)
		answers["replace "+setting] = fmt.Sprint(replaced[0].Err)
	}
	described, err := admin.DescribeTopicConfigs(ctx, "box.a")
	check(err)
	check(described[0].Err)
	for _, setting := range described[0].Configs {
		answers["describe "+setting.Key] = fmt.Sprint(setting.MaybeValue(), " overridden: ", setting.Source == kmsg.ConfigSourceDynamicTopicConfig)
	}
	return answers
}
