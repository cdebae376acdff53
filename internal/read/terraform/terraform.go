// Package terraform reads the topics that Terraform would create.
//
// HCL parses the files. The evaluation is this package's own, so that each value
// keeps the place where it was written, each unknown keeps its cause, and every
// step is counted against a limit.
package terraform

import (
	"maps"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/parallel"
)

// Source is one .tf file that the user asked for. File is nil if it is yet to be opened.
type Source struct {
	format.Place
	File *inventory.File
	// Found is whether a search came across the file.
	Found bool
}

// request is a folder, and those of its files that the user asked for.
type request struct {
	*folder
	named map[*inventory.File]bool
	// found are those among them that a search came across.
	found map[*inventory.File]bool
}

// Read evaluates the modules that sources belong to.
func Read(sources []Source, context *format.Context) *inventory.Inventory {
	l := &loader{chosen: context.Options.Environment, context: context}
	roots := l.roots(l.requests(sources))
	results := make([][]*run, len(roots))
	parallel.Each(len(roots), func(i int) { results[i] = l.evaluate(roots[i]) })
	all := combine(results)
	l.skipUnopened(sources, all)
	return all
}

// requests groups sources by folder, and keeps the folders that may hold topics.
func (l *loader) requests(sources []Source) []request {
	byFolder := map[string][]Source{}
	for _, source := range sources {
		if source.File != nil {
			if source.Path == "" {
				source.Path = source.File.Path
			}
			l.files.get(path.Clean(source.Path), func() *inventory.File { return source.File })
		}
		key := folderKey(source.Join(".."))
		byFolder[key] = append(byFolder[key], source)
	}
	folders := slices.Sorted(maps.Keys(byFolder))
	requests := make([]request, len(folders))
	parallel.Each(len(folders), func(i int) {
		group, named, found := byFolder[folders[i]], map[*inventory.File]bool{}, map[*inventory.File]bool{}
		for _, source := range group {
			if file := l.open(source.Place); file != nil {
				named[file] = true
				found[file] = source.Found
			}
		}
		requests[i] = request{l.folder(group[0].Join(".."), slices.Collect(maps.Keys(named))...), named, found}
	})
	parallel.Each(len(requests), func(i int) {
		if l.mayHoldTopics(requests[i].folder) {
			requests[i].module()
		} else {
			requests[i].folder = nil
		}
	})
	return slices.DeleteFunc(requests, func(r request) bool { return r.folder == nil })
}

// roots returns the requests that no other one calls, and one of each ring of calls.
func (l *loader) roots(requests []request) []request {
	called := map[*folder]bool{}
	var follow func(from *folder, named map[*inventory.File]bool, level int)
	follow = func(from *folder, named map[*inventory.File]bool, level int) {
		for _, b := range from.module().declarers {
			if b.kind != "module" || named != nil && !named[b.at.File] || level > maxModuleDepth {
				continue
			}
			if f := l.callee(from, b.literal("source")); f != nil && !called[f] && l.mayHoldTopics(f) {
				called[f] = true
				follow(f, nil, level+1)
			}
		}
	}
	for _, r := range requests {
		follow(r.folder, r.named, 0)
	}
	calledByAny := called
	called = map[*folder]bool{}
	var roots []request
	for _, inRing := range []bool{false, true} {
		for _, r := range requests {
			if calledByAny[r.folder] == inRing && !called[r.folder] {
				roots = append(roots, r)
				follow(r.folder, r.named, 0)
			}
		}
	}
	return roots
}

// evaluate runs a root module once for each environment, until one is refused.
func (l *loader) evaluate(root request) []*run {
	var runs []*run
	for _, inputs := range l.environments(root.folder) {
		r := &run{
			budget: &budget{}, loader: l, root: root.folder, inputs: inputs, relevant: map[*folder]bool{},
			templates: map[*inventory.File]hclsyntax.Expression{}, documents: map[document]*value{}, lookups: newLookups(),
		}
		newInstance(r, root.folder).gatherRoot(root)
		runs = append(runs, r)
		if r.steps > maxSteps {
			break
		}
	}
	return runs
}
