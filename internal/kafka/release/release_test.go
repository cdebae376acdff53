package release

import (
	"slices"
	"testing"
)

func TestVersionsAreJudgedAsKnownOnes(t *testing.T) {
	for _, c := range []struct {
		text       string
		judged     Version
		withNotice bool
	}{
		{"", Newest, false}, {"4.1", V(4, 1), false}, {"v4.0.2", V(4, 0), false}, {"3.9.x", V(3, 9), false},
		{"2.8", Oldest, true}, {"0.10.2.1", Oldest, true}, {"3.10", V(3, 9), true}, {"99.0", Newest, true},
	} {
		v, err := Parse(c.text)
		if err != nil || v.Judged() != c.judged || (v.Notice() != "") != c.withNotice {
			t.Errorf("%q: judged as %s, notice %q, error %v", c.text, v.Judged(), v.Notice(), err)
		}
		want := []Version{c.judged}
		if c.text == "" {
			want = Known
		}
		if got := v.Candidates(); !slices.Equal(got, want) {
			t.Errorf("%q: candidates %v, want %v", c.text, got, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, text := range []string{"4", "4.", "4.x", "latest", "4,1", "-4.1", "99999999999999999999.1"} {
		if v, err := Parse(text); err == nil {
			t.Errorf("Parse(%q) = %s", text, v)
		}
	}
}
