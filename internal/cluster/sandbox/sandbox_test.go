package sandbox

import (
	"errors"
	"io"
	"net"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
)

func start(t *testing.T) (*Cluster, *kadm.Client) {
	t.Helper()
	c := must(Start(Options{}))
	t.Cleanup(c.Close)
	client := must(c.client("test"))
	t.Cleanup(client.Close)
	return c, kadm.NewClient(client)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, what string, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("%s: %v, want %v", what, got, want)
	}
}

func TestAMixedBatchIsAnsweredTopicByTopic(t *testing.T) {
	c, admin := start(t)
	must(admin.CreateTopic(t.Context(), 1, 1, nil, "old.one"))
	c.Fake.Fault(kfake.Fault{Topic: "denied", Err: kerr.TopicAuthorizationFailed, Count: -1})
	want := map[string]error{
		"good": nil, "a.b.c": nil, "a_b.c": nil, "a_b_c": nil,
		"": kerr.InvalidTopicException, "a/b": kerr.InvalidTopicException, "old_one": kerr.InvalidTopicException,
		"twice": kerr.InvalidRequest, metadataTopic: kerr.InvalidRequest, "denied": kerr.TopicAuthorizationFailed,
	}
	names := []string{"twice"}
	for name := range want {
		names = append(names, name)
	}
	validated := must(admin.ValidateCreateTopics(t.Context(), 2, 2, nil, names...))
	if c.Fake.TopicInfo("good") != nil || c.Fake.TopicInfo("a_b_c") != nil {
		t.Fatal("validating created a topic")
	}
	created := must(admin.CreateTopics(t.Context(), 2, 2, nil, names...))
	if len(validated) != len(want) || len(created) != len(want) {
		t.Fatalf("%d and %d answers, want %d", len(validated), len(created), len(want))
	}
	for name, err := range want {
		wantError(t, "validate "+name, validated[name].Err, err)
		wantError(t, "create "+name, created[name].Err, err)
		if exists := len(c.Fake.PartitionInfos(name)) == 2 && c.Fake.TopicInfo(name).NumReplicas == 2; exists != (err == nil) {
			t.Errorf("%q exists: %v", name, exists)
		}
	}
	must(admin.DeleteTopic(t.Context(), "a_b_c"))
	_, err := admin.CreateTopic(t.Context(), 1, 1, nil, "a.b_c")
	wantError(t, "a name that collides with those that remain", err, kerr.InvalidTopicException)
}

func TestARequestWritesAtMostTenThousandRecords(t *testing.T) {
	_, admin := start(t)
	wantError(t, "at the limit", must(admin.ValidateCreateTopics(t.Context(), 4999, 1, nil, "a", "b")).Error(), nil)
	over := must(admin.CreateTopics(t.Context(), 4999, 1, map[string]*string{"retention.ms": new("1")}, "a", "b"))
	wantError(t, "a", over["a"].Err, kerr.PolicyViolation)
	wantError(t, "b", over["b"].Err, kerr.PolicyViolation)
	must(admin.CreateTopic(t.Context(), 2, 1, nil, "a"))
	for count, want := range map[int]error{2: kerr.InvalidPartitions, 3: nil, 10_003: kerr.PolicyViolation} {
		wantError(t, "grow", must(admin.ValidateUpdatePartitions(t.Context(), count, "a")).Error(), want)
	}
}

func TestSettingsAreJudgedAsAWholeAndDescribedWithTheirSource(t *testing.T) {
	_, admin := start(t)
	_, err := admin.CreateTopic(t.Context(), 1, 1, map[string]*string{"retention.ms": new("7d")}, "a")
	wantError(t, "create", err, kerr.InvalidConfig)
	must(admin.CreateTopic(t.Context(), 1, 1, map[string]*string{"min.compaction.lag.ms": new(" 10 ")}, "a"))
	alter := func(op kadm.IncrementalOp, key, value string) error {
		return must(admin.AlterTopicConfigs(t.Context(), []kadm.AlterConfig{{Op: op, Name: key, Value: &value}}, "a"))[0].Err
	}
	wantError(t, "conflict", alter(kadm.SetConfig, "max.compaction.lag.ms", "5"), kerr.InvalidConfig)
	wantError(t, "append to a number", alter(kadm.AppendConfig, "retention.ms", "5"), kerr.InvalidConfig)
	wantError(t, "append", alter(kadm.AppendConfig, "cleanup.policy", "compact"), nil)
	replaced := must(admin.AlterTopicConfigsState(t.Context(), []kadm.AlterConfig{{Name: "retention", Value: new("1")}}, "a"))
	wantError(t, "replace", replaced[0].Err, kerr.InvalidConfig)

	overrides := map[string]string{"min.compaction.lag.ms": "10", "cleanup.policy": "delete,compact"}
	described := must(admin.DescribeTopicConfigs(t.Context(), "a"))[0].Configs
	if len(described) != len(defaults()) {
		t.Errorf("%d settings, want %d", len(described), len(defaults()))
	}
	for _, setting := range described {
		value, source := defaults()[setting.Key].value, kmsg.ConfigSourceDefaultConfig
		if override, ok := overrides[setting.Key]; ok {
			value, source = override, kmsg.ConfigSourceDynamicTopicConfig
		}
		if setting.MaybeValue() != value || setting.Source != source {
			t.Errorf("%s is %s from %v, want %s from %v", setting.Key, setting.MaybeValue(), setting.Source, value, source)
		}
	}
}

func TestNoClientCreatesATopicByAskingForIt(t *testing.T) {
	c, _ := start(t)
	client := must(c.client("test"))
	defer client.Close()
	request := kmsg.MetadataRequest{Topics: []kmsg.MetadataRequestTopic{{Topic: new("a")}}, AllowAutoTopicCreation: true}
	answer := must(request.RequestWith(t.Context(), client))
	wantError(t, "metadata", kerr.ErrorForCode(answer.Topics[0].ErrorCode), kerr.UnknownTopicOrPartition)
}

func TestAnotherProtocolIsHungUpOn(t *testing.T) {
	c, admin := start(t)
	for _, greeting := range []string{"GET ", "\x00\x00\x00\x0a\x7f\x7f\x00\x00\x00\x00\x00\x01\xff\xff"} {
		conn := must(net.Dial("tcp", c.Address()))
		_ = conn.SetDeadline(time.Now().Add(time.Minute))
		must(conn.Write([]byte(greeting)))
		_, err := conn.Read(make([]byte, 1))
		wantError(t, greeting, err, io.EOF)
		conn.Close()
	}
	must(admin.ListTopics(t.Context()))
}
