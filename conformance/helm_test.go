//go:build conformance

package conformance

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/walk"
)

func TestChartsGiveTheNamesThatHelmRenders(t *testing.T) {
	samples, err := filepath.Glob("testdata/charts/*.txtar")
	if err != nil || len(samples) == 0 {
		t.Fatalf("no sample charts: %v", err)
	}
	for _, sample := range samples {
		t.Run(filepath.Base(sample), func(t *testing.T) {
			folder := unpackChart(t, sample)
			ours := loadChart(t, folder)
			// This copies the file:// libraries into the chart, which we must manage without.
			if _, err := os.Stat(filepath.Join(folder, "common")); err == nil {
				runHelm(t, folder, "package", "common", "--destination", "chart/charts")
			}
			valuesFiles, _ := filepath.Glob(filepath.Join(folder, "chart", "values-*.yaml")) // The pattern is valid.
			for _, file := range append(valuesFiles, "") {
				arguments, environment := []string{"template", "chart"}, format.DefaultEnvironment
				if file != "" {
					arguments = append(arguments, "--values", file)
					environment = filepath.Base(file)
				}
				rendered := read.Input{Path: "rendered.yaml", Content: bytes.NewReader(runHelm(t, folder, arguments...))}
				want := describeRendered(loadRendered(t, rendered), environment)
				if len(want) < 10 {
					t.Fatalf("%s: Helm's output has only %q", environment, want)
				}
				if difference := cmp.Diff(want, describeRendered(ours, environment)); difference != "" {
					t.Errorf("%s (-Helm +ours):\n%s", environment, difference)
				}
			}
		})
	}
}

func unpackChart(t *testing.T, sample string) string {
	t.Helper()
	archive, err := txtar.ParseFile(sample)
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	if err := os.CopyFS(folder, files); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(folder, "packed")); err == nil {
		runHelm(t, folder, "package", "packed", "--destination", "chart/charts")
	}
	return folder
}

// runHelm fails if Helm is not installed, as a skipped comparison proves nothing.
func runHelm(t *testing.T, folder string, arguments ...string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), "helm", arguments...)
	command.Dir = folder
	command.Env = []string{"HOME=" + t.TempDir()} // No plug-in, repository or cluster of the user's.
	var problems bytes.Buffer
	command.Stderr = &problems
	output, err := command.Output()
	if err != nil {
		t.Fatalf("helm %s: %v\n%s", strings.Join(arguments, " "), err, &problems)
	}
	return output
}

func loadChart(t *testing.T, folder string) *inventory.Inventory {
	t.Helper()
	inputs, err := new(walk.Search).Folder(format.Place{Tree: os.DirFS(folder), Entry: "chart", Path: "chart"})
	if err != nil {
		t.Fatal(err)
	}
	return loadRendered(t, inputs...)
}

func loadRendered(t *testing.T, inputs ...read.Input) *inventory.Inventory {
	t.Helper()
	found, err := read.Load(inputs, read.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// describeRendered has a line for each name of an environment, with its declaration, and for all that is unchecked.
func describeRendered(found *inventory.Inventory, environment string) []string {
	var lines []string
	for _, name := range found.Names {
		if own := name.Environment().Name; own != "" && own != environment {
			continue
		}
		if name.Evidence == inventory.Likely {
			continue // It may be guessed from a value that no template renders.
		}
		line := fmt.Sprint(name.Role, " ", name.Kind, " ", name.Text)
		if d := name.Declaration(); d != nil {
			line += fmt.Sprintf(" resource=%s partitions=%s", d.Resource, d.Partitions.Text)
			for _, setting := range d.Settings {
				line += " " + setting.Key.Text + "=" + setting.Value.Text
			}
		}
		lines = append(lines, line)
	}
	for _, unchecked := range found.Unchecked {
		lines = append(lines, "unchecked "+unchecked.Text)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}
