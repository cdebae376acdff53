package rules

import "testing"

func TestMeantPrefix(t *testing.T) {
	const none = "no prefix"
	for pattern, want := range map[string]string{
		"*": "", ".*": "", "^.*$": "", "shop*": "shop", "shop-*": "shop-", "shop.*": "shop.", "shop-.*": "shop-", `^shop\..+$`: "shop.",
		"^shop.*": "shop", "shop.**": "shop.", "*-audit": none, "shop.*.v1": none, "(a|b).*": none, "shop-?": none,
	} {
		got, found := meantPrefix(pattern)
		if !found {
			got = none
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}
