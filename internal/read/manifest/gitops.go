package manifest

import (
	"cmp"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

var gitopsReader = format.Reader{
	Name:     "kafka-gitops",
	Plans:    true,
	Keywords: []string{"partitions", "replication", "produces", "consumes", "storage-topics", "group-id", "application-id"},
	Wants:    func(in *format.Input) bool { return format.MayHaveKey(in.File.Text, "topics", "services") },
	Document: readGitops,
	Claims:   format.MatchesAll(format.TopKey("topics"), `^ +partitions *:`, `^ +replication *:`),
}

var gitopsFields = fields{settings: "configs", single: []string{"partitions", "replication"}}

func readGitops(root *tree.Node, in *format.Input) bool {
	if !isGitops(root) {
		return false
	}
	if topics := root.Get("topics").Entries(); len(topics) > 0 {
		replicas := gitopsDefaultReplicas(root, in)
		for _, topic := range topics {
			in.Declare(topic.Key, inventory.Cluster{}, &inventory.Declaration{
				Format: "kafka-gitops", Owner: "kafka-gitops",
				Partitions: topic.Value.Scalar("partitions"),
				Replicas:   cmp.Or(topic.Value.Scalar("replication"), replicas),
				Settings:   topic.Value.Get("configs").Settings(),
				Unresolved: gitopsFields.unresolved(topic.Value, in),
			})
		}
	}
	for _, service := range root.Get("services").Entries() {
		in.Within(inventory.NewApplication(inventory.DescribedApplication, service.Key), func() { readGitopsService(service.Value, in) })
	}
	return true
}

// isGitops is strict, as kafka-gitops is: a Helm chart's values can look much
// the same, and there a key need not be the topic's name.
func isGitops(root *tree.Node) bool {
	if !hasOnly(root, "settings", "topics", "services", "users", "customServiceAcls", "customUserAcls") {
		return false
	}
	topics := root.Get("topics").Entries()
	isTopic := func(p tree.Pair) bool {
		return p.Value.Get("partitions") != nil && hasOnly(p.Value, "partitions", "replication", "configs")
	}
	isService := func(p tree.Pair) bool {
		kind := p.Value.String("type")
		return kind == "kafka-streams" || kind == "kafka-connect" ||
			kind == "application" && hasAny(p.Value, "produces", "consumes", "principal", "group-id")
	}
	return slices.ContainsFunc(root.Get("services").Entries(), isService) ||
		root.Get("settings", "topics", "defaults", "replication") != nil ||
		slices.ContainsFunc(topics, func(p tree.Pair) bool { return isTopic(p) && p.Value.Get("replication") != nil }) ||
		len(topics) > 0 && !slices.ContainsFunc(topics, func(p tree.Pair) bool { return !isTopic(p) })
}

// gitopsDefaultReplicas looks in the file, and then in a state file beside it
// that names it as its file of topics.
func gitopsDefaultReplicas(root *tree.Node, in *format.Input) inventory.Value {
	defaultOf := func(state *tree.Node) inventory.Value {
		return state.Scalar("settings", "topics", "defaults", "replication")
	}
	if root.Get("settings") != nil {
		return defaultOf(root)
	}
	for _, name := range []string{"state.yaml", "state.yml"} {
		state := openDocument(in.Beside(name))
		if in.Beside(state.String("settings", "files", "topics")).Entry == in.Entry {
			return defaultOf(state)
		}
	}
	return inventory.Value{}
}

func readGitopsService(service *tree.Node, in *format.Input) {
	for _, user := range append([]tree.Pair{{Value: service}}, service.Get("connectors").Entries()...) {
		in.Within(inventory.NewApplication(inventory.ConnectorApplication, user.Key), func() {
			useAll(user.Value.Get("produces"), inventory.Write, in)
			useAll(user.Value.Get("consumes"), inventory.Read, in)
		})
	}
	for _, storage := range service.Get("storage-topics").Entries() {
		in.Use(inventory.Topic, inventory.ReadWrite, storage.Value.Scalar())
	}
	useLiteral(inventory.Group, inventory.UnknownAccess, service.Scalar("group-id"), in)
	useApplicationID(service.Scalar("application-id"), in)
}
