package few

import (
	"strings"
	"testing"
)

func FuzzIndex(f *testing.F) {
	f.Add("a kafka", "afka")
	f.Add("kafk", "afka")
	f.Add("kkafka topic", "kafka t")
	f.Add("k", "")
	f.Fuzz(func(t *testing.T, text, part string) {
		padding := strings.Repeat(" ", 300)
		for _, whole := range []string{text, padding + text, text + padding} {
			got, want := Index(whole, part), strings.Index(whole, part)
			if got != want {
				t.Errorf("Index(%q, %q) = %d, want %d", whole, part, got, want)
			}
		}
	})
}
