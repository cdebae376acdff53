package spelling

import (
	"strings"
	"unicode"
)

// IsSeparator reports whether r is one of the three separators of a topic name.
func IsSeparator(r rune) bool { return r == '.' || r == '_' || r == '-' }

// Lower returns name in lower case, with joiner where camel case had a hump:
// "HTTPOrderEvents" becomes "http-order-events".
func Lower(name string, joiner rune) string {
	runes := []rune(name)
	var out strings.Builder
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) {
			previous := runes[i-1]
			startsWord := i+1 < len(runes) && unicode.IsLower(runes[i+1])
			if unicode.IsLower(previous) || startsWord && (unicode.IsUpper(previous) || unicode.IsDigit(previous)) {
				out.WriteRune(joiner)
			}
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// Words cuts a name at separators and camel-case humps, in lower case.
func Words(name string) []string { return strings.FieldsFunc(Lower(name, '-'), IsSeparator) }

// editDistance counts the insertions, deletions, substitutions and swaps of
// neighbours that turn a into b. Edit-distance libraries count a swap, the
// commonest typo, as two.
func editDistance(a, b string) int {
	twoBack, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			replace := previous[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(replace, previous[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], twoBack[j-2]+1)
			}
		}
		twoBack, previous, row = previous, row, twoBack
	}
	return previous[len(b)]
}

// Nearest returns the one choice that word is a typo of, or "" if none is
// close or two are equally so.
func Nearest(word string, choices []string) string {
	plain := func(text string) string { return strings.Join(Words(text), "") }
	word = plain(word)
	best, bestDistance := "", min(len(word)/4+1, 3)+1
	if len(word) < 6 {
		bestDistance = min(len(word)/3, 1) + 1
	}
	for _, choice := range choices {
		candidate := plain(choice)
		if max(len(candidate)-len(word), len(word)-len(candidate)) > bestDistance {
			continue
		}
		switch distance := editDistance(word, candidate); {
		case distance < bestDistance:
			best, bestDistance = choice, distance
		case distance == bestDistance:
			best = ""
		}
	}
	return best
}

// DidYouMean returns the end of a sentence that offers the nearest choice, or "".
func DidYouMean(word string, choices []string) string {
	if nearest := Nearest(word, choices); nearest != "" {
		return `; did you mean "` + nearest + `"?`
	}
	return ""
}
