// Command packaging builds the archives of a release. From the repository's root:
//
//	go run ./packaging [-o DIR] [OS/ARCH...]
//
// Each archive contains the program, its completions and man pages, the manual, the
// static page and the notices of third-party code.
package main

import (
	"crypto/sha256"
	"debug/buildinfo"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/topicvet/topicvet/internal/cli"
	"github.com/topicvet/topicvet/internal/project/atomicfile"
	"github.com/topicvet/topicvet/packaging/notices"
)

const commandPackage = "./cmd/topicvet"

var allTargets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}

func main() {
	log.SetFlags(0)
	out := flag.String("o", "dist", "the `folder` for the archives")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = allTargets
	}
	if err := run(*out, targets); err != nil {
		log.Fatal("packaging: ", err)
	}
}

func run(out string, targets []string) error {
	stage, err := os.MkdirTemp("", "topicvet-packaging-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var checksums strings.Builder
	for i, target := range targets {
		system, architecture, _ := strings.Cut(target, "/")
		program, pack, extension := filepath.Join(stage, "topicvet"), tarball, ".tar.gz"
		if system == "windows" {
			program, pack, extension = program+".exe", zipped, ".zip"
		}
		committed, err := build(program, system, architecture)
		if err == nil && i == 0 {
			err = addExtras(stage, committed)
		}
		if err != nil {
			return err
		}
		if err := writeNotices(stage, system, architecture); err != nil {
			return err
		}
		name := strings.Join([]string{"topicvet", cli.Version, system, architecture}, "_")
		archive, err := pack(name, stage, committed)
		if err != nil {
			return err
		}
		if err := errors.Join(atomicfile.Write(filepath.Join(out, name+extension), archive), os.Remove(program)); err != nil {
			return err
		}
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(archive), name+extension)
		fmt.Println(filepath.Join(out, name+extension))
	}
	return atomicfile.Write(filepath.Join(out, "checksums.txt"), []byte(checksums.String()))
}

// build returns the time of the commit that the program is built from.
func build(program, system, architecture string) (time.Time, error) {
	environment := []string{"CGO_ENABLED=0", "GOOS=" + system, "GOARCH=" + architecture}
	if err := runGo(environment, "build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", program, commandPackage); err != nil {
		return time.Time{}, err
	}
	info, err := buildinfo.ReadFile(program)
	if err != nil {
		return time.Time{}, err
	}
	for _, setting := range info.Settings {
		if setting.Key == "vcs.time" {
			return time.Parse(time.RFC3339, setting.Value)
		}
	}
	return time.Time{}, errors.New("a release names its commit: run this in a clone")
}

// writeNotices runs for each target, as each links other modules. The page has its own notices.
func writeNotices(stage, system, architecture string) error {
	text, err := notices.Generate(notices.Program{Package: commandPackage, OS: system, Arch: architecture})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(stage, notices.FileName), text, 0o644)
}

func runGo(environment []string, args ...string) error {
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), environment...)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, output)
	}
	return nil
}
