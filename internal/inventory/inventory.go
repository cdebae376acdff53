// Package inventory is the model that readers fill and rules judge: a flat
// list of names, each with a kind, a role and a place in a file.
package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/support/few"
)

// Inventory is everything that was read and derived.
type Inventory struct {
	// Files are those that were read as Kafka's, whether or not they held names.
	Files     []*File
	Names     []Name
	Unchecked []Unchecked
	// Unreadable are the broken files that were plainly meant to be read.
	Unreadable []Unreadable
	// Notices are the guesses that readers made, which the user should know of.
	Notices []string
	// MatchedExtractors are the extractors that found something, by their index in the config.
	MatchedExtractors []int

	// Applications are the names that services give themselves.
	Applications []Value
	// Runtimes are the resources that state a Kafka version.
	Runtimes []Runtime
	// AutoCreate are the values that turn auto.create.topics.enable on.
	AutoCreate []Value
	Connectors []*Connector
	// MirrorConfigs are the properties of dedicated MirrorMaker 2 clusters.
	MirrorConfigs []Settings
	// Topologies are the files that hold a Streams topology's description.
	Topologies []*File
	// ACLs, Principals and Logins say who may use a name.
	ACLs           []ACL
	Principals     []Principal
	Logins         []Login
	SchemaSubjects []SchemaSubject
	// Prior are the declarations that Terraform plans start from, and Moves say which resources have a new address.
	Prior []Name
	Moves []Move
	// Observations are made while names are derived.
	Observations []Observation
}

// Unreadable is a file, or a part of one, that could not be read.
type Unreadable struct {
	At Span
	// Reason never quotes the file, which may hold secrets.
	Reason string
	// Asked is whether the user named the file, and did not merely have it found.
	Asked bool
}

// Unchecked is a name that cannot be worked out: neither passed nor failed.
type Unchecked struct {
	Value
	Reason string
	// Declares marks a topic that would be created, or a part of its declaration.
	Declares bool
}

// Add records a name as given.
func (inv *Inventory) Add(name Name) { inv.Names = append(inv.Names, name) }

// AddWritten records a name, or leaves it unchecked if it holds a placeholder.
// Here, as in Declare and Skip, what follows a secret's key is left out.
func (inv *Inventory) AddWritten(name Name) {
	if isPlain(name.Text) {
		inv.Add(name)
		return
	}
	if reason := PlaceholderReason(name.Text); reason != "" {
		inv.SkipName(name, reason)
		return
	}
	name.Value = name.withoutSecret()
	inv.Add(name)
}

// Use records a topic, group or pattern that a file reads or writes, trimmed as
// Kafka's clients trim it. An unset value is passed over.
func (inv *Inventory) Use(kind Kind, access Access, value Value) {
	if value.IsSet() {
		inv.AddWritten(Name{Value: value.Trim(), Kind: kind, Role: Used, Access: access})
	}
}

// Skip records something that may be a name and cannot be worked out.
func (inv *Inventory) Skip(value Value, reason string) {
	inv.Unchecked = append(inv.Unchecked, Unchecked{Value: value.withoutSecret(), Reason: reason})
}

// SkipName is Skip for a name whose role is known.
func (inv *Inventory) SkipName(name Name, reason string) {
	inv.Unchecked = append(inv.Unchecked, Unchecked{Value: name.withoutSecret(), Reason: reason, Declares: name.Role == Declared})
}

// SkipDeclared is Skip for a declaration that is thereby not known in full.
func (inv *Inventory) SkipDeclared(value Value, reason string) {
	inv.SkipName(Name{Value: value, Role: Declared}, reason)
}

// Sort puts names in the order that decides which of a pair is the later: by
// role, then unchanged before changed, then certain before likely, then path, then
// place. No result depends on the order of reading.
func (inv *Inventory) Sort() {
	few.Sort(inv.Files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	inv.Names = withoutAbsorbed(inv.Names)
	if !slices.IsSortedFunc(inv.Names, compareNames) {
		slices.SortFunc(inv.Names, compareNames)
	}
	inv.Names = mergeRepeatedUses(inv.Names)
	few.Sort(inv.Unchecked, func(a, b Unchecked) int {
		return cmp.Or(a.Compare(b.Span), strings.Compare(a.Text, b.Text), strings.Compare(a.Reason, b.Reason))
	})
	inv.Unchecked = slices.Compact(inv.Unchecked)
	few.Sort(inv.Applications, func(a, b Value) int { return a.Compare(b.Span) })
	few.Sort(inv.Connectors, func(a, b *Connector) int { return a.Settings[0].Key.Compare(b.Settings[0].Key.Span) })
	few.Sort(inv.MirrorConfigs, func(a, b Settings) int { return a[0].Key.Compare(b[0].Key.Span) })
	few.Sort(inv.ACLs, func(a, b ACL) int { return a.Name.Compare(b.Name.Span) })
	few.Sort(inv.Logins, func(a, b Login) int { return a.At.Compare(b.At) })
	few.Sort(inv.Topologies, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
}

func compareNames(a, b Name) int {
	if a.Role != b.Role {
		return cmp.Compare(a.Role, b.Role)
	}
	if (a.Flags^b.Flags)&Changed != 0 {
		return cmp.Compare(a.Flags&Changed, b.Flags&Changed)
	}
	if a.Evidence != b.Evidence {
		return cmp.Compare(a.Evidence, b.Evidence)
	}
	if order := a.Compare(b.Span); order != 0 {
		return order
	}
	if order := strings.Compare(a.Text, b.Text); order != 0 {
		return order
	}
	return cmp.Or(compareUsers(&a, &b), cmp.Compare(b.Access, a.Access), a.UsedAt().Compare(b.UsedAt()))
}

// Compare orders spans by path and then by place.
func (s Span) Compare(other Span) int {
	if s.File != other.File {
		if order := strings.Compare(s.File.Path, other.File.Path); order != 0 {
			return order
		}
	}
	return cmp.Compare(s.Start, other.Start)
}
