//go:build conformance

package conformance

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
)

// The alphabets are spelt out here, not taken from the code under test.
var (
	letters    = []rune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
	separators = []rune("._-")
	legal      = slices.Concat(letters, []rune("0123456789"), separators)
	// Accents, lookalikes, other scripts' digits, invisible characters, and some of two UTF-16 units.
	nonASCII = []rune("éßİо٣ａ注文–．\u00a0\u00ad\u0301\u200b\u202e\u212a\ufeff\ufffd😀🚀𝐚")
)

// generator makes the same inputs on every run, so that a failure can be repeated.
type generator struct{ *rand.Rand }

func newGenerator(seed uint64) generator { return generator{rand.New(rand.NewPCG(seed, 0))} }

func (g generator) between(low, high int) int { return low + g.IntN(high-low+1) }

func (g generator) text(alphabet []rune, n int) string {
	runes := make([]rune, n)
	for i := range runes {
		runes[i] = alphabet[g.IntN(len(alphabet))]
	}
	return string(runes)
}

// around returns middle at a random place among n legal characters.
func (g generator) around(middle string, n int) string {
	before := g.between(0, n)
	return g.text(legal, before) + middle + g.text(legal, n-before)
}

// names returns distinct names on both sides of each of the broker's rules.
func (g generator) names() []string {
	names := []string{"", " ", ". ", " ..", "_", "__", "-"}
	for n := 1; n <= 5; n++ {
		names = append(names, strings.Repeat(".", n))
	}
	for r := range rune(128) {
		names = append(names, g.around(string(r), g.between(1, 12)))
	}
	for _, r := range nonASCII {
		names = append(names, string(r), g.around(string(r), g.between(1, 30)))
	}
	for range 60 {
		names = append(names, g.text(legal, g.between(1, 80)), g.text(separators, g.between(1, 4)))
	}
	// Round the limit, counts of bytes, code points and UTF-16 units give different reasons.
	for units := 245; units <= 254; units++ {
		emoji := g.between(2, 100)
		names = append(names,
			g.text(legal, units),
			strings.Repeat(".", units),
			strings.Repeat("注", units),
			strings.Repeat("😀", units/2)+g.text(legal, units%2),
			g.around(" ", units-1),
			g.around("é", units-1),
			g.around("😀", units-2),
			g.around(strings.Repeat("🚀", emoji), units-2*emoji),
		)
	}
	names = append(names, g.text(legal, 1000), g.text(nonASCII, 1000))
	slices.Sort(names)
	return slices.Compact(names)
}

// pairs returns n legal names, each with a variant that is close to it or the same.
func (g generator) pairs(n int) [][2]string {
	swapAll := strings.NewReplacer(".", "_", "_", ".").Replace
	variants := []func(string) string{
		swapAll,
		func(s string) string { return g.changeOne(s, "._", swapAll) },
		func(s string) string { return g.changeOne(s, "._", func(string) string { return "-" }) },
		func(s string) string { return g.changeOne(s, "._", func(sep string) string { return sep + "_" }) },
		func(s string) string { return g.changeOne(s, string(letters), flipCase) },
		func(s string) string { return g.changeOne(swapAll(s), string(letters), flipCase) },
		func(s string) string { return strings.NewReplacer("-", ".", ".", "-", "_", "-").Replace(s) },
		func(s string) string { return s },
	}
	pairs := make([][2]string, n)
	for i := range pairs {
		// A letter and a dot or underscore give each variant something to change.
		name := g.text(separators, g.IntN(2)) + g.text(letters, g.between(1, 8)) + g.text([]rune("._"), 1)
		for range g.IntN(4) {
			name += g.text(legal, g.between(1, 8)) + g.text(separators, g.IntN(3))
		}
		pairs[i] = [2]string{name, variants[i%len(variants)](name)}
	}
	return pairs
}

// changeOne applies change to one of the characters of the ASCII string s that are among chars.
func (g generator) changeOne(s, chars string, change func(string) string) string {
	var places []int
	for i, r := range s {
		if strings.ContainsRune(chars, r) {
			places = append(places, i)
		}
	}
	i := places[g.IntN(len(places))]
	return s[:i] + change(s[i:i+1]) + s[i+1:]
}

func flipCase(letter string) string {
	if unicode.IsUpper(rune(letter[0])) {
		return strings.ToLower(letter)
	}
	return strings.ToUpper(letter)
}
