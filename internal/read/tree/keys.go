package tree

import "sync"

// manyKeys is the size from which a map is worth an index.
const manyKeys = 64

// A keyIndex finds a key in a large map at once, so that following many references into it stays linear.
type keyIndex struct {
	// pairs are those that the index is for. A copy of the node may have been given others.
	pairs  []Pair
	places func() map[string]int
}

// indexKeys is called when a parsed map is complete. The first look-up does the work.
func (n *Node) indexKeys() {
	if len(n.Pairs) < manyKeys {
		return
	}
	pairs := n.Pairs
	n.index = &keyIndex{pairs, sync.OnceValue(func() map[string]int {
		places := make(map[string]int, len(pairs))
		for i := range pairs {
			places[pairs[i].Key.Text] = i
		}
		return places
	})}
}

func (n *Node) isIndexed() bool {
	return n.index != nil && len(n.Pairs) == len(n.index.pairs) && &n.Pairs[0] == &n.index.pairs[0]
}

// child returns the last value of a key, or nil.
func (n *Node) child(key string) *Node {
	if n == nil {
		return nil
	}
	if n.isIndexed() {
		if i, found := n.index.places()[key]; found {
			return n.Pairs[i].Value
		}
		return nil
	}
	for i := len(n.Pairs) - 1; i >= 0; i-- {
		if n.Pairs[i].Key.Text == key {
			return n.Pairs[i].Value
		}
	}
	return nil
}
