package convention

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"github.com/topicvet/topicvet/internal/text/spelling"
)

const (
	letteredVersion = "v[0-9]+"
	bareVersion     = "[0-9]+"
)

// A marker is a field that can be recognised by its words.
type marker struct {
	name  string
	words *regexp.Regexp
	// pattern is empty where the words that were seen become a vocabulary.
	pattern string
	// last is the end of a name at which to look, and leastPercent how many
	// names must have the field there.
	last         bool
	leastPercent int
}

func (m marker) spec(seen []string) FieldSpec {
	if m.pattern != "" {
		return FieldSpec{Pattern: m.pattern}
	}
	return FieldSpec{OneOf: seen}
}

func anchored(pattern string) *regexp.Regexp { return regexp.MustCompile("^(?:" + pattern + ")$") }

var markers = sync.OnceValue(func() []marker {
	environment := anchored(`(?i)(dev|development|test|tst|qa|uat|sit|stage|staging|stg|pre-?prod|non-?prod|prod|prd|production|sandbox|perf)\d?`)
	region := anchored(`(?i)(eu|us|ap|ca|sa|af|europe|asia)-?(north|south|east|west|central)+-?\d?|(north|south|east|west)(us|europe)\d?|eu|us|uk|emea|apac|amer|latam|dc\d+`)
	all := []marker{
		{name: "environment", words: environment, leastPercent: 30},
		{name: "region", words: region, leastPercent: 30},
		{name: "visibility", words: anchored("public|private|internal|external|shared"), leastPercent: 75},
		{name: "type", words: anchored("events?|evt|commands?|cmd|cdc|fct|fact|sys|query|state"), leastPercent: 75},
	}
	// The commoner style of version is tried first.
	for _, percent := range []int{50, 20} {
		for _, pattern := range []string{letteredVersion, bareVersion, "V[0-9]+"} {
			all = append(all, marker{"version", anchored(pattern), pattern, true, percent})
		}
	}
	return append(all,
		marker{name: "format", words: anchored("avro|json|proto|protobuf|xml|csv"), last: true, leastPercent: 50},
		marker{name: "environment", words: environment, last: true, leastPercent: 50})
})

// A letterCase is a way to write the words of one field.
type letterCase struct {
	pattern, word, description string
	regex                      *regexp.Regexp
}

// letterCases starts with a field's default, and then snake case.
var letterCases = sync.OnceValue(func() []letterCase {
	joined := func(word, joiner, description string) letterCase {
		pattern := word
		if joiner != "" {
			pattern += "(" + joiner + word + ")*"
		}
		return letterCase{pattern, word, description, anchored(pattern)}
	}
	return []letterCase{
		joined("[a-z0-9]+", "-", "Lower-case words joined by dashes."),
		joined("[a-z0-9]+", "_", "Lower-case words joined by underscores."),
		joined("[a-z][a-zA-Z0-9]*", "", "Words in camelCase."),
		joined("[A-Z0-9]+", "_", "Upper-case words joined by underscores."),
		joined("[A-Z0-9]+", "-", "Upper-case words joined by dashes."),
		joined("[A-Z][a-zA-Z0-9]*", "", "Words in PascalCase."),
		joined("[A-Z][a-zA-Z0-9]*", "_", "Capitalised words joined by underscores."),
		joined("[A-Z][a-zA-Z0-9]*", "-", "Capitalised words joined by dashes."),
	}
})

// commonestCase keeps to the usual case unless another fits clearly more
// words: a stray name or two must not become the rule.
func commonestCase(words []string, usual letterCase) letterCase {
	best, toBeat := usual, countWhere(words, usual.regex.MatchString)+max(1, len(words)/10)
	for _, style := range letterCases() {
		if count := countWhere(words, style.regex.MatchString); count > toBeat {
			best, toBeat = style, count+len(words)/10
		}
	}
	return best
}

// vocabulary returns a field's words if a few of them keep coming back, without
// the misspellings of commoner ones.
func vocabulary(words []string) []string {
	counts := map[string]int{}
	for _, word := range words {
		counts[word]++
	}
	const fewestNames, mostWords = 6, 24
	if len(words) < fewestNames || len(counts) > mostWords {
		return nil
	}
	all := slices.Sorted(maps.Keys(counts))
	known := slices.DeleteFunc(slices.Clone(all), func(word string) bool {
		commoner := slices.DeleteFunc(slices.Clone(all), func(other string) bool { return counts[other] < 3*counts[word] })
		return len(word) > 4 && spelling.Nearest(word, commoner) != ""
	})
	// The share of words seen once is the chance that the next name brings another.
	once := countWhere(known, func(word string) bool { return counts[word] == 1 })
	if len(known)*3 > len(words) || once*10 > len(words) {
		return nil
	}
	return known
}

// plainNames returns names for the fields whose meaning does not show.
func plainNames(required, optional int) []string {
	var names []string
	switch required {
	case 0:
	case 1:
		names = []string{"name"}
	case 2:
		names = []string{"domain", "name"}
	case 3:
		names = []string{"domain", "entity", "event"}
	default:
		names = []string{"domain", "service", "entity", "event"}
	}
	for extra := 1; len(names) < required+optional; extra++ {
		name := "detail"
		if extra > 1 {
			name += strconv.Itoa(extra)
		}
		names = append(names, name)
	}
	return names
}
