//go:build !light

package ops

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/format/index"
)

func checkedFolder(t *testing.T, files map[string]string, settings Settings) (answer folderAnswer, steps []Progress) {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text), Mode: fs.ModePerm}
	}
	request, err := json.Marshal(folderRequest{Name: "shop", Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	data := CheckFolder(tree, request, func(p Progress) { steps = append(steps, p) })
	var got struct{ Answer *folderAnswer }
	err = json.Unmarshal(data, &got)
	if err != nil || got.Answer == nil {
		t.Fatalf("%v\n%s", err, data)
	}
	return *got.Answer, steps
}

func gitIndex(t *testing.T, modes map[string]filemode.FileMode) string {
	t.Helper()
	tracked := &index.Index{Version: 2}
	for name, mode := range modes {
		tracked.Add(name).Mode = mode
	}
	var encoded bytes.Buffer
	err := index.NewEncoder(&encoded).Encode(tracked)
	if err != nil {
		t.Fatal(err)
	}
	return encoded.String()
}

func TestFolderNamesWhatTheBrowserLeavesOut(t *testing.T) {
	answer, _ := checkedFolder(t, map[string]string{
		"a.topics": "orders", "vendor/readme": "", ".topicvet.yaml": "version: 1\nexclude: [samples/]",
		".git/index": gitIndex(t, map[string]filemode.FileMode{
			"a.topics": filemode.Regular, "setup.cfg": filemode.Regular, "gone/b.topics": filemode.Regular,
			"logo.png": filemode.Regular, "vendor/c.topics": filemode.Regular, "samples/d.topics": filemode.Regular,
			"shared": filemode.Symlink, "e.topics": filemode.Symlink, "icon.png": filemode.Symlink, "vendor/bin": filemode.Symlink,
		}),
	}, Settings{})
	if len(answer.Gaps) != 2 || answer.Tone != "unchecked" {
		t.Fatalf("the tone is %s, and the gaps are %q", answer.Tone, answer.Gaps)
	}
	for i, want := range []string{"for e.topics and shared.", ": gone/b.topics and setup.cfg."} {
		if !strings.Contains(answer.Gaps[i], want) {
			t.Errorf("%q does not contain %q", answer.Gaps[i], want)
		}
	}
}

func TestFolderReadsWhatASubmoduleTracks(t *testing.T) {
	answer, _ := checkedFolder(t, map[string]string{
		"part/.git": "gitdir: ../.git/modules/part\n", "part/.gitignore": "*.topics", "part/a.topics": "tracked",
		"part/b.topics":           "ignored",
		".git/modules/part/index": gitIndex(t, map[string]filemode.FileMode{"a.topics": filemode.Regular}),
	}, Settings{})
	if len(answer.Topics) != 1 || answer.Topics[0].Name != "tracked" {
		t.Errorf("the topics are %v", answer.Topics)
	}
}

func TestFolderReportsEachFileOnce(t *testing.T) {
	_, steps := checkedFolder(t, map[string]string{"main.py": "import kafka", "logo.png": ""}, Settings{})
	want := []Progress{{Found: 1}, {Opened: 1, Found: 1, Latest: "main.py"}}
	if !slices.Equal(steps, want) {
		t.Errorf("the steps are %v, want %v", steps, want)
	}
}

func TestFolderSaysThatThePagesBaselineIsUsed(t *testing.T) {
	baseline := `{"version": 1, "findings": [{"file": "a.topics", "name": "a/b", "rule": "illegal-character"}]}`
	answer, _ := checkedFolder(t, map[string]string{"a.topics": "a/b"}, Settings{Baseline: baseline})
	if len(answer.Findings) > 0 || !slices.Contains(answer.Remarks, "The folder has no baseline, so the page's baseline is used.") {
		t.Errorf("there are %d findings, and the remarks are %q", len(answer.Findings), answer.Remarks)
	}
}
