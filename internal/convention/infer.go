package convention

import (
	"slices"
	"strings"
)

const (
	// Fewer names than this are too few to show a convention.
	fewestStudied = 3
	// More names than this add no information, except for a rare first word.
	mostStudied = 5000
)

// Infer returns the convention that most of some distinct names follow. If
// they share none, it returns the recommended preset and false.
func Infer(names []string) (spec Spec, found bool) {
	recommended := Spec{Preset: "recommended"}
	if len(names) < fewestStudied {
		return recommended, false
	}
	names = spread(slices.Sorted(slices.Values(names)), mostStudied)
	best := 0
	for _, separator := range []string{".", "-", "_", ""} {
		candidate, ok := draftOf(names, separator)
		if !ok {
			continue
		}
		fit := countFits(candidate, names)
		// One bare field says least, so it has to fit far more names to win.
		if fit > best && (separator != "" || best*3 < fit*2) {
			spec, best = candidate, fit
		}
	}
	if fit := countFits(recommended, names); fit*4 > best*5 {
		spec, best = recommended, fit // The style is there, with no set number of fields.
	}
	if best < 2 || best*5 < len(names)*2 {
		return recommended, false
	}
	if preset, ok := asPreset(spec); ok && countFits(preset, names) >= best {
		return preset, true
	}
	return spec, true
}

// spread returns about limit sorted names, evenly spaced, and the first name
// under each first field if those are few.
func spread(items []string, limit int) []string {
	if len(items) <= limit {
		return items
	}
	chosen := make([]string, limit)
	for i := range chosen {
		chosen[i] = items[i*len(items)/limit]
	}
	var firsts []string
	previous := ""
	for _, item := range items {
		if first := item[:max(0, strings.IndexAny(item, ".-_"))]; first != previous {
			firsts = append(firsts, item)
			previous = first
		}
	}
	if len(firsts) <= limit/50 {
		chosen = append(chosen, firsts...)
	}
	return chosen
}

func countFits(spec Spec, names []string) int {
	compiled, err := Compile(spec)
	if err != nil {
		return 0
	}
	return countWhere(names, compiled.Matches)
}

func countWhere[T any](items []T, wanted func(T) bool) (count int) {
	for _, item := range items {
		if wanted(item) {
			count++
		}
	}
	return count
}

// asPreset returns the preset that has a drafted template's shape, with the
// vocabulary of its first field.
func asPreset(drafted Spec) (Spec, bool) {
	shape, first := strings.Replace(drafted.Template, "[.{version}]", ".{version}", 1), "product"
	var preset Spec
	switch version := drafted.Fields["version"].Pattern; {
	case version == letteredVersion && drafted.Template == "{domain}.{service}.{entity}.{event}.{version}":
		preset.Preset, first = "five-field", "domain"
	case version == bareVersion && shape == "{domain}.{entity}.{event}.{version}":
		preset.Preset = "internal"
	case version == bareVersion && shape == "{domain}.{service}.{entity}.{event}.{version}":
		preset.Preset = "connect"
	default:
		return preset, false
	}
	if domain, ok := drafted.Fields["domain"]; ok {
		preset.Fields = map[string]FieldSpec{first: domain}
	}
	return preset, true
}
