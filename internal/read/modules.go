package read

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/application"
	"github.com/topicvet/topicvet/internal/read/format"
)

// buildFiles mark the root folder of a module.
var buildFiles = format.Files{Names: []string{
	"pom.xml", "build.gradle", "build.gradle.kts", "build.sbt", "go.mod", "package.json",
	"pyproject.toml", "setup.py", "requirements.txt", "Pipfile", "*.csproj", "*.fsproj", "*.vbproj",
	"Cargo.toml", "Gemfile", "composer.json", "mix.exs", "project.clj", "deps.edn",
}}

// moduleFinder lists each folder at most once. Its maps are by the path that findings use.
type moduleFinder struct {
	// places are the folders of the inputs.
	places map[string]format.Place
	// roots has the nearest folder with a build file, or the zero Place.
	roots   map[string]format.Place
	modules map[string]*inventory.Application
}

// assignModules gives files their modules. It looks only at folders where that
// matters: those with uses, and all of them once there is a Streams application.
func assignModules(inv *inventory.Inventory, inputs []Input) {
	files := slices.Concat(filesWithModules(inv), filesWithLogins(inv))
	if len(files) == 0 {
		return
	}
	finder := moduleFinder{map[string]format.Place{}, map[string]format.Place{}, map[string]*inventory.Application{}}
	for i := range inputs {
		input := &inputs[i]
		if folder := path.Dir(input.Path); input.Place.Tree != nil && finder.places[folder].Tree == nil {
			finder.places[folder] = input.Place.Join("..")
		}
	}
	ownNames := map[*inventory.File][]inventory.Value{}
	for _, name := range inv.Applications {
		ownNames[name.File] = append(ownNames[name.File], name)
	}
	for _, file := range files {
		if !file.Virtual {
			file.Module = finder.moduleOf(file.Folder())
		}
		// A folder of a config server has the files of many applications. Later names are those of profiles.
		if names := ownNames[file]; len(names) > 0 && (file.Module == nil || file.Module.Name != names[0].Text) {
			file.Module = &inventory.Application{Name: names[0].Text, NamedAt: names[0].Span, Folder: file.ApplicationKey()}
		}
	}
}

func filesWithModules(inv *inventory.Inventory) (files []*inventory.File) {
	seen := map[*inventory.File]bool{}
	for i := range inv.Names {
		n := &inv.Names[i]
		if n.Is(inventory.ApplicationID) {
			return inv.Files
		}
		for _, file := range [...]*inventory.File{n.File, n.UsedAt().File} {
			if n.IsUse() && !seen[file] {
				seen[file] = true
				files = append(files, file)
			}
		}
	}
	return files
}

func (f *moduleFinder) moduleOf(folder string) *inventory.Application {
	root := f.placeOf(folder)
	if nearest := f.nearestRoot(root); nearest.Tree != nil {
		root = nearest
	} else {
		root = chartOrItself(root)
	}
	module := f.modules[root.Path]
	if module == nil {
		module = &inventory.Application{Name: folderName(root), Folder: root.Path}
		if name := application.OwnName(root); name.IsSet() {
			module.Name = name.Text
			module.NamedAt = name.Span
		}
		f.modules[root.Path] = module
	}
	return module
}

// chartOrItself returns the folder of the Helm chart whose templates are in a folder, if there is one.
func chartOrItself(folder format.Place) format.Place {
	for at := folder; at.Tree != nil && at.Entry != "."; at = at.Join("..") {
		if path.Base(at.Entry) != "templates" {
			continue
		}
		if _, err := fs.Stat(at.Tree, at.Beside("Chart.yaml").Entry); err == nil {
			return at.Join("..")
		}
	}
	return folder
}

// placeOf also finds a folder that only a reader has opened, if it is under the folder of an input.
func (f *moduleFinder) placeOf(folder string) format.Place {
	if place, ok := f.places[folder]; ok {
		return place
	}
	if parent := path.Dir(folder); parent != folder && path.Base(folder) != ".." {
		return f.placeOf(parent).Join(path.Base(folder))
	}
	return format.Place{Path: folder}
}

func (f *moduleFinder) nearestRoot(folder format.Place) format.Place {
	root, known := f.roots[folder.Path]
	if known || folder.Tree == nil {
		return root
	}
	entries, _ := fs.ReadDir(folder.Tree, folder.Entry) // A folder that cannot be listed has no build file.
	switch {
	case slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() && buildFiles.HasName(entry.Name()) }):
		root = folder
	case folder.Entry != ".":
		root = f.nearestRoot(folder.Join(".."))
	}
	f.roots[folder.Path] = root
	return root
}

// folderName returns the real name of a folder that the user calls "." or "..", if the tree knows it.
func folderName(folder format.Place) string {
	name := path.Base(folder.Path)
	if name != "." && name != ".." {
		return name
	}
	if disk, ok := folder.Tree.(interface{ Path(entry string) string }); ok {
		return filepath.Base(disk.Path(folder.Entry))
	}
	return path.Base(folder.Entry)
}
