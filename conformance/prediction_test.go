//go:build conformance

package conformance

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/twmb/franz-go/pkg/kadm"
	"golang.org/x/tools/txtar"
)

// patience is how long a step may take. A Java program starts slowly on a busy machine.
const patience = 4 * time.Minute

// unpackProject writes the files of an archive to a new folder, with the placeholders filled in.
func unpackProject(t *testing.T, archive string, placeholders *strings.Replacer) string {
	t.Helper()
	parsed, err := txtar.ParseFile(archive)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	for _, file := range parsed.Files {
		path := filepath.Join(folder, file.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		writeFile(t, path, placeholders.Replace(string(file.Data)))
	}
	return folder
}

// toolNames are sorted and distinct.
type toolNames struct{ Topics, Groups []string }

type listedName struct{ Name, Kind, Role, Access string }

// predictNames returns the topics and groups that topicvet lists for a folder, if they are wanted.
func predictNames(t *testing.T, folder string, isWanted func(listedName) bool) toolNames {
	t.Helper()
	var list struct{ Names []listedName }
	if err := json.Unmarshal(runIn(t, folder, 0, "list", "--derived", "--format", "json", "."), &list); err != nil {
		t.Fatal(err)
	}
	var topics, groups []string
	for _, name := range list.Names {
		switch {
		case !isWanted(name):
		case name.Kind == "group":
			groups = append(groups, name.Name)
		case name.Kind == "topic":
			topics = append(topics, name.Name)
		}
	}
	slices.Sort(topics)
	slices.Sort(groups)
	return toolNames{Topics: slices.Compact(topics), Groups: slices.Compact(groups)}
}

// actualNames returns the topics and groups of a cluster, without the broker's own topics.
func actualNames(t *testing.T, admin *kadm.Client) toolNames {
	t.Helper()
	groups, err := admin.ListGroups(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return toolNames{Topics: ordinaryTopics(t, admin), Groups: groups.Groups()}
}

// requireNewNames fails unless the names that a cluster has gained are the predicted ones.
func requireNewNames(t *testing.T, admin *kadm.Client, before, predicted toolNames) {
	t.Helper()
	eventually(t, func() error {
		added := actualNames(t, admin)
		added.Topics = slices.DeleteFunc(added.Topics, func(name string) bool { return slices.Contains(before.Topics, name) })
		added.Groups = slices.DeleteFunc(added.Groups, func(name string) bool { return slices.Contains(before.Groups, name) })
		if diff := cmp.Diff(predicted, added); diff != "" {
			return fmt.Errorf("-predicted +actual:\n%s", diff)
		}
		return nil
	})
}

func contentOf(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// keepRunning starts a command that the test's context ends, and shows the end of its output if the test fails.
func keepRunning(t *testing.T, command *exec.Cmd) {
	t.Helper()
	var log strings.Builder
	command.Stdout = &log
	command.Stderr = &log
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = command.Wait() // It ends by a signal.
		if text := log.String(); t.Failed() {
			t.Log(text[max(0, len(text)-8000):])
		}
	})
}
