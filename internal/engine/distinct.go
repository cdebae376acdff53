package engine

import (
	"hash/maphash"
	"math/bits"

	"github.com/topicvet/topicvet/internal/inventory"
)

// CountDistinct counts the different topics and groups among the wanted names.
func CountDistinct(names []inventory.Name, wanted func(*inventory.Name) bool) (topics, groups int) {
	return countDistinct(names, make([]bool, len(names)), wanted)
}

// countDistinct does not look up the names that are known to be unique.
func countDistinct(names []inventory.Name, isUnique []bool, wanted func(*inventory.Name) bool) (topics, groups int) {
	set := nameSet{
		names:     names,
		slots:     make([]uint32, 1<<bits.Len(uint(len(names)*3/2))),
		indexMask: 1<<bits.Len(uint(len(names))) - 1,
	}
	// Names are hashed in batches, so that the processor can wait for several slots at once.
	seed, batch := maphash.MakeSeed(), make([]hashedName, 0, 256)
	for i := range names {
		switch n := &names[i]; {
		case !wanted(n):
		case isUnique[i]:
			set.counts[n.Kind]++
		default:
			batch = append(batch, hashedName{maphash.String(seed, n.Text), i})
		}
		if len(batch) == cap(batch) || i == len(names)-1 {
			set.addAll(batch)
			batch = batch[:0]
		}
	}
	return set.counts[inventory.Topic], set.counts[inventory.Group]
}

type hashedName struct {
	hash  uint64
	index int
}

// A nameSet is an open hash table. A map of millions of names would take several times the memory and time.
type nameSet struct {
	names []inventory.Name
	// A slot has an index into names, plus one, in the bits of indexMask. Its other bits are from the name's hash.
	slots     []uint32
	indexMask uint32
	counts    [inventory.Pattern + 1]int
}

func (s *nameSet) addAll(batch []hashedName) {
	last := uint64(len(s.slots) - 1)
	for _, entry := range batch {
		name, tag := &s.names[entry.index], uint32(entry.hash>>32)&^s.indexMask
		at := entry.hash & last
		for s.slots[at] != 0 && (s.slots[at]&^s.indexMask != tag || !s.isSame(s.slots[at], name)) {
			at = (at + 1) & last
		}
		if s.slots[at] == 0 {
			s.slots[at] = tag | uint32(entry.index+1)
			s.counts[name.Kind]++
		}
	}
}

func (s *nameSet) isSame(slot uint32, name *inventory.Name) bool {
	other := &s.names[slot&s.indexMask-1]
	return other.Kind == name.Kind && other.Text == name.Text
}
