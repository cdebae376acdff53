package spelling

import (
	"strings"
	"testing"
)

func TestLegal(t *testing.T) {
	for name, want := range map[string]string{
		"orders/eu": "orders.eu", "/a//b/": "a.b", "a / b": "a.b", "new orders": "new-orders", "a - b": "a-b",
		"orders\u00a0": "orders", "or\u200bders": "orders", "café": "cafe", "cafe\u0301": "cafe", "straße": "strasse",
		"a–b": "a-b", "ｏｒｄｅｒｓ": "orders", "оrders": "orders",
		`"orders",`: "orders", `" orders " ,`: "orders", "`orders`": "orders",
		"сор": "", "注文": "", "a+b": "", "\u200b": "", ". ": "", strings.Repeat("ß", 125): "",
	} {
		if got := Legal(name); got != want {
			t.Errorf("Legal(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestLookalikesArePaired(t *testing.T) {
	if len(foreignLetters) != len(asciiLetters) {
		t.Errorf("%d foreign letters for %d in ASCII", len(foreignLetters), len(asciiLetters))
	}
}

func TestWords(t *testing.T) {
	for name, want := range map[string]string{
		"HTTPOrderEvents": "http order events", "s3Uploads": "s3 uploads", "ordersV2": "orders v2",
		"B2B_ORDERS": "b2b orders", "__a..b-c": "a b c", "": "",
	} {
		if got := strings.Join(Words(name), " "); got != want {
			t.Errorf("Words(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestDistance(t *testing.T) {
	for other, want := range map[string]int{"orders": 0, "odrers": 1, "order": 1, "borders": 1, "ordars": 1, "odrer": 2, "": 6} {
		if there, back := editDistance("orders", other), editDistance(other, "orders"); there != want || back != want {
			t.Errorf("orders to %q = %d and back = %d, want %d", other, there, back, want)
		}
	}
}

func TestNearest(t *testing.T) {
	choices := []string{"metric-collision", "too-long", "cart", "card", "eu"}
	for word, want := range map[string]string{
		"metric-colision": "metric-collision", "TOO_LONG": "too-long", "crat": "cart",
		"carp": "", "us": "", "payments": "", "": "",
	} {
		if got := Nearest(word, choices); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}
