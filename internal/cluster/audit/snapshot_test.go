package audit

import (
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/inventory"
)

// uncheckedWhenRefused audits a cluster that answers with an error for the settings of one kind of resource.
func uncheckedWhenRefused(t *testing.T, kind kmsg.ConfigResourceType, refusal *kerr.Error) []string {
	t.Helper()
	fake, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(1, "orders"))
	if err != nil {
		t.Fatal(err)
	}
	defer fake.Close()
	fake.ControlKey(kmsg.DescribeConfigs.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		asked := request.(*kmsg.DescribeConfigsRequest).Resources[0]
		if asked.ResourceType != kind {
			return nil, nil, false
		}
		fake.KeepControl()
		response := request.ResponseKind().(*kmsg.DescribeConfigsResponse)
		response.Resources = []kmsg.DescribeConfigsResponseResource{
			{ResourceType: kind, ResourceName: asked.ResourceName, ErrorCode: refusal.Code},
		}
		return response, nil, true
	})
	client, err := cluster.Dial(t.Context(), cluster.Options{Bootstrap: fake.ListenAddrs()[0]})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	snapshot, err := List(t.Context(), client)
	if err == nil {
		err = snapshot.ReadSettings(t.Context(), client)
	}
	if err != nil {
		t.Fatal(err)
	}
	live := &inventory.Inventory{}
	report := &Report{Snapshot: snapshot, listing: &inventory.File{Path: snapshot.Path()}}
	report.noteDenials(live)
	var lines []string
	for _, entry := range live.Unchecked {
		lines = append(lines, entry.Text+": "+entry.Reason)
	}
	return lines
}

func TestSettingsThatCannotBeDescribed(t *testing.T) {
	const broker, topic = kmsg.ConfigResourceTypeBroker, kmsg.ConfigResourceTypeTopic
	for _, c := range []struct {
		kind    kmsg.ConfigResourceType
		refusal *kerr.Error
		want    string
	}{
		{broker, kerr.InvalidRequest, autoCreateKey + ": the broker's settings could not be read: the cluster answered INVALID_REQUEST"},
		{broker, kerr.UnknownTopicOrPartition, "could not be read: the cluster answered UNKNOWN_TOPIC_OR_PARTITION"},
		{broker, kerr.ClusterAuthorizationFailed, "needs the ACL DescribeConfigs on the cluster"},
		{topic, kerr.InvalidRequest, minInSyncKey + ": it was not read for 1 topic: the cluster answered INVALID_REQUEST"},
		{topic, kerr.TopicAuthorizationFailed, "needs the ACL DescribeConfigs on every topic"},
	} {
		got := strings.Join(uncheckedWhenRefused(t, c.kind, c.refusal), "\n")
		if !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
