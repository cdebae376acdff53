package rules

import (
	"hash/maphash"
	"math/bits"
	"slices"
	"sync"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/topic"
)

// A familyIndex groups topics by the hash of their folded names. It uses a bare
// table of indexes: a map of millions of strings takes several times the memory
// and the time.
type familyIndex struct {
	names  []inventory.Name
	seed   maphash.Seed
	hashes []uint64
	// families are the sets of two or more legal topics that may be equal once
	// case is folded and dots become underscores, each in inventory order.
	families [][]*inventory.Name
	slots    []int32 // 1 + the index of the first name with a hash.
	familyOf []int32 // 1 + the family of such a first name.

	mutex sync.Mutex
	// byKey holds the families that have been asked about, by collision key.
	byKey map[int32]map[string][]*inventory.Name
}

// group fills the index from the hashes.
func (x *familyIndex) group() {
	x.slots = make([]int32, 2<<bits.Len(uint(len(x.names))))
	x.byKey = map[int32]map[string][]*inventory.Name{}
	for i, hash := range x.hashes {
		if hash == 0 {
			continue
		}
		slot := x.slotOf(hash)
		first := *slot - 1
		if first < 0 {
			*slot = int32(i + 1)
			continue
		}
		if x.familyOf == nil {
			x.familyOf = make([]int32, len(x.names))
		}
		if x.familyOf[first] == 0 {
			x.families = append(x.families, []*inventory.Name{&x.names[first]})
			x.familyOf[first] = int32(len(x.families))
		}
		family := &x.families[x.familyOf[first]-1]
		*family = append(*family, &x.names[i])
	}
}

func (x *familyIndex) slotOf(hash uint64) *int32 {
	mask := len(x.slots) - 1
	slot := int(hash>>1) & mask
	for x.slots[slot] != 0 && x.hashes[x.slots[slot]-1] != hash {
		slot = (slot + 1) & mask
	}
	return &x.slots[slot]
}

// sharingKey returns, in inventory order, the topics that have a name's
// collision key. Of mentions that only repeat each other it gives the first.
func (x *familyIndex) sharingKey(name string) []*inventory.Name {
	_, hash := scan(name, x.seed)
	first := *x.slotOf(hash) - 1
	if first < 0 {
		return nil
	}
	key := topic.CollisionKey(name)
	if x.familyOf == nil || x.familyOf[first] == 0 {
		return splitByKey([]*inventory.Name{&x.names[first]})[key]
	}
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if x.byKey[first] == nil {
		x.byKey[first] = splitByKey(x.families[x.familyOf[first]-1])
	}
	return x.byKey[first][key]
}

func splitByKey(family []*inventory.Name) map[string][]*inventory.Name {
	type mention struct {
		text, folder string
		role         inventory.Role
		cluster      inventory.Cluster
	}
	seen, byKey := map[mention]bool{}, map[string][]*inventory.Name{}
	for _, n := range family {
		if m := (mention{n.Text, neighbourhood(n.File), n.Role, n.Cluster()}); !seen[m] {
			key := topic.CollisionKey(n.Text)
			seen[m], byKey[key] = true, append(byKey[key], n)
		}
	}
	return byKey
}

// hasTwins reports whether any two topics differ only by "." and "_".
func (x *familyIndex) hasTwins() bool {
	return slices.ContainsFunc(x.families, func(family []*inventory.Name) bool {
		spelled := map[string]string{}
		return slices.ContainsFunc(family, func(n *inventory.Name) bool {
			key := topic.CollisionKey(n.Text)
			earlier, seen := spelled[key]
			spelled[key] = n.Text
			return seen && earlier != n.Text
		})
	})
}

// mayRepeat leaves out of a large family most of the names whose key no other
// has. A bit for each hash is far cheaper than the map that they would fill.
func (x *familyIndex) mayRepeat(family []*inventory.Name, key func(string) string) []*inventory.Name {
	if len(family) < 64 {
		return family
	}
	places := make([]uint32, len(family))
	once, twice := make([]uint32, len(family)), make([]uint32, len(family))
	for i, n := range family {
		place := uint32(maphash.String(x.seed, key(n.Text)) % uint64(32*len(family)))
		twice[place/32] |= once[place/32] & (1 << (place % 32))
		once[place/32] |= 1 << (place % 32)
		places[i] = place
	}
	var kept []*inventory.Name
	for i, place := range places {
		if twice[place/32]&(1<<(place%32)) != 0 {
			kept = append(kept, family[i])
		}
	}
	return kept
}
