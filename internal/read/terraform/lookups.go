package terraform

import "slices"

// Real modules call keys() and contains() on one large collection for each of its
// items. These two remember their work, so that the cost stays linear.

// itemsID identifies some items by where they start, as values are never changed.
type itemsID struct {
	first **value
	count int
}

// lookups are those of one run.
type lookups struct {
	lists   map[itemsID]*value
	members map[itemsID]map[string]bool
	// searched are the latest collections that were searched without an index.
	searched [8]itemsID
}

func newLookups() lookups {
	return lookups{lists: map[itemsID]*value{}, members: map[itemsID]map[string]bool{}}
}

// fewItems are not worth remembering.
const fewItems = 16

// listOf returns an object's keys or values as a list.
func (s *scope) listOf(items []*value) *value {
	if len(items) <= fewItems {
		s.spend(len(items))
		return newList(items)
	}
	id := itemsID{&items[0], len(items)}
	if s.lists[id] == nil {
		s.spend(len(items))
		s.lists[id] = newList(items)
	}
	return s.lists[id]
}

// isMember answers contains() from an index, or returns nil. The index is made when a
// collection is searched a second time, as one that is built anew for each search gains nothing.
func (s *scope) isMember(collection, wanted *value) *value {
	if len(collection.items) <= fewItems || !wanted.isScalar() {
		return nil
	}
	id := itemsID{&collection.items[0], len(collection.items)}
	if s.members[id] == nil {
		if !slices.Contains(s.searched[:], id) {
			copy(s.searched[1:], s.searched[:])
			s.searched[0] = id
			return nil
		}
		s.spend(collection.nested)
		if gap := firstGap(collection); gap != nil {
			return gap
		}
		s.members[id] = make(map[string]bool, len(collection.items))
		for _, item := range collection.items {
			s.members[id][item.identity()] = true
		}
	}
	s.spend(wanted.nested)
	return newBool(s.members[id][wanted.identity()])
}
