package main

import (
	"bytes"
	"os"
	"strings"
	"testing"
)

var generated = map[string]string{
	"docs/reference/rules.md":                "rules --format markdown",
	"schemas/topicvet.schema.json": "schema config",
	"schemas/topics.schema.json":   "schema topics",
}

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for name, args := range generated {
		path, want := "../../"+name, output(t, t.TempDir(), strings.Fields(args)...)
		if *update {
			if err := os.WriteFile(path, want, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(path); !bytes.Equal(got, want) {
			t.Errorf("%s is stale; run: topicvet %s > %s", name, args, name)
		}
	}
}
