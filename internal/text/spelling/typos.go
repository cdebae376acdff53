package spelling

import (
	"hash/maphash"
	"iter"
	"slices"
	"strings"
	"unicode"
)

// IsTypo reports whether two different names are likely to be one name and a
// typo of it: they differ in case and separators, or by one keystroke in a word.
// Numbers are meant as written, and short words are too often other words.
func IsTypo(a, b string) bool {
	if a == b {
		return false
	}
	wordsA, wordsB := Words(a), Words(b)
	if strings.Join(wordsA, "") == strings.Join(wordsB, "") {
		return slices.Equal(numbers(a), numbers(b))
	}
	if len(wordsA) != len(wordsB) {
		return false
	}
	differing := 0
	for i := range wordsA {
		if wordsA[i] != wordsB[i] {
			differing++
			if differing > 1 || !isWordTypo(wordsA[i], wordsB[i]) {
				return false
			}
		}
	}
	return true
}

func numbers(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
}

func isWordTypo(a, b string) bool {
	if min(len(a), len(b)) < 4 || !slices.Equal(numbers(a), numbers(b)) || editDistance(a, b) != 1 {
		return false
	}
	if len(a) != len(b) {
		return true
	}
	first := 0
	for a[first] == b[first] {
		first++
	}
	swapped := first+1 < len(a) && a[first+1] != b[first+1]
	// One letter for another makes "users" of "user1", "order-b" of "order-a" and "parked" of "marked".
	return swapped || len(a) >= 6 && first > 0 && first < len(a)-1
}

// TypoIndex finds the typos for a name among many, without comparing all pairs.
type TypoIndex[T any] struct {
	entries []indexed[T]
	// A name has dozens of variants, so they are kept as hashes and positions, which the garbage collector need not visit.
	byVariant map[uint64]chain
	links     []link
}

// A chain is the links of one variant, in the order of adding.
type chain struct{ first, last, length int32 }

type link struct{ entry, next int32 }

var variantSeed = maphash.MakeSeed()

type indexed[T any] struct {
	name  string
	value T
}

// NewTypoIndex returns an empty index.
func NewTypoIndex[T any]() *TypoIndex[T] { return &TypoIndex[T]{byVariant: map[uint64]chain{}} }

// maxAlike bounds the work on a set of names that are all alike.
const maxAlike = 64

// Add records a name, and a value to be given back for it.
func (x *TypoIndex[T]) Add(name string, value T) {
	for variant := range variants(name) {
		key, added := maphash.Bytes(variantSeed, variant), int32(len(x.links))
		alike := x.byVariant[key]
		switch alike.length {
		case maxAlike:
			continue
		case 0:
			alike.first = added
		default:
			x.links[alike.last].next = added
		}
		x.links = append(x.links, link{entry: int32(len(x.entries))})
		x.byVariant[key] = chain{alike.first, added, alike.length + 1}
	}
	x.entries = append(x.entries, indexed[T]{name, value})
}

// TyposFor yields the values of the names that are typos for name, some more than once.
func (x *TypoIndex[T]) TyposFor(name string) iter.Seq[T] { return x.where(name, IsTypo) }

func (x *TypoIndex[T]) where(name string, related func(a, b string) bool) iter.Seq[T] {
	return func(yield func(T) bool) {
		for variant := range variants(name) {
			alike := x.byVariant[maphash.Bytes(variantSeed, variant)]
			next := alike.first
			for range alike.length {
				candidate := x.entries[x.links[next].entry]
				next = x.links[next].next
				if related(candidate.name, name) && !yield(candidate.value) {
					return
				}
			}
		}
	}
}

// variants yields a name without case and separators, whole and with each letter
// left out. Two names that are one keystroke apart share a variant, and so do singular and plural.
func variants(name string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if len(name) > 255 || !yield(singularKey(name)) {
			return
		}
		whole := []byte(strings.Map(func(r rune) rune {
			if IsSeparator(r) {
				return -1
			}
			return unicode.ToLower(r)
		}, name))
		shorter := make([]byte, 0, len(whole))
		for i, more := 0, yield(whole); more && i < len(whole); i++ {
			if whole[i] > '9' && (i == 0 || whole[i] != whole[i-1]) {
				more = yield(append(append(shorter, whole[:i]...), whole[i+1:]...))
			}
		}
	}
}
