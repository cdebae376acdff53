// Package published reads the JSON that "topicvet list" printed in another repository.
// Members that it does not know are passed over, as the format only grows.
package published

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

var errNotAList = errors.New(`it is not the output of "topicvet list --format json"`)

var opening = lazy.Regexp(`\A\s*\{\s*"version": *\d+,\s*"(repository|names)":`)

// Resembles reports whether text is plainly meant to be such a list, even if it is cut short or its keys are sorted.
func Resembles(text string) bool {
	return opening().MatchString(text[:min(len(text), 128)]) || strings.Contains(text, `"unchecked":`) && strings.Contains(text, `"names":`)
}

// Read returns the names of a list, except those in test folders. Each has its place in the list's own file.
// It builds no tree, as a run may read a thousand lists.
func Read(file *inventory.File) ([]inventory.Name, error) {
	if err := tree.CheckJSON(file); err != nil {
		return nil, err
	}
	r := reader{JSONCursor: tree.JSONCursor{File: file}, facts: map[factsKey]*inventory.Facts{}}
	if r.Peek() != '{' {
		return nil, errNotAList
	}
	var version string
	var failure error
	for r.Step(); r.Peek() != '}'; {
		switch key := r.Quoted().Text; {
		case key == "version":
			version = r.Skip().Text
		case key == "repository":
			file.Repository = r.Skip().Text
		case key == "names" && r.Peek() == '[':
			failure = r.readNames()
		default:
			r.Skip()
		}
	}
	switch {
	case version == "" || r.names == nil:
		return nil, errNotAList
	case version != "1":
		return nil, fmt.Errorf("it has version %s, and this topicvet reads version 1: upgrade topicvet", version)
	}
	// Lists of the first release do not name their repository.
	file.Repository = cmp.Or(file.Repository, strings.TrimSuffix(path.Base(file.Path), ".json"), file.Path)
	file.Module = &inventory.Application{Name: file.Repository, Folder: file.Path}
	return r.names, failure
}

type reader struct {
	tree.JSONCursor
	names []inventory.Name
	facts map[factsKey]*inventory.Facts
}

type factsKey struct{ application, scheme, cluster string }

// An entry is one item of "names".
type entry struct {
	factsKey
	name                                                     inventory.Value
	kind, role, access, likely, dialect, applicationID, path string
}

func (r *reader) readNames() (failure error) {
	r.names = make([]inventory.Name, 0, strings.Count(r.File.Text, "\n"))
	r.Step()
	for count := 1; r.Peek() != ']'; count++ {
		e := r.readEntry()
		if !r.add(&e) && failure == nil {
			failure = fmt.Errorf(`entry %d of "names" lacks a name, a kind or a role`, count)
		}
	}
	r.Step()
	return failure
}

func (r *reader) readEntry() (e entry) {
	if r.Peek() != '{' {
		r.Skip()
		return e
	}
	for r.Step(); r.Peek() != '}'; {
		key := r.Quoted().Text
		if key == "location" && r.Peek() == '{' {
			e.path = r.readPath()
			continue
		}
		switch value := r.Skip(); key {
		case "name":
			e.name = value
		case "kind":
			e.kind = value.Text
		case "role":
			e.role = value.Text
		case "access":
			e.access = value.Text
		case "application":
			e.application = value.Text
		case "cluster":
			e.cluster = value.Text
		case "scheme":
			e.scheme = value.Text
		case "likely":
			e.likely = value.Text
		case "application_id":
			e.applicationID = value.Text
		case "dialect":
			e.dialect = value.Text
		}
	}
	r.Step()
	return e
}

func (r *reader) readPath() (found string) {
	for r.Step(); r.Peek() != '}'; {
		key := r.Quoted().Text
		value := r.Skip()
		if key == "path" {
			found = value.Text
		}
	}
	r.Step()
	return found
}

// valueNamed returns the value up to last that prints as text.
func valueNamed[T interface {
	~uint8
	fmt.Stringer
}](text string, last T) (T, bool) {
	for value := T(0); value <= last; value++ {
		if value.String() == text {
			return value, true
		}
	}
	return 0, false
}

// add reports whether the entry is complete.
func (r *reader) add(e *entry) bool {
	if !e.name.IsSet() || e.kind == "" || e.role == "" {
		return false
	}
	kind, isKind := valueNamed(e.kind, inventory.Pattern)
	role, isRole := valueNamed(e.role, inventory.Derived)
	if !isKind || !isRole || inventory.IsTestPath(e.path) {
		return true
	}
	n := inventory.Name{Value: e.name, Kind: kind, Role: role, Facts: r.factsOf(e.factsKey)}
	n.Access, _ = valueNamed(e.access, inventory.ReadWrite)
	if e.likely == "true" {
		n.Evidence = inventory.Likely
	}
	if e.dialect == "librdkafka" {
		n.Flags = inventory.Librdkafka
	}
	if e.applicationID == "true" {
		n.Flags |= inventory.ApplicationID
	}
	if role == inventory.Derived {
		facts := *n.Facts
		facts.Cause = &inventory.Cause{From: e.name, Tool: cmp.Or(e.application, "a tool")}
		n.Facts = &facts
	}
	r.names = append(r.names, n)
	return true
}

func (r *reader) factsOf(key factsKey) *inventory.Facts {
	facts := r.facts[key]
	if facts != nil {
		return facts
	}
	facts = &inventory.Facts{Remote: key.scheme == inventory.MirrorScheme}
	if id, _, _ := strings.Cut(key.cluster, "@"); id != "" && key.scheme != "" {
		facts.Cluster = inventory.Cluster{Scheme: key.scheme, ID: id}
	}
	if key.application != "" {
		facts.Application = &inventory.Application{Name: key.application, Folder: r.File.Path}
	}
	r.facts[key] = facts
	return facts
}
