package connectors

import (
	"cmp"
	"path"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

const (
	workerFormat = "Kafka Connect worker"
	workerKind   = "KafkaConnect"
)

// stores are what a worker keeps in topics of its own.
var stores = []string{"config", "offset", "status"}

var workerProperties = format.Reader{
	Name:     workerFormat,
	Plans:    true,
	Keywords: []string{".storage.topic"},
	Properties: func(settings inventory.Settings, in *format.Input) (found bool) {
		facts := storageOfGroup(settings.Text("group.id"), settings.Text("bootstrap.servers"))
		for _, store := range stores {
			topic := settings.Get(store + ".storage.topic")
			found = found || topic.IsSet()
			use(inventory.Topic, inventory.ReadWrite, topic, facts, in)
		}
		return found
	},
}

var workerResource = format.Reader{
	Name:     workerFormat,
	Plans:    true,
	Keywords: []string{workerKind},
	Document: func(root *tree.Node, in *format.Input) bool {
		if !isStrimzi(root, workerKind) {
			return false
		}
		in.NoteRuntime(inventory.ConnectWorkers, root, root.String("spec", "version"))
		in.Within(workloadOf(root), func() { useStrimziWorker(root, root.Get("spec"), "connect-cluster", nil, in) })
		return true
	},
	Claims: claimsKind(workerKind),
}

// defaultStoreEnds follow the default group in the names of the default topics.
var defaultStoreEnds = map[string]string{"config": "-configs", "offset": "-offsets", "status": "-status"}

// useStrimziWorker reads the fields of Strimzi's v1, or else the config of v1beta2. Only the latter has defaults.
func useStrimziWorker(resource, worker *tree.Node, defaultGroup string, facts *inventory.Facts, in *format.Input) {
	config, name := worker.Get("config").Settings(), resource.Scalar("metadata", "name")
	namespace, servers := resource.String("metadata", "namespace"), worker.String("bootstrapServers")
	isWhole := servers != "" && name.Text != "" // A patch says too little.
	hasDefaults := isWhole && strings.Contains(resource.String("apiVersion"), "strimzi.io/v1beta")
	add := func(kind inventory.Kind, purpose inventory.Purpose, stated inventory.Value, fallback string) {
		own := facts
		if isWhole {
			own = owned(facts, inventory.Ownership{
				Purpose: purpose, Owner: path.Join(namespace, name.Text), Servers: serversID(servers, namespace),
			})
		}
		access := inventory.ReadWrite
		if kind == inventory.Group {
			access = inventory.Read
		}
		if stated.IsSet() || !hasDefaults {
			use(kind, access, stated, own, in)
			return
		}
		own.Cause = &inventory.Cause{From: name, Tool: "Strimzi", Detail: "as the default for every " + resource.String("kind")}
		in.Add(inventory.Name{Value: name.WithText(fallback), Kind: kind, Role: inventory.Derived, Access: access, Facts: own})
	}
	for _, store := range stores {
		stated := cmp.Or(worker.Scalar(store+"StorageTopic"), config.Get(store+".storage.topic"))
		add(inventory.Topic, inventory.WorkerStorage, stated, defaultGroup+defaultStoreEnds[store])
	}
	add(inventory.Group, inventory.WorkerGroup, cmp.Or(worker.Scalar("groupId"), config.Get("group.id")), defaultGroup)
}
