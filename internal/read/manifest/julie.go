package manifest

import (
	"cmp"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

var julieReader = format.Reader{
	Name:     "JulieOps",
	Plans:    true,
	Keywords: []string{"projects", "special_topics"},
	Wants: func(in *format.Input) bool {
		return format.MayHaveKey(in.File.Text, "topics", "special_topics", "principal") && format.MayHaveKey(in.File.Text, "context")
	},
	Document: readJulie,
	Claims:   format.MatchesAll(format.TopKey("context"), format.TopKey("projects"), `\btopics"? *:`),
}

var julieFields = fields{
	"config", []string{"name", "dataType", "plan"},
	[]string{"schemas", "consumers", "producers", "metadata", "subject.name.strategy"},
}

// readJulie names a topic by the context, the other top-level values, the project, the topic and its dataType. Special
// topics have no prefix. A finding points at the topic's own name.
func readJulie(root *tree.Node, in *format.Input) bool {
	projects, special := root.Get("projects").Items(), root.Get("special_topics").Items()
	if !root.Scalar("context").IsSet() || len(special) == 0 && !slices.ContainsFunc(projects, isJulieProject) {
		return false
	}
	naming := newJulieNaming(root, in)
	for _, project := range projects {
		for _, topic := range project.Get("topics").Items() {
			if project.Scalar("name").IsSet() {
				declareJulieTopic(naming.name(project, topic), topic, in)
			} else {
				nameless(topic, "project name", in)
			}
		}
		readJulieUsers(project, in)
	}
	for _, topic := range special {
		declareJulieTopic(topic.Scalar("name").Text, topic, in)
	}
	for _, registry := range root.Get("platform", "schema_registry", "instances").Items() {
		useLiteral(inventory.Topic, inventory.ReadWrite, registry.Scalar("topic"), in)
	}
	return true
}

func isJulieProject(project *tree.Node) bool {
	anyHas := func(list []*tree.Node, key string) bool {
		return slices.ContainsFunc(list, func(item *tree.Node) bool { return item.Get(key) != nil })
	}
	return anyHas(project.Get("topics").Items(), "name") ||
		anyHas(julieUsers(project, "consumers", "producers", "streams", "connectors", "ksql"), "principal")
}

func declareJulieTopic(fullName string, topic *tree.Node, in *format.Input) {
	name := topic.Scalar("name")
	if !name.IsSet() {
		nameless(topic, "name", in)
		return
	}
	const partitions, replicas = "num.partitions", "replication.factor"
	settings := sentSettings(topic.Get("config"))
	declaration := &inventory.Declaration{
		Format: "JulieOps", Owner: "JulieOps", Partitions: settings.Get(partitions), Replicas: settings.Get(replicas),
	}
	declaration.Settings = slices.DeleteFunc(settings, func(s inventory.Setting) bool {
		return s.Key.Text == partitions || s.Key.Text == replicas
	})
	declaration.Unresolved = julieFields.unresolved(topic, in)
	if plan := topic.Scalar("plan"); plan.IsSet() {
		in.Skip(plan, "the plan's settings are in a separate file that is given to JulieOps")
		declaration.Unresolved = append(declaration.Unresolved, plan)
	}
	in.Declare(name.WithText(fullName), inventory.Cluster{}, declaration)
	for _, consumer := range julieUsers(topic, "consumers") {
		in.Within(julieApplication(consumer), func() { useLiteral(inventory.Group, inventory.UnknownAccess, consumer.Scalar("group"), in) })
	}
}

// julieUsers returns the principals of some kinds. Kinds that have artefacts
// too keep their principals one level down.
func julieUsers(parent *tree.Node, kinds ...string) []*tree.Node {
	var users []*tree.Node
	for _, kind := range kinds {
		users = slices.Concat(users, parent.Get(kind).Items(), parent.Get(kind, "access_control").Items())
	}
	return users
}

// readJulieUsers records the names that JulieOps takes as written, with no prefix.
func readJulieUsers(project *tree.Node, in *format.Input) {
	for _, user := range julieUsers(project, "consumers", "streams", "connectors", "ksql") {
		in.Within(julieApplication(user), func() { readJulieUser(user, in) })
	}
}

// julieApplication names a user by its application id, or else by its principal.
func julieApplication(user *tree.Node) *inventory.Application {
	return inventory.NewApplication(inventory.DescribedApplication, cmp.Or(user.Scalar("applicationId"), user.Scalar("principal")))
}

func readJulieUser(user *tree.Node, in *format.Input) {
	useAll(user.Get("topics", "read"), inventory.Read, in)
	useAll(user.Get("topics", "write"), inventory.Write, in)
	for _, key := range []string{"status_topic", "offset_topic", "configs_topic"} {
		useLiteral(inventory.Topic, inventory.ReadWrite, user.Scalar(key), in)
	}
	useLiteral(inventory.Group, inventory.UnknownAccess, user.Scalar("group"), in)
	useApplicationID(user.Scalar("applicationId"), in)
}
