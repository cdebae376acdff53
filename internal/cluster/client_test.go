package cluster_test

import (
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/internal/cluster"
)

// answer replaces every response to one kind of request.
func answer[R kmsg.Response](fake *kfake.Cluster, key kmsg.Key, fill func(R)) {
	fake.ControlKey(key.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		fake.KeepControl()
		response := request.ResponseKind().(R)
		fill(response)
		return response, nil, true
	})
}

func brokerAt(id int32, address string) kmsg.MetadataResponseBroker {
	parsed := netip.MustParseAddrPort(address)
	return kmsg.MetadataResponseBroker{NodeID: id, Host: parsed.Addr().String(), Port: int32(parsed.Port())}
}

func TestAddresses(t *testing.T) {
	_, address := start(t, kfake.ClusterID("the-id"))
	down, silent := closedPort(), listen(t, func(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) })
	inFile := optionsFor("", "bootstrap.servers="+address)
	for _, options := range []cluster.Options{
		{Bootstrap: down + ", " + silent + ",PLAINTEXT://" + address},
		inFile,
		optionsFor(address, "bootstrap.servers=${env:TOPICVET_UNSET}"),
	} {
		if client := connect(t, options); client.ID != "the-id" {
			t.Errorf("%+v: the id is %q", options, client.ID)
		}
	}
	refused(t, cluster.Options{Bootstrap: " , "}, cluster.ErrNoAddress.Error())
	for _, bad := range []string{"localhost", ":9092", "localhost:0", "localhost:65536", "app:" + secret + "@localhost:9092"} {
		refused(t, cluster.Options{Bootstrap: bad}, "HOST:PORT")
	}
	refused(t, cluster.Options{Bootstrap: "SSL://" + address}, "does not turn on SSL")
}

func TestUnreachable(t *testing.T) {
	one, other := closedPort(), closedPort()
	refused(t, cluster.Options{Bootstrap: one + "," + other}, one+": nothing is listening", other+": nothing is listening")

	silent := listen(t, func(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) })
	refused(t, cluster.Options{Bootstrap: silent, Timeout: 200 * time.Millisecond}, silent+": no answer within 200ms")

	web := listen(t, func(conn net.Conn) {
		_, _ = io.WriteString(conn, "HTTP/1.1 400 Bad Request\r\n\r\n")
		_, _ = io.Copy(io.Discard, conn)
	})
	refused(t, cluster.Options{Bootstrap: web}, web, "does not use the Kafka protocol")

	fake, address := start(t)
	answer(fake, kmsg.Metadata, func(r *kmsg.MetadataResponse) { r.Brokers = append(r.Brokers, brokerAt(7, one)) })
	refused(t, cluster.Options{Bootstrap: address}, "broker 7 at "+one, "advertised.listeners")
}

func TestReading(t *testing.T) {
	_, address := start(t, kfake.NumBrokers(3), kfake.AllowAutoTopicCreation())
	client, ctx := connect(t, cluster.Options{Bootstrap: address}), t.Context()
	must(client.Admin.CreateTopics(ctx, 4, 2, map[string]*string{"retention.ms": new("1000")}, "orders", "audit"))
	if named := must(client.Topics(ctx, "orders", "absent", "orders", "not/legal")); len(named) != 1 {
		t.Errorf("got %+v, want orders alone", named)
	}
	topics := must(client.Topics(ctx))
	if err := client.WithSettings(ctx, topics); err != nil || len(topics) != 2 {
		t.Fatal(topics, err)
	}
	got := topics[0]
	if got.Name != "audit" || got.Partitions != 4 || got.Replicas != 2 || len(got.Overrides) != 1 || got.Overrides["retention.ms"] != "1000" || got.Effective["cleanup.policy"] != "delete" {
		t.Errorf("got %+v", got)
	}
	if count, settings, err := client.Brokers(ctx); count != 3 || len(settings) == 0 || err != nil {
		t.Error(count, settings, err)
	}
	if groups := must(client.Groups(ctx)); len(groups)+len(client.Caveats) > 0 {
		t.Error(groups, client.Caveats)
	}
}

func TestPartialAnswers(t *testing.T) {
	fake, address := start(t, kfake.SeedTopics(1, "orders"))
	client, ctx := connect(t, cluster.Options{Bootstrap: address}), t.Context()
	topics := must(client.Topics(ctx))
	answer(fake, kmsg.DescribeConfigs, func(*kmsg.DescribeConfigsResponse) {})
	wantError(t, client.WithSettings(ctx, topics), `does not include topic "orders"`)

	down := closedPort()
	fake, address = start(t)
	answer(fake, kmsg.Metadata, func(r *kmsg.MetadataResponse) { r.Brokers = append(r.Brokers, brokerAt(0, address), brokerAt(1, down)) })
	client = connect(t, cluster.Options{Bootstrap: address})
	_, err := client.Groups(ctx)
	wantError(t, err, "cannot list the groups: broker 1 at "+down+": nothing is listening")
	_, err = client.Topics(ctx, "orders")
	wantError(t, err, "covers only 0 of 1")

	fake, leaderless := start(t)
	answer(fake, kmsg.Metadata, func(r *kmsg.MetadataResponse) {
		r.Brokers = append(r.Brokers, brokerAt(0, leaderless))
		r.Topics = []kmsg.MetadataResponseTopic{{Topic: new("__consumer_offsets"), Partitions: []kmsg.MetadataResponseTopicPartition{{Leader: -1}}}}
	})
	_, err = connect(t, cluster.Options{Bootstrap: leaderless}).Groups(ctx)
	wantError(t, err, "no leader for 1 partition of __consumer_offsets")
}

func TestSilentBroker(t *testing.T) {
	fake, address := start(t, kfake.SeedTopics(1, "orders"))
	client := connect(t, cluster.Options{Bootstrap: closedPort() + "," + address})
	topics := must(client.Topics(t.Context()))
	fake.ControlKey(kmsg.ListGroups.Int16(), func(kmsg.Request) (kmsg.Response, error, bool) {
		fake.KeepControl()
		return nil, nil, true
	})
	client.Timeout = 300 * time.Millisecond
	_, err := client.Groups(t.Context())
	wantError(t, err, "cannot list the groups: broker 0 at "+address+": no answer within 300ms", "--timeout")

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	wantError(t, client.WithSettings(ended, topics), "interrupted")
}

func TestACLs(t *testing.T) {
	_, address := start(t, kfake.SeedTopics(1, "mine", "theirs"), kfake.EnableSASL(), kfake.EnableACLs(), kfake.Superuser("PLAIN", "admin", secret),
		kfake.User("PLAIN", "app", secret, kfake.ACL{
			Resource: kmsg.ACLResourceTypeTopic, Name: "mine", Pattern: kmsg.ACLResourcePatternTypeLiteral, Operation: kmsg.ACLOperationDescribe, Allow: true,
		}))
	var warnings []string
	as := func(user string) *cluster.Client {
		options := optionsFor(address, saslPlaintext, "sasl.mechanism=PLAIN", loginAs(user, secret))
		options.Warn = func(text string) { warnings = append(warnings, text) }
		return connect(t, options)
	}
	admin, app, ctx := as("admin"), as("app"), t.Context()
	must(admin.Groups(ctx))
	if all := must(admin.Topics(ctx)); len(all) != 2 || len(warnings) > 0 {
		t.Error(all, warnings)
	}
	topics := must(app.Topics(ctx))
	must(app.Groups(ctx))
	if len(topics) != 1 || len(warnings) != 2 || !strings.Contains(warnings[0], "every topic") || !slices.Equal(warnings, app.Caveats) {
		t.Error(topics, warnings)
	}
	_, err := app.Topics(ctx, "theirs")
	wantError(t, err, `topic "theirs": access is denied`, "has no ACL")
	if !errors.Is(err, kerr.TopicAuthorizationFailed) {
		t.Error("the broker's error is lost")
	}
	wantError(t, app.WithSettings(ctx, topics), `topic "mine"`, "has no ACL")
}

func TestSameBrokers(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"a:1, b:2", "SASL_SSL://B.:2"}:   true,
		{"localhost:9092", "[::1]:09092"}: true,
		{"a:1", "a:2"}:                    false,
		{"a:1", "ab:1"}:                   false,
		{"", ""}:                          false,
	} {
		if got := cluster.SameBrokers(pair[0], pair[1]); got != want {
			t.Errorf("%q: %v", pair, got)
		}
	}
}
