package tree

import "slices"

// Split returns the documents that were joined without "---". Each starts where a top-level key comes again.
func (n *Node) Split() []*Node {
	var parts []*Node
	seen := map[string]bool{}
	for _, pair := range n.Entries() {
		if len(parts) == 0 || seen[pair.Key.Text] {
			clear(seen)
			start := pair.Key.File.Value(int(pair.Key.Start), int(pair.Key.Start))
			parts = append(parts, &Node{Value: start, Kind: Map})
		}
		seen[pair.Key.Text] = true
		last := parts[len(parts)-1]
		last.Pairs = append(last.Pairs, pair)
	}
	return parts
}

// Repeats returns the most times that any map in the tree repeats one key.
func (n *Node) Repeats() (most int) {
	if n.Kind == Scalar {
		return 0
	}
	for _, item := range n.List {
		most = max(most, item.Repeats())
	}
	counts := make(map[string]int, len(n.Pairs))
	for _, pair := range n.Pairs {
		most = max(most, counts[pair.Key.Text], pair.Value.Repeats())
		counts[pair.Key.Text]++
	}
	return most
}

// WithOccurrence returns a copy in which each repeated key has only the value
// that it has at an index, counted from 0, or else its last value.
func (n *Node) WithOccurrence(index int) *Node {
	chosen := *n
	chosen.List = slices.Clone(n.List)
	for i, item := range n.List {
		chosen.List[i] = item.WithOccurrence(index)
	}
	chosen.Pairs = nil
	counts, places := map[string]int{}, map[string]int{}
	for _, pair := range n.Pairs {
		key := pair.Key.Text
		if counts[key] == 0 {
			places[key] = len(chosen.Pairs)
			chosen.Pairs = append(chosen.Pairs, pair)
		} else if counts[key] <= index {
			chosen.Pairs[places[key]] = pair
		}
		counts[key]++
	}
	for i := range chosen.Pairs {
		chosen.Pairs[i].Value = chosen.Pairs[i].Value.WithOccurrence(index)
	}
	return &chosen
}
