package inventory

import (
	"path"
	"strings"
)

// ACL allows or denies a principal some operations on the resources that have a name.
type ACL struct {
	// Principal is as Kafka writes it, as in "User:router". It is empty if it is not known.
	Principal string
	Resource  ResourceType
	// Name is always set, but its text means nothing if the ACL is Unresolved.
	Name       Value
	Match      Match
	Operations Operations
	Deny       bool
	// Host is the client's address, or empty for all.
	Host string
	// Unresolved marks an ACL that may allow anything, because a part other than its principal is not known.
	Unresolved bool
	// InFullList marks an ACL of a resource that states all of its principal's ACLs, as a KafkaUser does.
	InFullList bool
	Cluster    Cluster
}

// AnyPrincipal is the principal of an ACL that applies to everyone.
const AnyPrincipal = "User:*"

// OnCluster returns the ACL's cluster. The config's choice for the file wins.
func (a *ACL) OnCluster() Cluster {
	if a.Name.File != nil && a.Name.File.Cluster != (Cluster{}) {
		return a.Name.File.Cluster
	}
	return a.Cluster
}

// ResourceType is what an ACL is about.
type ResourceType uint8

// The types of resource. OtherResource is the cluster, a token or a user, and has no name to check.
const (
	OtherResource ResourceType = iota
	TopicResource
	GroupResource
	TransactionResource
)

func (t ResourceType) String() string {
	return [...]string{"resource", "topic", "group", "transactional id"}[t]
}

// Match says how an ACL's name selects resources.
type Match uint8

// The ways to match.
const (
	Literal  Match = iota // The name itself, or every name if it is "*".
	Prefixed              // Every name that starts with it.
	Glob                  // Aiven's own ACLs, in which "*" and "?" are wildcards.
)

// Operations is a set of Kafka's operations.
type Operations uint16

// The operations on topics and groups.
const (
	ReadOperation Operations = 1 << iota
	WriteOperation
	CreateOperation
	DeleteOperation
	AlterOperation
	DescribeOperation
	DescribeConfigsOperation
	AlterConfigsOperation
	AllOperations Operations = 1<<iota - 1
)

// OperationNames are in the order of the bits.
var OperationNames = []string{"Read", "Write", "Create", "Delete", "Alter", "Describe", "DescribeConfigs", "AlterConfigs"}

// Names returns the operations as Kafka's tools spell them.
func (o Operations) Names() []string {
	if o == AllOperations {
		return []string{"All"}
	}
	var names []string
	for i, name := range OperationNames {
		if o&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// Principal is what is known of a user, apart from its ACLs. One user may have several entries.
type Principal struct {
	Name string
	// Secret is a Kubernetes Secret that contains the user's credentials.
	Secret string
	// SecretOf is set in place of Name if Secret has the credentials of whoever owns that Secret, which may be the same one.
	SecretOf string
	// Exempt marks a user whose ACLs do not show all that it may do, such as a super user.
	Exempt bool
}

// UserPrincipal returns the principal of a user name, or "" if the name is not known.
func UserPrincipal(name string) string {
	if name == "" || OpensVariable(name) || PlaceholderReason(name) != "" {
		return ""
	}
	return "User:" + strings.TrimPrefix(name, "User:")
}

// Login says who an application connects as. If Principal, Secret and Worker are all empty, that is not known.
type Login struct {
	// At must never be quoted, as a password is often on the same line.
	At Span
	// Application is nil for the module of the file.
	Application *Application
	Principal   string
	// Secret is a Kubernetes Secret that the application mounts. It may have nothing to do with Kafka.
	Secret string
	// Worker is the Connect cluster that runs a connector, and logs in for it.
	Worker string
	// Only is Read for a consumer's login and Write for a producer's.
	Only Access
	// Cluster is set if the application has a login for each of several clusters.
	Cluster Cluster
	// Partial marks a login that may not apply to all of the application's names, such as that of one profile.
	Partial bool
}

// SchemaSubject is a subject that a file registers in a schema registry.
type SchemaSubject struct{ Value }

func (inv *Inventory) eachLoginSpan(visit func(*Span)) {
	for i := range inv.Logins {
		visit(&inv.Logins[i].At)
		if application := inv.Logins[i].Application; application != nil {
			visit(&application.NamedAt)
		}
	}
}

// IsApplicationConfig reports whether a framework loads the file by its name, for all of a module's code.
func IsApplicationConfig(file string) bool {
	name := path.Base(file)
	stem := name[:max(0, strings.IndexAny(name, ".-"))]
	return stem == "application" || stem == "appsettings" || strings.HasPrefix(name, "microprofile-config")
}
