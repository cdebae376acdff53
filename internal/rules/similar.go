package rules

import (
	"hash/maphash"
	"math/bits"
	"slices"
	"sync"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/topic"
)

// similarNames groups topics by the hash of their folded names. It uses a bare
// table of indexes: a map of millions of strings takes several times the memory
// and the time.
type similarNames struct {
	names  []inventory.Name
	seed   maphash.Seed
	hashes []uint64
	// similarSets are the sets of two or more legal topics that may be equal once
	// case is folded and dots become underscores, each in inventory order.
	similarSets [][]*inventory.Name
	slots       []int32 // 1 + the index of the first name with a hash.
	setOf       []int32 // 1 + the set of such a first name.

	// isUnique marks the legal topics that are in no set.
	isUnique []bool

	mutex sync.Mutex
	// byKey caches the similarSets that have been asked about, by collision key.
	byKey map[int32]map[string][]*inventory.Name
}

// group fills the index from the hashes.
func (x *similarNames) group() {
	x.slots = make([]int32, 2<<bits.Len(uint(len(x.names))))
	clear(x.slots) // A new page that is read before it is written costs two faults.
	x.isUnique = make([]bool, len(x.names))
	x.byKey = map[int32]map[string][]*inventory.Name{}
	for i, hash := range x.hashes {
		if hash == 0 {
			continue
		}
		slot := x.slotOf(hash)
		first := *slot - 1
		if first < 0 {
			*slot = int32(i + 1)
			x.isUnique[i] = true
			continue
		}
		x.isUnique[first] = false
		if x.setOf == nil {
			x.setOf = make([]int32, len(x.names))
		}
		if x.setOf[first] == 0 {
			x.similarSets = append(x.similarSets, []*inventory.Name{&x.names[first]})
			x.setOf[first] = int32(len(x.similarSets))
		}
		set := &x.similarSets[x.setOf[first]-1]
		*set = append(*set, &x.names[i])
	}
}

func (x *similarNames) slotOf(hash uint64) *int32 {
	mask := len(x.slots) - 1
	slot := int(hash>>1) & mask
	for x.slots[slot] != 0 && x.hashes[x.slots[slot]-1] != hash {
		slot = (slot + 1) & mask
	}
	return &x.slots[slot]
}

// sharingKey returns, in inventory order, the topics that have a name's
// collision key. Of repeated mentions it gives the first.
func (x *similarNames) sharingKey(name string) []*inventory.Name {
	_, hash := scan(name, x.seed)
	first := *x.slotOf(hash) - 1
	if first < 0 {
		return nil
	}
	key := topic.CollisionKey(name)
	if x.setOf == nil || x.setOf[first] == 0 {
		return splitByKey([]*inventory.Name{&x.names[first]})[key]
	}
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if x.byKey[first] == nil {
		x.byKey[first] = splitByKey(x.similarSets[x.setOf[first]-1])
	}
	return x.byKey[first][key]
}

func splitByKey(set []*inventory.Name) map[string][]*inventory.Name {
	type mention struct {
		text, folder string
		role         inventory.Role
		cluster      inventory.Cluster
	}
	seen := map[mention]bool{}
	byKey := map[string][]*inventory.Name{}
	for _, n := range set {
		m := mention{n.Text, neighbourhood(n.File), n.Role, n.Cluster()}
		if !seen[m] {
			key := topic.CollisionKey(n.Text)
			seen[m] = true
			byKey[key] = append(byKey[key], n)
		}
	}
	return byKey
}

// hasMetricCollision reports whether any two topics differ only by "." and "_".
func (x *similarNames) hasMetricCollision() bool {
	return slices.ContainsFunc(x.similarSets, func(set []*inventory.Name) bool {
		spelled := map[string]string{}
		return slices.ContainsFunc(set, func(n *inventory.Name) bool {
			key := topic.CollisionKey(n.Text)
			earlier, seen := spelled[key]
			spelled[key] = n.Text
			return seen && earlier != n.Text
		})
	})
}

// possibleRepeats drops from a large set most of the names whose key is unique. One bit for
// each hash costs less than a map: with a million colliding names it saves a third of the CPU time.
func (x *similarNames) possibleRepeats(set []*inventory.Name, key func(string) string) []*inventory.Name {
	if len(set) < 64 {
		return set
	}
	places := make([]uint32, len(set))
	once, twice := make([]uint32, len(set)), make([]uint32, len(set))
	for i, n := range set {
		place := uint32(maphash.String(x.seed, key(n.Text)) % uint64(32*len(set)))
		twice[place/32] |= once[place/32] & (1 << (place % 32))
		once[place/32] |= 1 << (place % 32)
		places[i] = place
	}
	var kept []*inventory.Name
	for i, place := range places {
		if twice[place/32]&(1<<(place%32)) != 0 {
			kept = append(kept, set[i])
		}
	}
	return kept
}
