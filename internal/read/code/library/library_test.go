package library

import (
	"os"
	"strings"
	"testing"
)

func TestDocsListEveryLibrary(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/reference/code.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range All() {
		if !strings.Contains(string(page), l.Name) {
			t.Errorf("docs/reference/code.md does not list %s", l.Name)
		}
	}
}
