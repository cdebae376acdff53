package main

import (
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"
)

// TestImportsPointOneWay holds the code to the table of layers in the docs.
func TestImportsPointOneWay(t *testing.T) {
	page, err := os.ReadFile(repository + "/docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "| Layer | Packages | Job |")
	table, _, _ = strings.Cut(table, "\n\n")
	layers := map[string]int{}
	for depth, row := range strings.Split(table, "\n")[2:] {
		for _, name := range regexp.MustCompile("`([a-z/]+)").FindAllStringSubmatch(strings.Split(row, "|")[2], -1) {
			layers[name[1]] = depth + 1
		}
	}
	const module = "github.com/topicvet/topicvet"
	layerOf := func(importPath string) int {
		if importPath == module {
			return 1
		}
		folder := strings.TrimPrefix(strings.TrimPrefix(importPath, module+"/"), "internal/")
		for ; folder != "."; folder = path.Dir(folder) {
			if layer := layers[folder]; layer > 0 {
				return layer
			}
		}
		t.Fatalf("%s is in no layer", importPath)
		return 0
	}
	listed, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		paths := strings.Fields(line)
		own := layerOf(paths[0])
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) && layerOf(imported) < own {
				t.Errorf("%s imports %s, which is above it", paths[0], imported)
			}
		}
	}
}
