package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/topicvet/topicvet"
)

// output runs the command in a folder, whatever its exit status.
func output(t *testing.T, folder string, args ...string) []byte {
	t.Helper()
	command := exec.Command("topicvet", args...)
	command.Dir = folder
	out, err := command.Output()
	if len(out) == 0 {
		t.Fatalf("topicvet %v: %v", args, err)
	}
	return out
}

func TestLibraryAgreesWithCommand(t *testing.T) {
	const folder = "../../examples"
	report, err := topicvet.Check(topicvet.Options{}, topicvet.Folder(os.DirFS(folder)))
	if err != nil || len(report.Findings) == 0 {
		t.Fatalf("report %+v, error %v", report, err)
	}
	encoded, _ := json.Marshal(report)
	var library, command any
	if err := json.Unmarshal(encoded, &library); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(output(t, folder, "check", "--format", "json"), &command); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(command, library); diff != "" {
		t.Error(diff)
	}
}
