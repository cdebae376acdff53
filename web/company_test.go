package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// saved writes a file into a folder, and returns its path.
func saved(t testing.TB, folder, name, content string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestBadFlagsStopTheBuild(t *testing.T) {
	folder := t.TempDir()
	list := saved(t, folder, "list.txt", "orders")
	for want, args := range map[string][]string{
		"cannot read":         {"--config", filepath.Join(folder, "missing.yaml")},
		"nonsense":            {"--config", saved(t, folder, "bad.yaml", "version: 1\nconventions:\n  - preset: nonsense")},
		"binary":              {"--existing", saved(t, folder, "list.bin", "\x00\x01\x02\xff\x00\x00\x03")},
		"is empty":            {"--existing", saved(t, folder, "empty.txt", "\n")},
		"is not a date":       {"--existing", list, "--existing-date", "today"},
		"needs --existing":    {"--existing-date", "2026-01-31"},
		"unexpected argument": {"public"},
	} {
		if err := run(append(args, "-o", filepath.Join(folder, "out"))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", args, err, want)
		}
	}
}

func TestWriteReplacesOnlyItsOwnSite(t *testing.T) {
	built, folder := plainSite(t), t.TempDir()
	for range 2 {
		if err := built.write(folder); err != nil {
			t.Fatal(err)
		}
	}
	index := saved(t, folder, "index.html", "someone else's")
	err := built.write(folder)
	if content, _ := os.ReadFile(index); err == nil || string(content) != "someone else's" {
		t.Errorf("another page was overwritten: %v", err)
	}
}
