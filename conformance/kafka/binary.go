//go:build conformance

package kafka

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
)

const mainPackage = "./cmd/topicvet"

// Binary builds cmd/topicvet, once in a process, and returns the path of the executable.
func Binary() (string, error) { return binary() }

var binary = sync.OnceValues(func() (string, error) {
	root, err := moduleRoot()
	if err != nil {
		return "", err
	}
	if err := statSources(root); err != nil {
		return "", err
	}
	path := filepath.Join(root, "conformance", "target", "topicvet")
	err = publish(path, func(draft string) error {
		_, err := goCommand(root, "build", "-o", draft, mainPackage)
		return err
	})
	if err != nil {
		return "", err
	}
	return path, nil
})

// statSources shows the binary's sources to the cache of go test. The cache
// sees only the files that the test process looks at, and would otherwise
// repeat an old pass after the command has changed.
func statSources(root string) error {
	const format = `{{if and .Module .Module.Main}}{{.Module.GoMod}}
{{.Dir}}
{{range .GoFiles}}{{$.Dir}}/{{.}}
{{end}}{{range .EmbedFiles}}{{$.Dir}}/{{.}}
{{end}}{{end}}`
	paths, err := goCommand(root, "list", "-deps", "-f", format, mainPackage)
	if err != nil {
		return err
	}
	for path := range strings.FieldsFuncSeq(paths, func(r rune) bool { return r == '\n' }) {
		if _, err := os.Stat(path); err != nil {
			return err
		}
	}
	return nil
}
