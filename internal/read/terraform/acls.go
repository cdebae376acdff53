package terraform

import (
	"cmp"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/acl"
)

// aclSchema says which arguments of a provider's resource describe an ACL.
type aclSchema struct{ principal, host, patternType, operation, permission string }

var aclSchemas = map[string]aclSchema{
	"kafka_acl":              {"acl_principal", "acl_host", "resource_pattern_type_filter", "acl_operation", "acl_permission_type"},
	"confluent_kafka_acl":    {"principal", "host", "pattern_type", "operation", "permission"},
	"aiven_kafka_native_acl": {"principal", "host", "pattern_type", "operation", "permission_type"},
	"redpanda_acl":           {"principal", "host", "resource_pattern_type", "operation", "permission_type"},
}

// subjectArguments has the argument that names the subject, for each resource that registers a schema.
var subjectArguments = map[string]string{
	"confluent_schema": "subject_name", "aiven_kafka_schema": "subject_name",
	"schemaregistry_schema": "subject", "redpanda_schema": "subject",
}

const (
	aivenACL    = "aiven_kafka_acl"
	googleACL   = "google_managed_kafka_acl"
	roleBinding = "confluent_role_binding"
)

// accessKeywords occur in the type of every resource in this file.
var accessKeywords = []string{
	"kafka_acl", "kafka_native_acl", "redpanda_acl", roleBinding,
	"confluent_schema", "aiven_kafka_schema", "schemaregistry_schema", "redpanda_schema",
}

// isAccess reports whether a type of resource is an ACL, a role or a subject.
func isAccess(resource string) bool {
	_, isACL := aclSchemas[resource]
	return isACL || subjectArguments[resource] != "" || resource == aivenACL || resource == googleACL || resource == roleBinding
}

// accessResource is one instance of such a resource, from configuration or from a plan.
type accessResource struct {
	resource string
	field    func(name string) *value
	at       inventory.Span
}

func (m *instance) gatherAccess(b *block, one repetition, doubt *value) {
	field := func(name string) *value {
		v := one.field(b, name)
		m.spend(v.nested)
		if doubt != nil && !strings.Contains(name, "principal") && name != "username" {
			return doubt // The resource may not exist, so only its owner is of use.
		}
		if a, isStated := b.arguments[name]; isStated && v.at.File == nil {
			return v.placedAt(a.written().Span)
		}
		return v
	}
	accessResource{b.labels[0], field, b.at}.record(&m.found)
}

// textOf is empty for null.
func textOf(v *value) string {
	if v != nil && !v.isKnown() {
		return acl.Unknown
	}
	if v == nil || !v.isScalar() {
		return ""
	}
	return v.text
}

func (r accessResource) text(argument string) string { return textOf(r.field(argument)) }

func (r accessResource) name(argument string) inventory.Value {
	v := r.field(argument)
	if !v.isScalar() {
		return inventory.Value{}
	}
	return inventory.Value{Text: v.text, Span: cmp.Or(v.at, r.at)}
}

func (r accessResource) record(inv *inventory.Inventory) {
	switch s, isACL := aclSchemas[r.resource]; {
	case isACL:
		inv.ACLs = append(inv.ACLs, acl.Written{
			Principal: r.text(s.principal), Host: r.text(s.host), Permission: r.text(s.permission),
			Operations:   []string{r.text(s.operation)},
			ResourceType: r.text("resource_type"), PatternType: r.text(s.patternType), Name: r.name("resource_name"), At: r.at,
		}.Parse())
	case r.resource == aivenACL:
		r.recordAiven(inv)
	case r.resource == googleACL:
		r.recordGoogle(inv)
	case r.resource == roleBinding: // A role gives rights that no ACL shows.
		inv.ACLs = append(inv.ACLs, acl.Written{Principal: r.text("principal"), At: r.at}.Parse())
	default:
		if subject := r.name(subjectArguments[r.resource]); subject.Text != "" {
			inv.SchemaSubjects = append(inv.SchemaSubjects, inventory.SchemaSubject{Value: subject})
		}
	}
}

var aivenPermissions = map[string][]string{"read": {"Read"}, "write": {"Write"}, "readwrite": {"Read", "Write"}, "admin": {"All"}}

// recordAiven reads Aiven's own kind of ACL, whose user and topic are globs, and which restricts no group.
func (r accessResource) recordAiven(inv *inventory.Inventory) {
	principal := inventory.UserPrincipal(r.text("username"))
	if principal != inventory.AnyPrincipal && strings.ContainsAny(principal, "*?") {
		principal = ""
	}
	topics := acl.Written{
		Principal: principal, ResourceType: "topic", Operations: aivenPermissions[r.text("permission")], Name: r.name("topic"), At: r.at,
	}.Parse()
	if strings.ContainsAny(topics.Name.Text, "*?") {
		topics.Match = inventory.Glob
	}
	groups := acl.Written{Principal: principal, ResourceType: "group", At: r.at}.Parse()
	inv.ACLs = append(inv.ACLs, topics, groups)
}

var googleResources = map[string]string{
	"topic": "topic", "consumerGroup": "group", "transactionalId": "transactionalId", "cluster": "cluster",
}

// recordGoogle reads an id such as "topic/orders", "topicPrefixed/shop." or "allTopics", and its entries.
func (r accessResource) recordGoogle(inv *inventory.Inventory) {
	id := r.name("acl_id")
	kind, _, hasName := strings.Cut(id.Text, "/")
	written := acl.Written{Name: id.WithText(acl.Wildcard), At: r.at}
	if hasName {
		written.Name = id.Slice(len(kind)+len("/"), len(id.Text))
	} else if plural, isAll := strings.CutPrefix(kind, "all"); isAll && plural != "" {
		kind = strings.ToLower(plural[:1]) + strings.TrimSuffix(plural[1:], "s")
	}
	kind, isPrefixed := strings.CutSuffix(kind, "Prefixed")
	if isPrefixed {
		written.PatternType = "prefixed"
	}
	written.ResourceType = googleResources[kind]
	entries := r.field("acl_entries")
	if !entries.isSequence() {
		inv.ACLs = append(inv.ACLs, written.Parse())
		return
	}
	for _, entry := range entries.items {
		written.Principal = textOf(entry.get("principal"))
		written.Host = textOf(entry.get("host"))
		written.Permission = textOf(entry.get("permission_type"))
		written.Operations = []string{textOf(entry.get("operation"))}
		inv.ACLs = append(inv.ACLs, written.Parse())
	}
}
