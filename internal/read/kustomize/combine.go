package kustomize

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// combine makes each overlay an environment. A name that is the same in all the
// overlays of its base is kept once, and belongs to no one environment.
func combine(overlays []*overlay, all *inventory.Inventory) {
	users := map[*inventory.File]int{}
	finders := map[string][]string{}
	identities := make([][]string, len(overlays))
	for i, o := range overlays {
		for file := range o.files() {
			users[file]++
		}
		identities[i] = identify(o.found.Names)
		for _, identity := range identities[i] {
			finders[identity] = append(finders[identity], o.top.Path)
		}
	}
	kept := map[string]bool{}
	shared := map[string]*inventory.Declaration{}
	for i, o := range overlays {
		found := o.found
		found.Names = nil
		isEnvironment := len(overlays) > 1 && !o.isLoneApplication(users)
		for j, name := range o.found.Names {
			identity := identities[i][j]
			isShared := len(finders[identity]) > 1 && len(finders[identity]) == users[name.File]
			if d := name.Declaration(); d != nil {
				d.Overlays = finders[identity]
			}
			if isShared && name.Declaration() != nil {
				d := cmp.Or(shared[identity], name.Declaration())
				environment := inventory.Environment{Sort: inventory.Overlay, Name: path.Dir(o.top.Path)}
				d.Deployments = append(d.Deployments, inventory.Deployment{Environment: environment})
				shared[identity] = d
			}
			switch {
			case isShared && kept[identity]:
				continue
			case !isShared && isEnvironment:
				name.Facts = inEnvironment(name.Facts, path.Dir(o.top.Path))
			}
			kept[identity] = true
			found.Add(name)
		}
		all.Merge(&found)
	}
	all.DropRepeatedConfigs()
}

// isLoneApplication reports whether the overlay declares no topic and shares no file. It is
// then no alternative to the others: the topics that it uses are likely to be theirs.
func (o *overlay) isLoneApplication(users map[*inventory.File]int) bool {
	for file := range o.files() {
		if users[file] > 1 {
			return false
		}
	}
	return !slices.ContainsFunc(o.found.Names, func(name inventory.Name) bool { return name.Role == inventory.Declared })
}

func (o *overlay) files() map[*inventory.File]bool {
	files := map[*inventory.File]bool{}
	for _, k := range o.layers {
		for _, d := range k.opened {
			files[d.file] = true
		}
	}
	return files
}

func inEnvironment(shared *inventory.Facts, folder string) *inventory.Facts {
	var facts inventory.Facts
	if shared != nil {
		facts = *shared
	}
	facts.Cluster.Environment = inventory.Environment{Sort: inventory.Overlay, Name: folder}
	return &facts
}

// identify returns a text for each name, which is equal in two overlays if the name is the same in both.
func identify(names []inventory.Name) []string {
	identities := make([]string, len(names))
	repeats := map[string]int{}
	for i := range names {
		n := &names[i]
		identity := fmt.Sprintf("%p %d %q %d %d %d %q", n.File, n.Start, n.Text, n.Kind, n.Role, n.Access, n.Cluster())
		if d := n.Declaration(); d != nil {
			identity += fmt.Sprintf("%q %q %q %d", d.Partitions.Text, d.Replicas.Text, d.KubernetesName.Text, len(d.Unresolved))
			identity += d.Settings.Fingerprint()
		}
		repeats[identity]++
		identities[i] = fmt.Sprint(repeats[identity], " ", identity)
	}
	return identities
}
