package spelling

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// IsNearMiss reports whether two names are probably meant to be one: they differ by a typo, by
// plurals, or by case and separators. It is false for words that differ on purpose.
func IsNearMiss(a, b string) bool {
	if a == b {
		return false
	}
	wordsA, wordsB := Words(a), Words(b)
	if slices.EqualFunc(wordsA, wordsB, func(x, y string) bool { return singular(x) == singular(y) }) {
		return true
	}
	if len(wordsA) == len(wordsB) {
		for i := range wordsA {
			if differOnPurpose(wordsA[i], wordsB[i]) || differOnPurpose(wordsB[i], wordsA[i]) {
				return false
			}
		}
	}
	return IsTypo(a, b)
}

// differOnPurpose knows opposites (sync, async), environments (prod, nprod), and a command
// beside its event or its doer (create, created; consume, consumer).
func differOnPurpose(short, long string) bool {
	if prefix, ok := strings.CutSuffix(long, short); ok {
		return prefix == "a" || prefix == "n" || prefix == "p"
	}
	suffix, ok := strings.CutPrefix(long, short)
	return ok && strings.HasSuffix(short, "e") && (suffix == "d" || suffix == "r")
}

// singular removes an English plural's ending. The result only serves to compare words.
func singular(word string) string {
	if len(word) < 4 || strings.ContainsAny(word, "0123456789") {
		return word
	}
	if stem, ok := strings.CutSuffix(word, "ies"); ok {
		return stem + "y"
	}
	for _, ending := range []string{"sses", "uses", "xes", "ches", "shes"} {
		if strings.HasSuffix(word, ending) {
			return word[:len(word)-len("es")]
		}
	}
	if strings.HasSuffix(word, "ss") || strings.HasSuffix(word, "us") {
		return word
	}
	return strings.TrimSuffix(word, "s")
}

// singularKey is equal for names that differ only by plurals, case and separators.
func singularKey(name string) []byte {
	key := []byte{0} // No other key of an index starts so.
	for _, word := range Words(name) {
		key = append(key, singular(word)...)
	}
	return key
}

// Style is equal for names whose words have the same separators, capitals and plurals, as van_jobs and order_events do.
func Style(name string) string {
	var style strings.Builder
	for _, word := range Words(name) {
		if singular(word) == word {
			style.WriteByte('1')
		} else {
			style.WriteByte('s')
		}
	}
	for _, r := range name {
		if IsSeparator(r) {
			style.WriteRune(r)
		} else if unicode.IsUpper(r) {
			style.WriteByte('A')
		}
	}
	return style.String()
}

// NearMissesFor yields the values of the names that are near misses of name, some more than once.
func (x *TypoIndex[T]) NearMissesFor(name string) iter.Seq[T] { return x.where(name, IsNearMiss) }

// CandidatesFor yields the values of the names that are typos or near misses of name, some more than once.
func (x *TypoIndex[T]) CandidatesFor(name string) iter.Seq[T] {
	return x.where(name, func(a, b string) bool { return IsTypo(a, b) || IsNearMiss(a, b) })
}
