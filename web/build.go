package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/topicvet/topicvet/packaging/notices"
)

//go:embed static
var static embed.FS

// The engines are gzipped here and unpacked by the page, as many static hosts
// do not compress WebAssembly.
const (
	smallEngine = "engine.wasm.gz"
	fullEngine  = "engine-full.wasm.gz"
)

const (
	enginePackage   = "github.com/topicvet/topicvet/web/engine"
	smallEngineTags = "light,nocharacternames"
)

// build returns every file of the site but its description.
func build() (site, error) {
	built := site{}
	err := fs.WalkDir(static, "static", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			built[strings.TrimPrefix(name, "static/")], err = static.ReadFile(name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("cannot run go, which builds the engine: %w", err)
	}
	var small, full []byte
	var failures [5]error
	var builds sync.WaitGroup
	builds.Go(func() { small, failures[0] = compile(enginePackage, smallEngineTags) })
	builds.Go(func() { full, failures[1] = compile(enginePackage, "") })
	built["wasm_exec.js"], failures[2] = os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	built["character-names.js"], failures[3] = characterNames()
	built[notices.FileName], failures[4] = notices.Generate(
		notices.Program{Package: enginePackage, OS: "js", Arch: "wasm", Tags: smallEngineTags},
		notices.Program{Package: enginePackage, OS: "js", Arch: "wasm"})
	builds.Wait()
	built[smallEngine], built[fullEngine] = small, full
	return built, cmp.Or(failures[:]...)
}

// Inlining makes the engine an eighth larger, so it is kept only where a check
// spends its time.
var inlined = []string{
	"runtime", "internal/runtime/...", "internal/bytealg", "strings", "unicode", "unicode/utf8", "slices", "cmp",
	modulePath + "/internal/read/list", modulePath + "/internal/convention", modulePath + "/internal/inventory",
	modulePath + "/internal/text/spelling", modulePath + "/topic",
}

const modulePath = "github.com/topicvet/topicvet"

func compile(program, tags string) ([]byte, error) {
	folder, err := os.MkdirTemp("", "topicvet-engine")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	output := filepath.Join(folder, "engine.wasm")
	args := []string{"build", "-o", output, "-tags=" + tags, "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=all=-l"}
	for _, packages := range inlined {
		args = append(args, "-gcflags="+packages+"=")
	}
	command := exec.Command("go", append(args, program)...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS=js", "GOARCH=wasm")
	if said, err := command.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("cannot build the engine: %w\n%s", err, bytes.TrimSpace(said))
	}
	wasm, err := os.ReadFile(output)
	if err != nil {
		return nil, err
	}
	// A layout that is not known still works as it is, and is only larger.
	if joined, err := joinData(wasm); err == nil {
		wasm = joined
	}
	return gzipped(wasm)
}

func gzipped(data []byte) ([]byte, error) {
	var packed bytes.Buffer
	writer, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	if err != nil {
		return nil, err
	}
	_, err = writer.Write(data)
	err = errors.Join(err, writer.Close())
	return packed.Bytes(), err
}
