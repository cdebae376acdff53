// Package kustomize reads the resources that kustomizations build.
//
// Kustomize's own library does the building. It would fetch a remote base and run a plug-in, so it is never given
// the user's kustomization: it gets a copy in memory, in which this package has chosen every field and every path.
package kustomize

import (
	"path"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
)

var fileNames = []string{"kustomization.yaml", "kustomization.yml", "Kustomization"}

// Files adds to the kustomizations the files that they are made of, which the reader must be able to take.
func Files(kustomizations format.Files) format.Files {
	kustomizations.Names = slices.Concat(kustomizations.Names, []string{"*.yaml", "*.yml", "*.json", "*.env"})
	return kustomizations
}

// Read builds each kustomization that no other one includes, and takes the files that it is made of.
func Read(unit *format.Unit) {
	l := newLoader(unit.Sources)
	var all []*kustomization
	for _, source := range unit.Sources {
		if slices.Contains(fileNames, path.Base(source.Path)) {
			all = append(all, l.kustomizationIn(source.Join("..")))
		}
	}
	var overlays []*overlay
	seen := map[*kustomization]bool{}
	for _, k := range all {
		if k == nil || k.included || k.isComponent() || seen[k] {
			continue
		}
		seen[k] = true
		if o := newOverlay(k); o.mentionsKafka() {
			overlays = append(overlays, o)
		}
	}
	taken := map[string]bool{}
	for _, o := range overlays {
		o.read(unit)
		for _, file := range o.taken {
			taken[path.Clean(file.Path)] = true
		}
	}
	for _, source := range unit.Sources {
		source.Taken = taken[path.Clean(source.Path)]
	}
	if unit.Options.Planning {
		deployTogether(overlays, unit.Inventory)
	} else {
		combine(overlays, unit.Inventory)
	}
}

// deployTogether is for a plan, where the overlays are no alternatives: the user has named each of them.
func deployTogether(overlays []*overlay, all *inventory.Inventory) {
	kept := map[string]bool{}
	for _, o := range overlays {
		found := o.found
		found.Names = nil
		for i, identity := range identify(o.found.Names) {
			if !kept[identity] {
				kept[identity] = true
				found.Add(o.found.Names[i])
			}
		}
		all.Merge(&found)
	}
	all.DropRepeatedConfigs()
}

// An overlay is a top kustomization with all that it includes.
type overlay struct {
	top *kustomization
	// layers has each kustomization once, and the top one first.
	layers []*kustomization
	found  inventory.Inventory
	// taken are the files that must not be read again by themselves.
	taken []*document
}

func newOverlay(top *kustomization) *overlay {
	o := &overlay{top: top, layers: []*kustomization{top}}
	seen := map[*kustomization]bool{top: true}
	for i := 0; i < len(o.layers); i++ {
		for _, part := range o.layers[i].parts {
			if part.folder != nil && !seen[part.folder] {
				seen[part.folder] = true
				o.layers = append(o.layers, part.folder)
			}
		}
	}
	return o
}

func (o *overlay) anyLayer(test func(*kustomization) bool) bool {
	return slices.ContainsFunc(o.layers, test)
}

func (o *overlay) mentionsKafka() bool {
	return o.anyLayer(func(k *kustomization) bool { return slices.ContainsFunc(k.opened, (*document).mentionsKafka) })
}

func (o *overlay) read(unit *format.Unit) {
	for _, k := range o.layers {
		for _, gap := range k.gaps {
			o.found.SkipDeclared(gap.Value, gap.Reason)
		}
	}
	if !o.anyLayer((*kustomization).changesResources) {
		o.readAsWritten(unit)
		return
	}
	if reason := o.readBuilt(unit); reason != "" {
		at := o.top.file.Value(0, 0).WithText(o.top.Path)
		o.found.SkipDeclared(at, reason+", so its files are read as they are written")
	}
}

// readAsWritten spares the library, whose time grows with the square of the number of resources.
func (o *overlay) readAsWritten(unit *format.Unit) {
	for _, k := range o.layers {
		for _, part := range k.parts {
			d := part.file
			if d == nil || !d.mentionsKafka() || d.roots() == nil {
				continue
			}
			found, err := unit.ReadEmbedded(format.Embedded{
				Name: "resources.yaml", Text: d.file.Text, Host: d.Place,
				Locate: func(at inventory.Range) inventory.Span { return d.file.Span(at.Start, at.End) },
			})
			if found != nil && err == nil {
				found.Files = append(found.Files, d.file)
				o.found.Merge(found)
				o.taken = append(o.taken, d)
			}
		}
	}
}

// readBuilt returns why the overlay cannot be built, or "".
func (o *overlay) readBuilt(unit *format.Unit) (reason string) {
	isWhole := !o.anyLayer(func(k *kustomization) bool { return len(k.gaps) > 0 })
	s, resources, reason := build(o.top, false)
	if reason != "" && !isWhole {
		s, resources, reason = build(o.top, true)
	}
	if reason != "" {
		return reason
	}
	for _, built := range newPlaces(s).byOrigin(resources, o.top.document) {
		if found := unit.ReadComputed(built.host.Place, built.host.file.Span(0, 0), built.resources...); found != nil {
			o.found.Merge(found)
			o.found.Files = append(o.found.Files, built.host.file)
		}
	}
	pointedInto := map[*inventory.File]bool{nil: true}
	o.found.EachSpan(func(span *inventory.Span) {
		if !pointedInto[span.File] {
			pointedInto[span.File] = true
			o.found.Files = append(o.found.Files, span.File)
		}
	})
	o.taken = s.consumed
	for _, patch := range s.patchFiles {
		// A patch for a part that is not read may have a name of its own.
		if isWhole || pointedInto[patch.file] {
			o.taken = append(o.taken, patch)
		}
	}
	return ""
}
