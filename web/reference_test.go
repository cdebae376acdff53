//go:build browser

package main

import (
	"slices"
	"testing"
)

func TestReferenceSearchIgnoresHyphensSpacesAndCase(t *testing.T) {
	p := visit(t, "#reference")
	for _, c := range []struct {
		query, rule string
		want        bool
	}{
		{"upper-case", "uppercase", true},
		{"Upper Case", "uppercase", true},
		{"UPPERCASELETTER", "uppercase", true},
		{"metriccoll", "metric-collision", true},
		{"second-topic", "uppercase", true},
		{"upper-case", "empty-name", false},
		{"ase-con", "uppercase", false}, // It is only in "a second", across parts of two words.
		{"(.*[", "uppercase", false},
	} {
		p.set("#rule-search", c.query)
		if found := p.texts(".reference-rule:not([hidden]) h3"); slices.Contains(found, c.rule) != c.want {
			t.Errorf("%q finds %q; want %s among them: %t", c.query, found, c.rule, c.want)
		}
	}
}
