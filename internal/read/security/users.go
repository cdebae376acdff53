// Package security reads who may do what: ACLs, the users that they are for, and who each application logs in as.
package security

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/acl"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// Readers are this package's readers.
var Readers = []format.Reader{userReader, jikkouReader, loginReader}

var userReader = format.Reader{
	Name:     "KafkaUser",
	Keywords: []string{"KafkaUser"},
	Document: func(root *tree.Node, in *format.Input) bool {
		switch {
		case isStrimzi(root, "KafkaUser"):
			readUser(root, in)
		case isStrimzi(root, "KafkaUserList"):
			for _, item := range root.Get("items").Items() {
				readUser(item, in)
			}
		default:
			return false
		}
		return true
	},
}

// clusterSchemes are the same as those of the operators' topics.
var clusterSchemes = map[string]struct{ scheme, label string }{
	format.StrimziGroup: {"strimzi", "strimzi.io/cluster"},
	format.IBMGroup:     {"eventstreams", "eventstreams.ibm.com/cluster"},
}

// isStrimzi also takes IBM's copy of a Strimzi resource.
func isStrimzi(root *tree.Node, kind string) bool {
	_, isKnown := clusterSchemes[root.APIGroup()]
	return isKnown && root.String("kind") == kind
}

// clusterOf returns the Kafka cluster of a user, or the Connect cluster of a connector.
func clusterOf(resource *tree.Node) inventory.Cluster {
	operator := clusterSchemes[resource.APIGroup()]
	id := resource.String("metadata", "labels", operator.label)
	if id == "" || inventory.PlaceholderReason(id) != "" {
		return inventory.Cluster{}
	}
	return inventory.Cluster{Scheme: operator.scheme, ID: id}
}

func readUser(user *tree.Node, in *format.Input) {
	name, spec := user.String("metadata", "name"), user.Get("spec")
	principal := inventory.UserPrincipal(name)
	if principal != "" && strings.HasPrefix(spec.String("authentication", "type"), "tls") {
		principal = "User:CN=" + name
	}
	rules := spec.Get("authorization", "acls")
	if principal != "" { // A user without a list of ACLs gets its rights in some other way.
		in.Principals = append(in.Principals, inventory.Principal{Name: principal, Secret: name, Exempt: len(rules.Items()) == 0})
	}
	cluster := clusterOf(user)
	for _, rule := range rules.Items() {
		resource := rule.Get("resource")
		parsed := acl.Written{
			Principal: principal, Host: rule.String("host"), Permission: rule.String("type"),
			ResourceType: resource.String("type"), PatternType: resource.String("patternType"),
			Operations: texts(cmp.Or(rule.Get("operations"), rule.Get("operation"))),
			Name:       resource.Scalar("name"), At: rule.Span,
		}.Parse()
		parsed.Cluster = cluster
		parsed.InFullList = true
		in.ACLs = append(in.ACLs, parsed)
	}
}

// texts returns the items of a list, or a scalar alone.
func texts(node *tree.Node) []string {
	if node.Is(tree.Scalar) {
		return []string{node.Text}
	}
	var all []string
	for _, item := range node.Items() {
		all = append(all, item.Text)
	}
	return all
}

const jikkouGroup = "kafka.jikkou.io"

var jikkouReader = format.Reader{
	Name:     "Jikkou",
	Keywords: []string{"KafkaPrincipal"},
	// The whole file is read at its first document, as a principal may have a role of a later one.
	Document: func(root *tree.Node, in *format.Input) bool {
		if root != in.Documents[0] {
			return false
		}
		roles := map[string]*tree.Node{}
		for _, role := range jikkouResources(in.Documents, "KafkaPrincipalRole") {
			roles[role.String("metadata", "name")] = role
		}
		principals := jikkouResources(in.Documents, "KafkaPrincipalAuthorization")
		for _, principal := range principals {
			readJikkouPrincipal(principal, roles, in)
		}
		return len(roles)+len(principals) > 0
	},
}

// jikkouResources returns the resources of a kind, alone or in lists, that are not marked to be deleted or ignored.
func jikkouResources(documents []*tree.Node, kind string) (found []*tree.Node) {
	for _, document := range documents {
		switch {
		case document.APIGroup() != jikkouGroup:
		case document.String("kind") == kind:
			found = append(found, document)
		case document.String("kind") == kind+"List":
			found = append(found, document.Get("items").Items()...)
		}
	}
	return slices.DeleteFunc(found, func(resource *tree.Node) bool {
		annotations := resource.Get("metadata", "annotations")
		return annotations.String("jikkou.io/delete") == "true" || annotations.String("jikkou.io/ignore") == "true"
	})
}

// maxACLs keeps the work linear when many principals share large roles.
const maxACLs = 200_000

func readJikkouPrincipal(resource *tree.Node, roles map[string]*tree.Node, in *format.Input) {
	principal := resource.String("metadata", "name")
	add := func(owner *tree.Node) {
		for _, rule := range owner.Get("spec", "acls").Items() {
			target := rule.Get("resource")
			// Jikkou expands the pattern type MATCH against the cluster's topics, so that stays unresolved.
			parsed := acl.Written{
				Principal: principal, Host: rule.String("host"), Permission: rule.String("type"),
				ResourceType: target.String("type"), PatternType: cmp.Or(target.String("patternType"), target.String("pattern_type")),
				Operations: texts(rule.Get("operations")), Name: target.Scalar("pattern"), At: rule.Span,
			}.Parse()
			parsed.InFullList = true
			in.ACLs = append(in.ACLs, parsed)
		}
	}
	add(resource)
	for _, name := range resource.Get("spec", "roles").Items() {
		switch role := roles[name.Text]; {
		case role == nil: // It is in another file.
			in.Principals = append(in.Principals, inventory.Principal{Name: principal, Exempt: true})
		case len(in.ACLs) > maxACLs:
			in.Principals = append(in.Principals, inventory.Principal{Name: principal, Exempt: true})
			in.Skip(name.Value, "the roles of this file expand to more than the limit of 200,000 ACLs")
		default:
			add(role)
		}
	}
}
