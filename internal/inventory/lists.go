package inventory

import "slices"

// This file has all the code that goes through every list of an Inventory. Its
// test fails when a new field is left out.

// Merge moves everything of other into inv.
func (inv *Inventory) Merge(other *Inventory) {
	if len(inv.Names) > 0 {
		inv.appendAll(other)
		return
	}
	// There can be millions of names, so the first list of them is not copied.
	rest := *other
	rest.Names = nil
	inv.appendAll(&rest)
	inv.Names = other.Names
}

// Clone returns a copy that can be sorted and added to. It shares files and facts with inv.
func (inv *Inventory) Clone() *Inventory {
	clone := &Inventory{}
	clone.appendAll(inv)
	return clone
}

func (inv *Inventory) appendAll(other *Inventory) {
	inv.Files = append(inv.Files, other.Files...)
	inv.Names = append(inv.Names, other.Names...)
	inv.Unchecked = append(inv.Unchecked, other.Unchecked...)
	inv.Unreadable = append(inv.Unreadable, other.Unreadable...)
	inv.Notices = append(inv.Notices, other.Notices...)
	inv.MatchedExtractors = append(inv.MatchedExtractors, other.MatchedExtractors...)
	inv.Applications = append(inv.Applications, other.Applications...)
	inv.Runtimes = append(inv.Runtimes, other.Runtimes...)
	inv.AutoCreate = append(inv.AutoCreate, other.AutoCreate...)
	inv.Connectors = append(inv.Connectors, other.Connectors...)
	inv.MirrorConfigs = append(inv.MirrorConfigs, other.MirrorConfigs...)
	inv.Topologies = append(inv.Topologies, other.Topologies...)
	inv.ACLs = append(inv.ACLs, other.ACLs...)
	inv.Principals = append(inv.Principals, other.Principals...)
	inv.Logins = append(inv.Logins, other.Logins...)
	inv.SchemaSubjects = append(inv.SchemaSubjects, other.SchemaSubjects...)
	inv.Prior = append(inv.Prior, other.Prior...)
	inv.Moves = append(inv.Moves, other.Moves...)
	inv.Observations = append(inv.Observations, other.Observations...)
}

// EachEntrySpan visits the place of each entry that a finding can be about.
func (inv *Inventory) EachEntrySpan(visit func(*Span)) {
	for i := range inv.Names {
		visit(&inv.Names[i].Span)
	}
	for i := range inv.Unchecked {
		visit(&inv.Unchecked[i].Span)
	}
	for i := range inv.Unreadable {
		visit(&inv.Unreadable[i].At)
	}
	for i := range inv.ACLs {
		visit(&inv.ACLs[i].Name.Span)
	}
	for i := range inv.SchemaSubjects {
		visit(&inv.SchemaSubjects[i].Span)
	}
	eachValueSpan(inv.Applications, visit)
	eachValueSpan(inv.AutoCreate, visit)
}

// EachSpan visits every place that a reader has recorded, including unset ones.
// A place that several names share is visited more than once.
func (inv *Inventory) EachSpan(visit func(*Span)) {
	inv.EachEntrySpan(visit)
	inv.eachLoginSpan(visit)
	for i := range inv.Names {
		if facts := inv.Names[i].Facts; facts != nil {
			facts.eachSpan(visit)
		}
	}
	for i := range inv.Prior {
		visit(&inv.Prior[i].Span)
		inv.Prior[i].Facts.eachSpan(visit)
	}
	for _, connector := range inv.Connectors {
		visit(&connector.Name.Span)
		connector.Settings.eachSpan(visit)
	}
	for _, settings := range inv.MirrorConfigs {
		settings.eachSpan(visit)
	}
}

func (f *Facts) eachSpan(visit func(*Span)) {
	for cause := f.Cause; cause != nil; cause = cause.Earlier {
		visit(&cause.From.Span)
	}
	visit(&f.UsedAt)
	for i := range f.AlsoUsedAt {
		visit(&f.AlsoUsedAt[i])
	}
	if f.Application != nil {
		visit(&f.Application.NamedAt)
	}
	if d := f.Declaration; d != nil {
		visit(&d.Partitions.Span)
		visit(&d.Replicas.Span)
		visit(&d.KubernetesName.Span)
		d.Settings.eachSpan(visit)
		eachValueSpan(d.Unresolved, visit)
	}
}

func (s Settings) eachSpan(visit func(*Span)) {
	for i := range s {
		visit(&s[i].Key.Span)
		visit(&s[i].Value.Span)
	}
}

func eachValueSpan(values []Value, visit func(*Span)) {
	for i := range values {
		visit(&values[i].Span)
	}
}

// Listing returns the inventory as a list of some names, without what it knows
// about applications, brokers and tools.
func (inv *Inventory) Listing(names []Name) *Inventory {
	return &Inventory{
		Files: slices.Clip(inv.Files), Names: names,
		Unchecked: slices.Clip(inv.Unchecked), Unreadable: slices.Clip(inv.Unreadable), Notices: slices.Clip(inv.Notices),
	}
}
