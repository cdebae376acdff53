package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
)

const regenerate = "go test ./cmd/topicvet -run Generated -update"

var generated = map[string]func(*testing.T) []byte{
	"docs/reference/commands.md":   commandsPage,
	"docs/reference/config.md":     configPage,
	"docs/reference/libraries.md":  librariesPage,
	"docs/reference/rules.md":      outputOf("rules", "--format", "markdown"),
	"schemas/topicvet.schema.json": outputOf("schema", "config"),
	"schemas/topics.schema.json":   outputOf("schema", "topics"),
}

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for name, generate := range generated {
		path := repository + "/" + name
		want := generate(t)
		if *update {
			if err := os.WriteFile(path, want, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(path); !bytes.Equal(got, want) {
			t.Errorf("%s is stale; run: %s", name, regenerate)
		}
	}
}

func outputOf(args ...string) func(*testing.T) []byte {
	return func(t *testing.T) []byte {
		t.Helper()
		return output(t, t.TempDir(), args...)
	}
}

// A referencePage is a Markdown page that is being generated.
type referencePage struct{ bytes.Buffer }

func newReferencePage(title, source string) *referencePage {
	page := new(referencePage)
	fmt.Fprintf(page, "# %s\n", title)
	page.block("<!-- Generated from %s: %s -->", source, regenerate)
	return page
}

// block adds a paragraph, a heading or a block of code.
func (p *referencePage) block(format string, args ...any) {
	fmt.Fprintf(p, "\n"+format+"\n", args...)
}

func (p *referencePage) table(headings ...string) {
	p.WriteString("\n")
	p.row(headings...)
	p.WriteString(strings.Repeat("|---", len(headings)) + "|\n")
}

func (p *referencePage) row(cells ...string) {
	for _, cell := range cells {
		p.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	p.WriteString("|\n")
}

// plainText keeps Markdown from reading anything in a text as markup.
var plainText = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "<", `\<`, "[", `\[`, "$", `\$`, "`", "\\`").Replace

// codeList returns words as code, with commas between them.
func codeList(words ...string) string {
	if len(words) == 0 {
		return ""
	}
	return "`" + strings.Join(words, "`, `") + "`"
}
