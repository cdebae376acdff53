package streams

import "slices"

// Change is an internal topic that a new topology renames, adds or drops. From
// is empty for one that is added, and To for one that is dropped.
type Change struct {
	From string `json:"from"`
	To   string `json:"to"`
	Kind string `json:"kind"`
}

// Compare returns how two sorted sets of topics differ. Topics whose names
// differ only in their counters are taken for one topic, in order.
func Compare(before, after []Topic) []Change {
	gone, added := without(before, after), without(after, before)
	changes := []Change{}
	waiting, paired := map[string][]string{}, map[string]bool{}
	for _, topic := range added {
		waiting[topic.uncounted()] = append(waiting[topic.uncounted()], topic.Name)
	}
	for _, old := range gone {
		change := Change{From: old.Name, Kind: old.Kind}
		if names := waiting[old.uncounted()]; len(names) > 0 {
			change.To, paired[names[0]], waiting[old.uncounted()] = names[0], true, names[1:]
		}
		changes = append(changes, change)
	}
	for _, topic := range added {
		if !paired[topic.Name] {
			changes = append(changes, Change{To: topic.Name, Kind: topic.Kind})
		}
	}
	return changes
}

func (t Topic) uncounted() string { return counter().ReplaceAllString(t.Name, "-N$1") }

func without(topics, others []Topic) []Topic {
	names := map[string]bool{}
	for _, other := range others {
		names[other.Name] = true
	}
	return slices.DeleteFunc(slices.Clone(topics), func(t Topic) bool { return names[t.Name] })
}
