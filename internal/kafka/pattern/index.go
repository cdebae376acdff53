package pattern

import (
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/topicvet/topicvet/internal/inventory"
)

// An Index finds the names that a pattern may match, so that many patterns do not each try every name.
// It lists the names that contain each trigram, which is three characters in a row. It is safe for concurrent use.
type Index struct {
	count int
	name  func(i int) string
	// tried counts the names that were offered without the table.
	tried atomic.Int64
	table func() *trigramTable
}

const (
	// The table costs as much as several passes over the names, so a few patterns do without it.
	passesBeforeTable = 16
	fewNames          = 256
	// A trigram that is in more than one of commonShare names rules out too few to be worth its memory.
	commonShare = 4
)

// NewIndex returns an index of the names from 0 to count-1.
func NewIndex(count int, name func(i int) string) *Index {
	x := &Index{count: count, name: name}
	x.table = sync.OnceValue(x.buildTable)
	return x
}

// IndexOf returns an index of an inventory's names.
func IndexOf(names []inventory.Name) *Index {
	return NewIndex(len(names), func(i int) string { return names[i].Text })
}

// Candidates yields, in order, every name that the pattern matches, and some that it does not.
func (x *Index) Candidates(p *Pattern) iter.Seq[int] {
	return func(yield func(int) bool) {
		if listed, isNarrowed := x.narrow(p); isNarrowed {
			for _, i := range listed {
				if !yield(int(i)) {
					return
				}
			}
			return
		}
		i := 0
		for i < x.count && yield(i) {
			i++
		}
		x.tried.Add(int64(i))
	}
}

func (x *Index) narrow(p *Pattern) (listed []int32, isNarrowed bool) {
	if p.tree == nil || x.count <= fewNames || x.tried.Load() < passesBeforeTable*int64(x.count) {
		return nil, false
	}
	table := x.table()
	listed, isNarrowed = table.required(p.tree.root)
	return inOrder(slices.Concat(listed, table.unprintable)), isNarrowed
}

func inOrder(names []int32) []int32 {
	slices.Sort(names)
	return slices.Compact(names)
}

const (
	symbols  = 38
	trigrams = symbols * symbols * symbols
)

// symbolOf ignores case and the kind of separator, so that the table also serves a pattern's looser readings.
func symbolOf(c byte) int {
	switch r := lowerASCII(rune(c)); {
	case isAlpha(r):
		return int(r - 'a')
	case isDigit(r):
		return 26 + int(r-'0')
	case r == '.' || r == '_' || r == '-':
		return 36
	}
	return 37
}

// symbol returns the one symbol that all printable characters of a set have, or else -1.
func (s asciiSet) symbol() int {
	only := -1
	for c := byte(' '); c <= '~'; c++ {
		if !s.has(c) {
			continue
		}
		if only >= 0 && symbolOf(c) != only {
			return -1
		}
		only = symbolOf(c)
	}
	return only
}

type trigramTable struct {
	// names has an ascending list for each trigram that is not common.
	names    [trigrams][]int32
	isCommon [trigrams]bool
	// unprintable names are always candidates, because a class may take characters that have no symbol.
	unprintable []int32
}

func (x *Index) buildTable() *trigramTable {
	t := &trigramTable{}
	for i := range int32(x.count) {
		name := x.name(int(i))
		if !isPrintable(name) {
			t.unprintable = append(t.unprintable, i)
			continue
		}
		trigram := 0
		for at := range len(name) {
			trigram = (trigram*symbols + symbolOf(name[at])) % trigrams
			switch listed := t.names[trigram]; {
			case at < 2, t.isCommon[trigram], len(listed) > 0 && listed[len(listed)-1] == i:
			case len(listed) > x.count/commonShare:
				t.isCommon[trigram] = true
				t.names[trigram] = nil
			default:
				t.names[trigram] = append(listed, i)
			}
		}
	}
	return t
}

// required returns the names that contain the text that a node needs, if it needs any that is rare.
func (t *trigramTable) required(n *node) (listed []int32, isNarrowed bool) {
	switch {
	case n.op == opSequence, n.op == opGroup:
		return t.requiredByAll(flatten(nil, n))
	case n.op == opChoice:
		for _, sub := range n.subs {
			some, isNarrowed := t.required(sub)
			if !isNarrowed {
				return nil, false
			}
			listed = append(listed, some...)
		}
		return inOrder(listed), true
	case n.op == opAtomic, n.op == opRepeat && n.min > 0, (n.op == opAhead || n.op == opBehind) && !n.negated:
		return t.required(n.subs[0])
	}
	return nil, false
}

func (t *trigramTable) requiredByAll(parts []*node) (listed []int32, isNarrowed bool) {
	var lists [][]int32
	trigram, length := 0, 0
	for _, part := range parts {
		if some, isNarrowed := t.required(part); isNarrowed {
			lists = append(lists, some)
		}
		symbol := part.ascii.symbol()
		if part.op != opChar || symbol < 0 {
			length = 0
			continue
		}
		trigram = (trigram*symbols + symbol) % trigrams
		length++
		if length >= 3 && !t.isCommon[trigram] {
			lists = append(lists, t.names[trigram])
		}
	}
	if len(lists) == 0 {
		return nil, false
	}
	return inAll(lists), true
}

// inAll returns what all of some ascending lists contain.
func inAll(lists [][]int32) (shared []int32) {
	shortest := slices.MinFunc(lists, func(a, b []int32) int { return len(a) - len(b) })
	for _, name := range shortest {
		lacks := func(list []int32) bool {
			_, found := slices.BinarySearch(list, name)
			return !found
		}
		if !slices.ContainsFunc(lists, lacks) {
			shared = append(shared, name)
		}
	}
	return shared
}
