package prose

import (
	"slices"
	"strings"
	"testing"
)

func TestPhrases(t *testing.T) {
	letters := []string{"a", "b", "c", "d"}
	for _, c := range [][2]string{
		{Number(999), "999"}, {Number(1234567), "1,234,567"}, {Number(-100), "-100"}, {Number(-1000), "-1,000"},
		{Count(0, "name"), "0 names"}, {Count(1, "copy"), "1 copy"}, {Count(2, "copy"), "2 copies"},
		{Count(2, "key"), "2 keys"}, {Count(2, "alias"), "2 aliases"}, {Count(1000, "match"), "1,000 matches"},
		{And(nil), ""}, {And(letters[:1]), "a"}, {Or(letters[:2]), "a or b"},
		{And(Few(letters, 2)), "a, b and 2 more"}, {And(Few(letters, 3)), "a, b, c and d"},
		{strings.Join(Wrap("one two  three unbreakable", 7), "|"), "one two|three|unbreakable"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
	if !slices.Equal(letters, []string{"a", "b", "c", "d"}) {
		t.Errorf("Few changed its argument to %q", letters)
	}
}
