//go:build conformance

package kafka

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

// moduleRoot asks the go command, since tests and benchmarks start in different directories.
var moduleRoot = sync.OnceValues(func() (string, error) {
	goMod, err := goCommand("", "env", "GOMOD")
	if err != nil {
		return "", err
	}
	if goMod == "" || goMod == os.DevNull {
		return "", errors.New("the working directory is outside the topicvet module")
	}
	return filepath.Dir(goMod), nil
})

// goCommand runs the go command in dir and returns what it printed.
func goCommand(dir string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &stderr)
	}
	return strings.TrimSpace(string(out)), nil
}

// publish has write make a file under a private name, then renames it to path:
// test packages run at the same time, and none may see half a file.
func publish(path string, write func(draft string) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft := fmt.Sprintf("%s.%d", path, os.Getpid())
	if err := write(draft); err != nil {
		return errors.Join(err, os.RemoveAll(draft))
	}
	return os.Rename(draft, path)
}
