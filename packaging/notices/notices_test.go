package notices

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// moduleWith returns a module of which only the package a/b is linked. Each file contains "text of" and its path.
func moduleWith(t *testing.T, title string, paths ...string) *component {
	t.Helper()
	files := fstest.MapFS{"a/b/b.go": {}}
	for _, path := range paths {
		files[path] = &fstest.MapFile{Data: []byte("text of " + path + "\n")}
	}
	root := t.TempDir()
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	return &component{title: title, root: root, folders: []string{filepath.Join(root, "a", "b")}}
}

func TestOnlyTheFilesOfLinkedPackagesAreTaken(t *testing.T) {
	taken := []string{"LICENSE.md", "NOTICE", "PATENTS", "a/COPYING", "a/b/LICENSE-MIT"}
	text, err := render([]*component{
		moduleWith(t, "first v1", append(taken, "unlinked/LICENSE", "a/b/license.go", "README")...),
		moduleWith(t, "second v1", "LICENSE.md"),
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range taken {
		if !strings.Contains(string(text), "text of "+path+"\n") {
			t.Errorf("%s is missing", path)
		}
	}
	if strings.Count(string(text), "text of ") != len(taken) || !strings.Contains(string(text), "same text as LICENSE.md of first") {
		t.Errorf("a text is repeated or is not wanted:\n%s", text)
	}
}

func TestAModuleWithoutALicenceIsRefused(t *testing.T) {
	_, err := render([]*component{moduleWith(t, "example.invalid/bare v1", "NOTICE", "unlinked/LICENSE")})
	if err == nil || !strings.Contains(err.Error(), "example.invalid/bare v1 has no LICENSE") {
		t.Errorf("got %v", err)
	}
}

func TestNoticesOfTheCommand(t *testing.T) {
	text, err := Generate(Program{Package: "github.com/topicvet/topicvet/cmd/topicvet", OS: "linux", Arch: "amd64"})
	if err != nil {
		t.Fatal(err)
	}
	for part, isWanted := range map[string]bool{
		"The Go Authors": true, "\ngithub.com/spf13/cobra v": true, "zstd/internal/xxhash/LICENSE.txt": true, mozillaStatement: true,
		// These are for Windows, for tests and for code that is not linked.
		"mousetrap": false, "pgregory.net/rapid": false, "gzhttp/LICENSE": false, "OpenSSL": false,
	} {
		if strings.Contains(string(text), part) != isWanted {
			t.Errorf("the notices must contain %q: %v", part, isWanted)
		}
	}
}
