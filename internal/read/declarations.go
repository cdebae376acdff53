package read

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// dropRepeatedDeclarations leaves one declaration for a text that two readers have come to, as
// when a script loops over a list, or a container runs a script. It only drops one that owns nothing.
func dropRepeatedDeclarations(inv *inventory.Inventory) {
	type mention struct {
		inventory.Value
		inventory.Cluster
	}
	isIfAbsent := func(n *inventory.Name) bool {
		return n.Role == inventory.Declared && n.Declaration() != nil && n.Declaration().IfAbsent
	}
	isKept := map[mention]bool{}
	files := map[*inventory.File]bool{}
	for i := range inv.Names {
		if n := &inv.Names[i]; isIfAbsent(n) {
			files[n.File] = true
		}
	}
	if len(files) == 0 {
		return
	}
	for i := range inv.Names {
		if n := &inv.Names[i]; files[n.File] && n.Role == inventory.Declared && !isIfAbsent(n) {
			isKept[mention{n.Value, n.Cluster()}] = true
		}
	}
	inv.Names = slices.DeleteFunc(inv.Names, func(n inventory.Name) bool {
		if !isIfAbsent(&n) {
			return false
		}
		key := mention{n.Value, n.Cluster()}
		isRepeat := isKept[key]
		isKept[key] = true
		return isRepeat
	})
}
