//go:build conformance

package conformance

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"
	"github.com/twmb/franz-go/pkg/sasl/plain"

	"github.com/topicvet/topicvet/conformance/kafka"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/acl"
)

const (
	aclSets     = 300
	aclPassword = "made-up"
	clientHost  = "127.0.0.1"
)

// An aclSet has its own user and its own names, so that one broker can have all the sets at once.
type aclSet struct {
	user      string
	names     []string
	creations []kmsg.CreateACLsRequestCreation
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func generateACLSet(random *rand.Rand, number int) aclSet {
	set := aclSet{user: fmt.Sprint("user", number)}
	stem := fmt.Sprintf("s%d.", number)
	for _, rest := range []string{"a", "ab", "a.b", "a_b", "A", "b"} {
		set.names = append(set.names, stem+rest)
	}
	for range 1 + random.IntN(8) {
		c := kmsg.NewCreateACLsRequestCreation()
		c.Principal = oneOf(random, "User:"+set.user, "User:"+set.user, "User:"+set.user, "User:*", "User:other", "Group:"+set.user)
		c.ResourceName = oneOf(random, oneOf(random, set.names...), oneOf(random, set.names...), stem, stem+"*", stem+"a.*")
		if c.Principal == "User:"+set.user && random.IntN(5) == 0 {
			c.ResourceName = "*"
		}
		c.ResourceType = oneOf(random, kmsg.ACLResourceTypeTopic, kmsg.ACLResourceTypeTopic, kmsg.ACLResourceTypeGroup)
		c.ResourcePatternType = oneOf(random, kmsg.ACLResourcePatternTypeLiteral, kmsg.ACLResourcePatternTypePrefixed)
		c.Host = oneOf(random, "*", "*", "*", "*", "*", "*", "*", "*", clientHost, "192.0.2.1")
		c.PermissionType = oneOf(random, kmsg.ACLPermissionTypeAllow, kmsg.ACLPermissionTypeAllow, kmsg.ACLPermissionTypeDeny)
		c.Operation = oneOf(random, kmsg.ACLOperationAll, kmsg.ACLOperationAll, kmsg.ACLOperationRead, kmsg.ACLOperationRead,
			kmsg.ACLOperationWrite, kmsg.ACLOperationDescribe, kmsg.ACLOperationCreate, kmsg.ACLOperationDelete, kmsg.ACLOperationAlter,
			kmsg.ACLOperationDescribeConfigs, kmsg.ACLOperationAlterConfigs)
		set.creations = append(set.creations, c)
	}
	return set
}

func (s aclSet) parse() (acls []inventory.ACL) {
	for _, c := range s.creations {
		file := &inventory.File{Path: "acls", Text: c.ResourceName}
		acls = append(acls, acl.Written{
			Principal: c.Principal, Host: c.Host, ResourceType: c.ResourceType.String(), PatternType: c.ResourcePatternType.String(),
			Permission: c.PermissionType.String(), Operations: []string{c.Operation.String()}, Name: file.Value(0, len(file.Text)),
		}.Parse())
	}
	return acls
}

// An aclProbe sends a request that needs one operation, and returns its error code. The broker
// authorizes a request before it looks for the topic or group, so none has to exist.
type aclProbe struct {
	kind      inventory.Kind
	operation inventory.Operations
	send      func(t *testing.T, broker *kgo.Broker, name string) int16
}

func mustRequest[Response kmsg.Response](t *testing.T, to kmsg.Requestor, request kmsg.Request) Response {
	t.Helper()
	response, err := to.Request(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return response.(Response)
}

var aclProbes = []aclProbe{
	{inventory.Topic, inventory.ReadOperation, func(t *testing.T, broker *kgo.Broker, name string) int16 {
		request := kmsg.NewPtrFetchRequest()
		partitions := []kmsg.FetchRequestTopicPartition{kmsg.NewFetchRequestTopicPartition()}
		request.Topics = []kmsg.FetchRequestTopic{{Topic: name, Partitions: partitions}}
		return mustRequest[*kmsg.FetchResponse](t, broker, request).Topics[0].Partitions[0].ErrorCode
	}},
	{inventory.Topic, inventory.WriteOperation, func(t *testing.T, broker *kgo.Broker, name string) int16 {
		request := kmsg.NewPtrProduceRequest()
		request.Acks = -1
		request.Topics = []kmsg.ProduceRequestTopic{{Topic: name, Partitions: []kmsg.ProduceRequestTopicPartition{{Records: []byte{}}}}}
		return mustRequest[*kmsg.ProduceResponse](t, broker, request).Topics[0].Partitions[0].ErrorCode
	}},
	{inventory.Topic, inventory.DescribeOperation, func(t *testing.T, broker *kgo.Broker, name string) int16 {
		request := &kmsg.MetadataRequest{Topics: []kmsg.MetadataRequestTopic{{Topic: &name}}}
		return mustRequest[*kmsg.MetadataResponse](t, broker, request).Topics[0].ErrorCode
	}},
	{inventory.Topic, inventory.DescribeConfigsOperation, func(t *testing.T, broker *kgo.Broker, name string) int16 {
		request := kmsg.NewPtrDescribeConfigsRequest()
		request.Resources = []kmsg.DescribeConfigsRequestResource{{ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: name}}
		return mustRequest[*kmsg.DescribeConfigsResponse](t, broker, request).Resources[0].ErrorCode
	}},
	{inventory.Group, inventory.ReadOperation, func(t *testing.T, broker *kgo.Broker, name string) int16 {
		return mustRequest[*kmsg.HeartbeatResponse](t, broker, &kmsg.HeartbeatRequest{Group: name, MemberID: "member"}).ErrorCode
	}},
}

func TestACLsGetTheAuthorizersVerdict(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var sets []aclSet
	users := ""
	for number := range aclSets {
		sets = append(sets, generateACLSet(random, number))
		users += fmt.Sprintf(" user_%s=%q", sets[number].user, aclPassword)
	}
	cluster := kafka.MustStart(t, kafka.Options{
		Listeners: []kafka.Listener{{Name: "LOGIN", Protocol: "SASL_PLAINTEXT"}},
		JVMFlags:  []string{"-Dorg.slf4j.simpleLogger.log.kafka.authorizer.logger=warn"},
		Properties: map[string]string{
			"authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer", "super.users": "User:ANONYMOUS",
			"sasl.enabled.mechanisms":                    "PLAIN",
			"listener.name.login.plain.sasl.jaas.config": "org.apache.kafka.common.security.plain.PlainLoginModule required" + users + ";",
		},
	})
	createACLs(t, cluster.MustClient(t), sets)
	allowed := make([]int, len(aclProbes))
	for _, set := range sets {
		compareACLSet(t, cluster, set, allowed)
	}
	asked := aclSets * len(sets[0].names)
	t.Logf("of %d requests of each kind, the broker allowed %v", asked, allowed)
	if slices.Min(allowed) < asked/50 || slices.Max(allowed) > asked/2 {
		t.Error("the generator must give both answers often")
	}
}

// createACLs returns once the broker has every ACL.
func createACLs(t *testing.T, admin *kgo.Client, sets []aclSet) {
	t.Helper()
	request := kmsg.NewPtrCreateACLsRequest()
	distinct := map[string]bool{}
	for _, set := range sets {
		for _, creation := range set.creations {
			distinct[fmt.Sprint(creation)] = true
			request.Creations = append(request.Creations, creation)
		}
	}
	for _, result := range mustRequest[*kmsg.CreateACLsResponse](t, admin, request).Results {
		if err := kerr.ErrorForCode(result.ErrorCode); err != nil {
			t.Fatal(err)
		}
	}
	all := &kmsg.DescribeACLsRequest{
		ResourceType: kmsg.ACLResourceTypeAny, ResourcePatternType: kmsg.ACLResourcePatternTypeAny,
		Operation: kmsg.ACLOperationAny, PermissionType: kmsg.ACLPermissionTypeAny,
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		count := 0
		for _, resource := range mustRequest[*kmsg.DescribeACLsResponse](t, admin, all).Resources {
			count += len(resource.ACLs)
		}
		if count >= len(distinct) {
			return
		}
	}
	t.Fatal("the broker does not list every ACL")
}

func compareACLSet(t *testing.T, cluster *kafka.Cluster, set aclSet, allowed []int) {
	t.Helper()
	// Later versions of these requests have a topic's id in place of its name.
	versions := kversion.Stable()
	versions.SetMaxKeyVersion(kmsg.Fetch.Int16(), 12)
	versions.SetMaxKeyVersion(kmsg.Produce.Int16(), 9)
	login := plain.Auth{User: set.user, Pass: aclPassword}.AsMechanism()
	client, err := cluster.Client(kgo.SeedBrokers(cluster.Addrs("LOGIN")...), kgo.SASL(login), kgo.MaxVersions(versions))
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	acls, principal := set.parse(), "User:"+set.user
	index, sight := acl.NewIndex(acls), acl.NewSight(&inventory.Inventory{ACLs: acls})
	// The rule does not know a client's host, and says nothing of a principal without an ACL.
	isDecidable := !slices.ContainsFunc(acls, func(a inventory.ACL) bool { return a.Host != "" }) &&
		slices.ContainsFunc(acls, func(a inventory.ACL) bool { return a.Principal == principal })
	for _, name := range set.names {
		for i, probe := range aclProbes {
			answer := kerr.ErrorForCode(probe.send(t, client.SeedBrokers()[0], name))
			brokerRefuses := errors.Is(answer, kerr.TopicAuthorizationFailed) || errors.Is(answer, kerr.GroupAuthorizationFailed)
			if !brokerRefuses {
				allowed[i]++
			}
			n := &inventory.Name{Value: (&inventory.File{Text: name}).Value(0, len(name)), Kind: probe.kind}
			weRefuse := acl.Allowed(index.Covering(acl.ResourceOf(n), name), principal, clientHost)&probe.operation == 0
			ruleReports, _ := sight.Refuses(principal, n, probe.operation)
			if weRefuse != brokerRefuses || ruleReports != brokerRefuses && (ruleReports || isDecidable) {
				t.Errorf("%v on the %s %q: the broker says %v; we refuse: %t; the rule reports: %t\n%v",
					probe.operation.Names(), probe.kind, name, answer, weRefuse, ruleReports, set.creations)
			}
		}
	}
}
