// Package acl decides what a set of ACLs allows, as Kafka's StandardAuthorizer does.
package acl

import (
	"path"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// Wildcard stands for every name, but only alone and in a literal ACL.
const Wildcard = "*"

// Covers reports whether an ACL is about a resource.
func Covers(a *inventory.ACL, resource inventory.ResourceType, name string) bool {
	switch {
	case a.Resource != resource:
		return false
	case a.Match == inventory.Prefixed:
		return strings.HasPrefix(name, a.Name.Text)
	case a.Match == inventory.Glob:
		matches, _ := path.Match(a.Name.Text, name) // A broken glob matches nothing.
		return matches || a.Name.Text == Wildcard
	}
	return a.Name.Text == name || a.Name.Text == Wildcard
}

// Index finds the ACLs that cover a resource, in a time that does not grow with the number of other ACLs.
type Index struct {
	byName map[indexKey][]*inventory.ACL
	globs  []*inventory.ACL
	// hasPrefixOfLength saves a search for each of the other lengths.
	hasPrefixOfLength map[int]bool
}

type indexKey struct {
	resource inventory.ResourceType
	match    inventory.Match
	name     string
}

// NewIndex leaves out the ACLs that are unresolved.
func NewIndex(acls []inventory.ACL) *Index {
	x := &Index{byName: map[indexKey][]*inventory.ACL{}, hasPrefixOfLength: map[int]bool{}}
	for i := range acls {
		a := &acls[i]
		key := indexKey{a.Resource, a.Match, a.Name.Text}
		switch {
		case a.Unresolved:
		case a.Match == inventory.Glob:
			x.globs = append(x.globs, a)
		case a.Match == inventory.Prefixed:
			x.hasPrefixOfLength[len(key.name)] = true
			fallthrough
		default:
			x.byName[key] = append(x.byName[key], a)
		}
	}
	return x
}

// Covering returns the ACLs of every principal that are about a resource.
func (x *Index) Covering(resource inventory.ResourceType, name string) (found []*inventory.ACL) {
	found = append(found, x.byName[indexKey{resource, inventory.Literal, name}]...)
	if name != Wildcard {
		found = append(found, x.byName[indexKey{resource, inventory.Literal, Wildcard}]...)
	}
	for length := range len(name) + 1 {
		if x.hasPrefixOfLength[length] {
			found = append(found, x.byName[indexKey{resource, inventory.Prefixed, name[:length]}]...)
		}
	}
	for _, a := range x.globs {
		if Covers(a, resource, name) {
			found = append(found, a)
		}
	}
	return found
}

// Allowed returns what a principal may do from a host, given the ACLs that cover a resource.
// A Deny wins over every Allow. Only an Allow implies other operations.
func Allowed(covering []*inventory.ACL, principal, host string) inventory.Operations {
	var allowed, denied inventory.Operations
	for _, a := range covering {
		switch {
		case a.Principal != principal && a.Principal != inventory.AnyPrincipal, a.Host != "" && a.Host != host:
		case a.Deny:
			denied |= a.Operations
		default:
			allowed |= withImplied(a.Operations)
		}
	}
	return allowed &^ denied
}

func withImplied(operations inventory.Operations) inventory.Operations {
	if operations&(inventory.ReadOperation|inventory.WriteOperation|inventory.DeleteOperation|inventory.AlterOperation) != 0 {
		operations |= inventory.DescribeOperation
	}
	if operations&inventory.AlterConfigsOperation != 0 {
		operations |= inventory.DescribeConfigsOperation
	}
	return operations
}
