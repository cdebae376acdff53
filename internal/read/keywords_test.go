package read

import "testing"

func TestKeywordIndexAgreesWithAPlainSearch(t *testing.T) {
	index := newKeywordIndex(readers)
	for _, reader := range readers {
		for _, word := range reader.Keywords {
			for _, text := range []string{word, "a: " + word, word + ": b", word[:len(word)-1], ""} {
				for i, got := range index.readersOf(text) {
					if want := hasKeyword(&readers[i], text); got != want {
						t.Fatalf("%s in %q: got %t, want %t", readers[i].Name, text, got, want)
					}
				}
			}
		}
	}
}
