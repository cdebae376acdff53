package engine

import (
	"hash/maphash"
	"math/bits"

	"github.com/topicvet/topicvet/internal/inventory"
)

// CountDistinct counts the different topics and groups among the wanted names.
func CountDistinct(names []inventory.Name, wanted func(*inventory.Name) bool) (topics, groups int) {
	seen := newNameSet(names)
	var byKind [inventory.Pattern + 1]int
	for i := range names {
		if wanted(&names[i]) && seen.add(i) {
			byKind[names[i].Kind]++
		}
	}
	return byKind[inventory.Topic], byKind[inventory.Group]
}

// A nameSet tells the first mention of a name from later ones. A map of millions of names would take several times the memory.
type nameSet struct {
	names []inventory.Name
	seed  maphash.Seed
	// slots is an open hash table of indexes into names, each plus one.
	slots []int32
}

func newNameSet(names []inventory.Name) nameSet {
	return nameSet{names, maphash.MakeSeed(), make([]int32, 1<<bits.Len(uint(len(names)*3/2)))}
}

// add reports whether no name of the same kind and text was added before.
func (s nameSet) add(index int) bool {
	name, mask := &s.names[index], uint64(len(s.slots)-1)
	for at := maphash.String(s.seed, name.Text) & mask; ; at = (at + 1) & mask {
		if s.slots[at] == 0 {
			s.slots[at] = int32(index + 1)
			return true
		}
		if other := &s.names[s.slots[at]-1]; other.Kind == name.Kind && other.Text == name.Text {
			return false
		}
	}
}
