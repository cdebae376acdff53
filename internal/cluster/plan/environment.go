package plan

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
)

// An Environment is a Terraform variable file, as a path from its module's folder.
type Environment string

// defaults is the environment of a module that is given no variable file.
const defaults Environment = "defaults"

// SplitEnvironment parts "prod@prod.tfvars" into a cluster and its environment, if it has one.
func SplitEnvironment(name string) (string, Environment) {
	if cluster, rest, ok := strings.Cut(name, "@"); ok && (isVariableFile(rest) || Environment(rest) == defaults) {
		return cluster, Environment(path.Clean(rest))
	}
	return name, ""
}

func isVariableFile(name string) bool { return hasStem(name, ".tfvars") }

func hasStem(name, suffix string) bool {
	return strings.HasSuffix(strings.TrimSuffix(name, ".json"), suffix)
}

// oneEnvironment refuses topics that depend on a variable file, while none is chosen.
func oneEnvironment(names []*inventory.Name, cluster string) error {
	var choices []string
	for _, name := range names {
		if name.Facts == nil {
			continue
		}
		if parts := strings.Split(name.Facts.Cluster.ID, "@"); len(parts) > 1 && isVariableFile(parts[1]) {
			own, _, _ := strings.Cut(name.Cluster().ID, "@")
			cluster = cmp.Or(cluster, own)
			choices = append(choices, "--cluster "+cluster+"@"+parts[1])
		}
	}
	if len(choices) == 0 {
		return nil
	}
	slices.Sort(choices)
	return refusal("Terraform's topics depend on a variable file; choose one", slices.Compact(choices),
		"For none, give --cluster "+cluster+"@"+string(defaults)+". Add -b if the config does not have that cluster.")
}

// View has Terraform's modules read in this environment alone, and reports whether any has it.
func (e Environment) View(inputs []read.Input) (found bool) {
	for i, input := range inputs {
		if input.Place.Tree != nil && read.IsTerraform(input.Path, "") {
			view := environmentTree{input.Place.Tree, e}
			inputs[i].Place.Tree, found = view, found || view.has(path.Dir(input.Place.Entry))
		}
	}
	return found
}

// alias is a name under which Terraform would load the file by itself, and last, as it does a -var-file.
func (e Environment) alias() string {
	if path.Ext(string(e)) == ".json" {
		return "~chosen.auto.tfvars.json"
	}
	return "~chosen.auto.tfvars"
}

// RealPath returns where a file of the view is.
func (e Environment) RealPath(name string) string {
	if path.Base(name) == e.alias() {
		return path.Join(path.Dir(name), string(e))
	}
	return name
}

// An environmentTree shows a module its chosen variable file under the alias, and not the others.
type environmentTree struct {
	fs.FS
	chosen Environment
}

func (t environmentTree) Open(name string) (fs.File, error) {
	return t.FS.Open(t.chosen.RealPath(name))
}

func (t environmentTree) Stat(name string) (fs.FileInfo, error) {
	return fs.Stat(t.FS, t.chosen.RealPath(name))
}

func (t environmentTree) has(folder string) bool {
	_, err := fs.Stat(t.FS, path.Join(folder, string(t.chosen)))
	return err == nil || t.chosen == defaults
}

func (t environmentTree) ReadDir(folder string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(t.FS, folder)
	isModule := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return read.IsTerraform(entry.Name(), "") })
	// A module that lacks the file keeps its own environments, and so is refused for them.
	if parent := path.Dir(folder); isModule && !t.has(folder) || !isModule && !t.has(parent) && !t.has(path.Dir(parent)) {
		return entries, err
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		name := entry.Name()
		isAutomatic := isModule && (hasStem(name, ".auto.tfvars") || strings.TrimSuffix(name, ".json") == "terraform.tfvars")
		return isVariableFile(name) && !isAutomatic
	})
	if info, absent := fs.Stat(t.FS, path.Join(folder, string(t.chosen))); isModule && absent == nil && t.chosen != defaults {
		entries = append(entries, renamed{fs.FileInfoToDirEntry(info), t.chosen.alias()})
	}
	return entries, err
}

type renamed struct {
	fs.DirEntry
	name string
}

func (r renamed) Name() string { return r.name }
