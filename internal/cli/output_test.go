package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

func TestAllTextPassesTheLogGuard(t *testing.T) {
	unguarded := regexp.MustCompile(`(Fprint\w*|NewPrinter|WriteString)\((os\.Std|colorable\.)|fmt\.Print|os\.Std\w+\.Write`)
	paths, _ := filepath.Glob("*.go")
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if found := unguarded.Find(source); found != nil && path != "output.go" {
			t.Errorf("%s has %s: write through output.print or stderr", path, found)
		}
	}
}
