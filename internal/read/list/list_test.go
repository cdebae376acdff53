package list

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/fuzzing"
)

// read renders each name as "text@line:column", with what else is known of it.
func read(path, text, column string) (string, error) {
	var inv inventory.Inventory
	err := Read(&inventory.File{Path: path, Text: text}, column, &inv)
	var entries []string
	placed := func(v inventory.Value) string {
		return fmt.Sprintf("%s@%d:%d", v.Text, v.Location().Line, v.Location().Column)
	}
	for _, name := range inv.Names {
		entry := placed(name.Value)
		if name.Kind == inventory.Group {
			entry += "+group"
		}
		if name.Is(inventory.ApplicationID) {
			entry += "+app"
		}
		if name.Is(inventory.Trimmed) {
			entry += "+trimmed"
		}
		entries = append(entries, entry)
	}
	for _, unchecked := range inv.Unchecked {
		entries = append(entries, placed(unchecked.Value)+"+unchecked")
	}
	for _, notice := range inv.Notices {
		about, _, _ := strings.Cut(notice, ". ")
		entries = append(entries, "("+about+")")
	}
	return strings.Join(entries, " "), err
}

func TestRead(t *testing.T) {
	for _, c := range []struct{ what, path, text, column, want string }{
		{"empty", "f", "", "", ""},
		{"comments", "f", "# c\na # c\n\nb#c", "", "a@2:1 b#c@4:1"},
		{"space", "f", " \ta \n\u00a0b", "", "a@1:3+trimmed \u00a0b@2:1"},
		{"names like headings", "f", "topic\nname\n", "", "topic@1:1 name@2:1"},
		{"a comma in a name", "f", "a,b\nc\n", "", "a,b@1:1 c@2:1"},
		{"groups", "f", "group.id=g\napplication.id: a\ngroup.id=\ngroup.ids", "", "g@1:10+group a@2:17+group+app @3:10+group group.ids@4:1"},
		{"placeholder", "f", "${ENV}.a", "", "${ENV}.a@1:1+unchecked"},
		{"deletion", "f", "a - marked for deletion", "", "a@1:1"},
		{"fenced list", "f", "```text\na\n```\n", "", "a@2:1"},

		{"JSON strings", "f", `[" a", "\u00e9", "", "${X}"]`, "", " a@1:3 é@1:9 @1:19 ${X}@1:23"},
		{"JSON empty", "f", "[]", "", ""},
		{"JSON objects", "f", `[{"name":"a"},{"name":"x","topic":"b"}]`, "", "a@1:11 b@1:36"},
		{"kcat JSON", "f", `{"topics":[{"topic":"a"}]}`, "", "a@1:22"},

		{"describe", "f", "[2026-01-01] WARN x\nTopic: a\tTopicId: x\tPartitionCount: 1\n\tTopic: a\tPartition: 0\n", "", "a@2:8"},
		{"old describe", "f", "Topic:a\tPartitionCount:1\n", "", "a@1:7"},
		{"kcat", "f", "Metadata for all topics (from broker 1: b:9092/1):\n 1 topics:\n  topic \"a\" with 1 partitions:\n", "", "a@3:10"},
		{"rpk", "f", "NAME  PARTITIONS  REPLICAS\na     3           1\n", "", "a@2:1"},

		{"CSV", "f.csv", "name,topic\n\"x, y\",\"a\"\nz,\n,b\nz,", "", "a@2:9 b@4:2"},
		{"title and semicolons", "f.csv", "Topics\n\nOwner;Topic name\nx;a\nOwner;Topic name\n", "", "a@4:3"},
		{"TSV on stdin", "<stdin>", "Topic\tOwner\na\tx\n", "", "a@2:1"},
		{"one column", "f.csv", "topic\na\n", "", `a@2:1 ("topic" at f.csv:1 is taken for a heading)`},
		{"a name like its heading", "f.csv", "name\nname\n", "", `name@2:1 ("name" at f.csv:1 is taken for a heading)`},
		{"a heading that is no name", "f.csv", "Topic name\na\n", "", "a@2:1"},
		{"a name like a heading", "f.csv", "a\ntopics\nb\n", "", "a@1:1 topics@2:1 b@3:1"},
		{"a title or a bad name", "f.csv", "a/b\nTopic name\nc\n", "", `c@3:1 ("a/b" at f.csv:1 is taken for a title)`},
		{"data above a heading", "f.csv", "a,x\nname,y\nb,z\n", "", `b@3:1 ("a" at f.csv:1 is taken for a title)`},
		{"no heading", "f.csv", "a;;\nb;;\n", "", "a@1:1 b@2:1"},
		{"notes of two lines", "f.csv", "note,topic,more\n\"x\n\"\"y\"\"\",a,\"x\ny\"\nz,b,z\n", "", "a@3:8 b@5:3"},
		{"Markdown", "f", "|Topic|Owner|\n|---|---|\n|a|x|\n", "", "a@3:2"},
		{"fenced CSV", "f.csv", "```csv\ntopic,owner\na,x\n```\n", "", "a@3:1"},
		{"totals", "f.csv", "topic,partitions\ntotal,3\nTotal,3\n", "", "total@2:1 Total@3:1+unchecked"},
		{"column by heading", "f.csv", "topic,Queue\na,b\n", "queue", "b@2:3"},
		{"column by number", "f.csv", "topic,queue\na,b\n", "2", "b@2:3"},
		{"data like a heading", "f.csv", "a,1\nretry-topic,3\n", "1", "a@1:1 retry-topic@2:1"},
	} {
		if got, err := read(c.path, c.text, c.column); err != nil || got != c.want {
			t.Errorf("%s: got %q, error %v, want %q", c.what, got, err, c.want)
		}
	}
}

func TestReadNamesTheCause(t *testing.T) {
	for _, c := range []struct{ path, text, column, want string }{
		{"f", `["a",`, "", "not valid JSON"},
		{"f", `["a", 1]`, "", "entry 2"},
		{"f", `{"a": 1}`, "", "not an array of names"},
		{"f", `[{"id": 1}]`, "", "not an array of names"},
		{"f", "```json\n[\"a\"]\n```", "", "above its JSON"},
		{"f.csv", "source topic,target topic\na,b\n", "", `"source topic" and "target topic" could each`},
		{"f.csv", "a,1\nretry-topic,3\nb,1\n", "", "choose one with --column"},
		{"f.csv", "topic,owner\na,x\n", "queue", `no column is headed "queue"`},
		{"f.csv", "topic,owner\n\"a,x\nb,y\n", "", "line 2 is never closed"},
		{"f.csv", "topic,owner\na,\"x\nb,y\n", "", "line 2 is never closed"},
		{"f.csv", "topic,owner\na,\"x\nb,\"y\"\n", "", "line 2 is never closed"},
		{"f.csv", "topic,owner\na,x\n", "3", "no column 3"},
	} {
		if got, err := read(c.path, c.text, c.column); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %q, error %v, want %q", c.text, got, err, c.want)
		}
	}
}

func TestTheLimitOnNames(t *testing.T) {
	names := make([]inventory.Name, maxNames+8) // Pages that are never written cost nothing.
	for path, twoNames := range map[string]string{
		"lines": "a\nb", "array": `["a", "b"]`, "objects": `[{"name": "a"}, {"name": "b"}]`, "f.csv": "topic,owner\na,x\nb,y",
		"describe": "Topic: a\tPartitionCount: 1\nTopic: b\tPartitionCount: 1", "placeholders": "${A}\n${B}",
	} {
		for room, want := range map[int]error{2: nil, 1: errTooMany} {
			nearlyFull := inventory.Inventory{Names: names[:maxNames-room]}
			if err := Read(&inventory.File{Path: path, Text: twoNames}, "", &nearlyFull); !errors.Is(err, want) {
				t.Errorf("%s with room for %d: got %v, want %v", path, room, err, want)
			}
		}
	}
}

func TestVerbatim(t *testing.T) {
	names := []string{" a", "", "# b", "${C}", "d\ne"}
	inv := Verbatim("<name>", names)
	for i, want := range names {
		if got := inv.Names[i]; got.Text != want || got.Raw() != want {
			t.Errorf("got %q at %q, want %q", got.Text, got.Raw(), want)
		}
	}
}

func FuzzRead(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	corpus.Add("a\ngroup.id= b", false)
	corpus.Add(`["a\u00e9"]`, false)
	corpus.Add("x;topic\n\"a\"\"\";\"b\n\"\nc;", true)
	corpus.Add("x, \"topic\"\na, \"b\"\nc, ", true)
	corpus.Fuzz(func(t *testing.T, text string, isSpreadsheet bool) error {
		file := &inventory.File{Text: strings.ReplaceAll(strings.ToValidUTF8(text, "?"), "\r", "\n")}
		if isSpreadsheet {
			file.Path = "f.csv"
		}
		var inv inventory.Inventory
		if err := Read(file, "", &inv); err != nil {
			return err
		}
		return fuzzing.Inspect(t, &inv)
	})
}
