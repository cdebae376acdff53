package connectors

import (
	"cmp"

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
	Name:       workerFormat,
	Plans:      true,
	Keywords:   []string{".storage.topic"},
	Properties: func(settings inventory.Settings, in *format.Input) bool { return useStores(settings, nil, in) },
}

func useStores(settings inventory.Settings, facts *inventory.Facts, in *format.Input) (found bool) {
	for _, store := range stores {
		topic := settings.Get(store + ".storage.topic")
		found = found || topic.IsSet()
		use(inventory.Topic, inventory.ReadWrite, topic, facts, in)
	}
	return found
}

var workerResource = format.Reader{
	Name:     workerFormat,
	Plans:    true,
	Keywords: []string{workerKind},
	Document: func(root *tree.Node, in *format.Input) bool {
		if !isStrimzi(root, workerKind) {
			return false
		}
		in.Within(workloadOf(root), func() { useStrimziWorker(root.Get("spec"), nil, in) })
		return true
	},
	Claims: claimsKind(workerKind),
}

// useStrimziWorker reads the fields of Strimzi's v1, or else the config of v1beta2.
func useStrimziWorker(worker *tree.Node, facts *inventory.Facts, in *format.Input) {
	config := worker.Get("config").Settings()
	for _, store := range stores {
		use(inventory.Topic, inventory.ReadWrite, cmp.Or(worker.Scalar(store+"StorageTopic"), config.Get(store+".storage.topic")), facts, in)
	}
	use(inventory.Group, inventory.UnknownAccess, cmp.Or(worker.Scalar("groupId"), config.Get("group.id")), facts, in)
}
