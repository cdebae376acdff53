// Package notices collects the licences of the third-party code that is linked into a program.
package notices

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// FileName is what the notices are called in an archive and in the site.
const FileName = "THIRD-PARTY-NOTICES.txt"

// A Program is one build of a main package, without cgo.
type Program struct{ Package, OS, Arch, Tags string }

// A component is a module, or Go itself.
type component struct {
	title, source, root string
	// folders are those of its linked packages.
	folders []string
}

// Generate returns the notices for Go and for every module that one of the programs links.
func Generate(programs ...Program) ([]byte, error) {
	toolchain, err := goItself()
	if err != nil {
		return nil, err
	}
	modules := map[string]*component{}
	for _, program := range programs {
		packages, err := linkedPackages(program)
		if err != nil {
			return nil, err
		}
		for _, p := range packages {
			switch {
			case strings.HasPrefix(p.ImportPath, "crypto/internal/boring"):
				// Its licence file is for BoringSSL, which only a build with cgo can link.
			case p.Module == nil:
				toolchain.folders = append(toolchain.folders, p.Dir)
			case !p.Module.Main:
				if modules[p.Module.Path] == nil {
					modules[p.Module.Path] = p.Module.component()
				}
				modules[p.Module.Path].folders = append(modules[p.Module.Path].folders, p.Dir)
			}
		}
	}
	components := []*component{toolchain}
	for _, path := range slices.Sorted(maps.Keys(modules)) {
		components = append(components, modules[path])
	}
	return render(components)
}

func goItself() (*component, error) {
	output, err := runGo(nil, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	version, root, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
	// Some package managers move Go's LICENSE away. The modules that Go vendors have the same one.
	vendored := filepath.Join(root, "src", "vendor", "golang.org", "x", "net")
	title := "Go (" + version + "): the runtime, the standard library and, for the page, wasm_exec.js"
	return &component{title: title, source: "https://go.dev/dl/", root: root, folders: []string{vendored}}, nil
}

// listedPackage and listedModule are what "go list" prints.
type listedPackage struct {
	ImportPath, Dir string
	Module          *listedModule
}

type listedModule struct {
	Path, Version, Dir string
	Main               bool
}

func (m *listedModule) component() *component {
	source := fmt.Sprintf("run \"go mod download -json %s@%s\"", m.Path, m.Version)
	if parts := strings.Split(m.Path, "/"); parts[0] == "github.com" && len(parts) >= 3 {
		source = "https://" + strings.Join(parts[:3], "/") + ", or " + source
	}
	return &component{title: m.Path + " " + m.Version, source: source, root: m.Dir}
}

func linkedPackages(program Program) ([]listedPackage, error) {
	environment := []string{"CGO_ENABLED=0", "GOOS=" + program.OS, "GOARCH=" + program.Arch}
	const members = "-json=ImportPath,Dir,Module"
	output, err := runGo(environment, "list", "-deps", "-buildvcs=false", members, "-tags="+program.Tags, program.Package)
	if err != nil {
		return nil, err
	}
	var packages []listedPackage
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p listedPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("cannot read the output of go list: %w", err)
		}
		packages = append(packages, p)
	}
	return packages, nil
}

func runGo(environment []string, args ...string) ([]byte, error) {
	var said bytes.Buffer
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), environment...)
	command.Stderr = &said
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, bytes.TrimSpace(said.Bytes()))
	}
	return output, nil
}
