package kustomize

import (
	"fmt"
	"path"

	"github.com/topicvet/topicvet/internal/inventory"
)

// combine makes each overlay an environment. A name that is the same in all the
// overlays of its base is kept once, and belongs to no one environment.
func combine(overlays []*overlay, all *inventory.Inventory) {
	users := map[*inventory.File]int{}
	finders := map[string]int{}
	identities := make([][]string, len(overlays))
	for i, o := range overlays {
		for file := range o.files() {
			users[file]++
		}
		identities[i] = identify(o.found.Names)
		for _, identity := range identities[i] {
			finders[identity]++
		}
	}
	kept := map[string]bool{}
	for i, o := range overlays {
		found := o.found
		found.Names = nil
		for j, name := range o.found.Names {
			identity := identities[i][j]
			switch isShared := finders[identity] > 1 && finders[identity] == users[name.File]; {
			case isShared && kept[identity]:
				continue
			case !isShared && len(overlays) > 1:
				name.Facts = inEnvironment(name.Facts, path.Dir(o.top.Path))
			}
			kept[identity] = true
			found.Add(name)
		}
		all.Merge(&found)
	}
	all.DropRepeatedConfigs()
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
