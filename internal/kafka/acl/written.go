package acl

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// Written is an ACL in the words of any tool. Case, "_" and "-" do not matter in its keywords.
// An empty pattern type is literal, and an empty permission allows.
type Written struct {
	Principal, Host                       string
	ResourceType, PatternType, Permission string
	Operations                            []string
	// Name is unset if the ACL has none, and At then says where the ACL is.
	Name inventory.Value
	At   inventory.Span
}

// Unknown can stand for any part of a Written that a reader cannot work out.
const Unknown = "${unknown}"

var (
	resourceTypes = map[string]inventory.ResourceType{
		"topic": inventory.TopicResource, "group": inventory.GroupResource, "transactionalid": inventory.TransactionResource,
		"cluster": inventory.OtherResource, "delegationtoken": inventory.OtherResource, "user": inventory.OtherResource,
		"subject": inventory.OtherResource, "registry": inventory.OtherResource,
	}
	patternTypes = map[string]inventory.Match{
		"": inventory.Literal, "literal": inventory.Literal, "prefix": inventory.Prefixed, "prefixed": inventory.Prefixed,
	}
	// otherOperations do nothing for a topic or a group.
	otherOperations = []string{"clusteraction", "idempotentwrite", "createtokens", "describetokens", "twophasecommit"}
	withoutJoiners  = strings.NewReplacer("_", "", "-", "")
)

func keyword(text string) string {
	return strings.ToLower(withoutJoiners.Replace(strings.TrimSpace(text)))
}

// Parse returns the ACL, which is unresolved if it has a placeholder or a keyword that Kafka does not have.
func (w Written) Parse() inventory.ACL {
	resource, isResource := resourceTypes[keyword(w.ResourceType)]
	match, isMatch := patternTypes[keyword(w.PatternType)]
	operations, areOperations := parseOperations(w.Operations)
	permission := keyword(w.Permission)
	a := inventory.ACL{Resource: resource, Name: w.Name, Match: match, Operations: operations, Deny: permission == "deny"}
	if inventory.UserPrincipal(w.Principal) != "" {
		a.Principal = w.Principal
	}
	if w.Host != Wildcard {
		a.Host = w.Host
	}
	isNamed := w.Name.Text != "" && inventory.PatternPlaceholderReason(w.Name.Text) == "" && !inventory.OpensVariable(w.Name.Text) &&
		!inventory.HoldsSecret(w.Name.Text)
	isKnown := isNamed && isMatch && areOperations && (a.Deny || permission == "allow" || permission == "")
	a.Unresolved = !isResource || resource != inventory.OtherResource && !isKnown
	if !w.Name.IsSet() {
		a.Name.Span = w.At
	}
	return a
}

func parseOperations(names []string) (operations inventory.Operations, areKnown bool) {
	for _, name := range names {
		name = keyword(name)
		bit := slices.IndexFunc(inventory.OperationNames, func(known string) bool { return strings.EqualFold(known, name) })
		switch {
		case bit >= 0:
			operations |= 1 << bit
		case name == "all":
			operations = inventory.AllOperations
		case !slices.Contains(otherOperations, name):
			return 0, false
		}
	}
	return operations, len(names) > 0
}
