package main

import (
	"context"
	"flag"
	"fmt"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	embedded "github.com/topicvet/topicvet/internal/cluster/sandbox"
)

// seeded is "seeded [FLAGS] FILE": it starts a sandbox with what a real cluster
// gathers over the years, and puts its address in $SANDBOX. Each line of FILE is
// "topic NAME[,NAME...] REPLICAS [KEY=VALUE...]", made in one request, or
// "group ID TOPIC".
func seeded(ts *testscript.TestScript, _ bool, args []string) {
	flags := flag.NewFlagSet("seeded", flag.ContinueOnError)
	brokers, id := flags.Int("brokers", 0, ""), flags.String("id", "one", "")
	autoCreate := flags.String("auto-create", "false", "")
	deny, fail := flags.Bool("deny-settings", false, ""), flags.Bool("fail-settings", false, "")
	ts.Check(flags.Parse(args))
	running, err := embedded.Start(embedded.Options{Brokers: *brokers},
		kfake.ClusterID(*id), kfake.BrokerConfigs(map[string]string{"auto.create.topics.enable": *autoCreate}))
	ts.Check(err)
	ts.Defer(running.Close)
	client, err := kgo.NewClient(kgo.SeedBrokers(running.Address()))
	ts.Check(err)
	defer client.Close()
	for line := range strings.Lines(ts.ReadFile(flags.Arg(0))) {
		ts.Check(seed(kadm.NewClient(client), strings.Fields(line)))
	}
	if *deny {
		refuseSettings(running.Fake, kerr.TopicAuthorizationFailed, kerr.ClusterAuthorizationFailed)
	} else if *fail {
		refuseSettings(running.Fake, kerr.UnknownServerError, kerr.UnknownServerError)
	}
	ts.Setenv("SANDBOX", running.Address())
}

func seed(admin *kadm.Client, words []string) error {
	if len(words) < 3 {
		return fmt.Errorf("cannot seed %q", words)
	}
	if words[0] == "group" {
		var offsets kadm.Offsets
		offsets.AddOffset(words[2], 0, 0, -1)
		return admin.CommitAllOffsets(context.Background(), words[1], offsets)
	}
	replicas, err := strconv.ParseInt(words[2], 10, 16)
	if err != nil {
		return err
	}
	settings := map[string]*string{}
	for _, setting := range words[3:] {
		key, value, _ := strings.Cut(setting, "=")
		settings[key] = &value
	}
	answers, err := admin.CreateTopics(context.Background(), 2, int16(replicas), settings, strings.Split(words[1], ",")...)
	if err != nil {
		return err
	}
	return answers.Error()
}

func refuseSettings(fake *kfake.Cluster, ofTopic, ofBroker *kerr.Error) {
	fake.ControlKey(int16(kmsg.DescribeConfigs), func(request kmsg.Request) (kmsg.Response, error, bool) {
		fake.KeepControl()
		response := request.ResponseKind().(*kmsg.DescribeConfigsResponse)
		for _, asked := range request.(*kmsg.DescribeConfigsRequest).Resources {
			answer := kmsg.DescribeConfigsResponseResource{ResourceType: asked.ResourceType, ResourceName: asked.ResourceName, ErrorCode: ofBroker.Code}
			if asked.ResourceType == kmsg.ConfigResourceTypeTopic {
				answer.ErrorCode = ofTopic.Code
			}
			response.Resources = append(response.Resources, answer)
		}
		return response, nil, true
	})
}
