package convention

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/dlclark/regexp2/v2"
	"pgregory.net/rapid"

	"github.com/topicvet/topicvet/internal/support/seeded"
	"github.com/topicvet/topicvet/topic"
)

var patterns = []string{`v\d+`, `a|b1|[Bb]`, `.+`, `[^.]{1,3}`, `(a|ab)*b?`, `\w+(-\w+)?`, `[a-b.]+?`}

func drawConvention(t *rapid.T) *Convention {
	spec := Spec{Fields: map[string]FieldSpec{}}
	for i, name := range []string{"a", "b", "c", "version"}[:rapid.IntRange(1, 4).Draw(t, "fields")] {
		part := rapid.SampledFrom([]string{".", ".", "-", "_", "", ".a.", ".v"}).Draw(t, "literal") + "{" + name + "}"
		if i > 0 && rapid.Bool().Draw(t, "optional") {
			part = "[" + part + "]"
		}
		spec.Template += part
		spec.Fields[name] = rapid.SampledFrom([]FieldSpec{
			{}, {OneOf: []string{"ab", "a.b", "B"}}, {Pattern: rapid.SampledFrom(patterns).Draw(t, "pattern")},
		}).Draw(t, "field")
	}
	c, err := Compile(spec)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestRegexMatcherAndDiagnosisAgree(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		c := drawConvention(t)
		regex := Regex(c)
		re2, backtracking := regexp.MustCompile(regex), regexp2.MustCompile(regex)
		for range 30 {
			name := rapid.StringMatching(regex).Draw(t, "name")
			if at := rapid.IntRange(0, 2*len(name)).Draw(t, "at"); at < len(name) {
				name = name[:at] + rapid.StringMatching(`[abBv1._/-]{0,2}`).Draw(t, "edit") + name[at+1:]
			}
			if len(name) > 24 {
				name = name[:24]
			}
			want := c.Matches(name)
			if other, err := backtracking.MatchString(name); re2.MatchString(name) != want || other != want || err != nil {
				t.Fatalf("%s and the matcher differ on %q", regex, name)
			}
			if pieces, _ := c.align(name, true); want && name != "" && pieces == nil {
				t.Fatalf("%q matches %s, and cannot be split", name, regex)
			}
			d := Diagnose([]*Convention{c}, name)
			if d.Suggestion != "" && (!re2.MatchString(d.Suggestion) || topic.Validate(d.Suggestion) != nil) {
				t.Fatalf("the suggestion %q for %q fails %s", d.Suggestion, name, regex)
			}
			if !want && name != "" && len(d.Marks) == 0 {
				t.Fatalf("%q fails %s, and nothing is marked", name, regex)
			}
		}
	})
}

func TestAPatternKeepsItsMeaning(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		pattern, name := rapid.SampledFrom(patterns).Draw(t, "pattern"), rapid.StringMatching(`[abBv1._-]{0,3}`).Draw(t, "name")
		c, err := Compile(Spec{Template: "{a}", Fields: map[string]FieldSpec{"a": {Pattern: pattern}}})
		if err != nil || c.Matches(name) != regexp.MustCompile("^(?:"+pattern+")$").MatchString(name) {
			t.Fatalf("%s differs on %q (error: %v)", pattern, name, err)
		}
	})
}

func TestStatesAreBounded(t *testing.T) {
	c := compiled(t, Spec{Template: "{a}", Fields: map[string]FieldSpec{"a": {Pattern: "[ab]*a[ab]{20}"}}})
	random := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		var name strings.Builder
		for range 200 {
			name.WriteByte("ab"[random.IntN(2)])
		}
		if c.Matches(name.String()) != (name.String()[200-21] == 'a') {
			t.Fatalf("wrong on %s", &name)
		}
	}
	if len(c.matcher.states) != maxStates {
		t.Errorf("%d states are kept, want %d", len(c.matcher.states), maxStates)
	}
}

func TestMatchingDoesNotAllocate(t *testing.T) {
	c := named(t, "five-field")[0]
	if n := testing.AllocsPerRun(10, func() { c.Matches("a.b-b.c.d.v1") }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
