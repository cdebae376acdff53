package few

import (
	"strings"
	"testing"
)

func FuzzContainsAny(f *testing.F) {
	f.Add("a kafka", "afka")
	f.Add("kafk", "afka")
	f.Add("kkafka topic", "kafka t")
	f.Add("k", "")
	f.Fuzz(func(t *testing.T, text, part string) {
		padding := strings.Repeat(" ", 300)
		for _, whole := range []string{text, padding + text, text + padding} {
			if got, want := ContainsAny(whole, part), strings.Contains(whole, part); got != want {
				t.Errorf("ContainsAny(%q, %q) = %t, want %t", whole, part, got, want)
			}
		}
	})
}
