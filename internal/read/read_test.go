package read_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/walk"
)

func TestOversizedFilesInAFolder(t *testing.T) {
	padding := strings.Repeat("# padding padding padding paddi\n", format.MaxBytes/32)
	dense := "x: [" + strings.Repeat("1,", 2_000_000) + "1]\n"
	for _, c := range []struct{ name, text, want string }{
		{"a.yaml", "topicvet: 1\ntopics: [{name: a}]\n" + padding, "32 MiB"},
		{"a.yaml", "topics:\n- name: a\n" + padding + "topicvet: 1\n", "32 MiB"},
		{"a.yaml", "items:\n- apiVersion: kafka.strimzi.io/v1\n  kind: KafkaTopic\n" + padding, "32 MiB"},
		{"a.tf", "resource \"kafka_topic\" \"a\" { name = \"a\" }\n" + padding, "8 MiB"},
		{"a.yaml", "kind: Deployment\n" + padding, ""},
		{"a.yaml", "topicvet: 1\ny: '{{ a }}'\n" + dense, "2,000,000 values"},
		{"a.properties", "connector.class=X\n" + strings.Repeat("a\n", 2_000_000), "2,000,000 values"},
		{"a.yaml", "spring.kafka.x: [" + strings.Repeat("1,", 200_000) + "1]", "200,000 settings"},
		{"a.yaml", "spring: {}\n" + dense, ""},
	} {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, c.name), []byte(c.text), 0o600); err != nil {
			t.Fatal(err)
		}
		disk, entry, err := walk.TreeOf(folder, true)
		if err != nil {
			t.Fatal(err)
		}
		inputs, err := new(walk.Search).Folder(format.Place{Tree: disk, Entry: entry, Path: "."})
		if err != nil {
			t.Fatal(err)
		}
		inv, err := read.Load(inputs, read.Options{})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, broken := range inv.Unreadable {
			got += broken.Reason
		}
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") || len(inv.Names) > 0 {
			t.Errorf("%.40q: got %q and %d names, want %q", c.text, got, len(inv.Names), c.want)
		}
	}
}
