package notices

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/support/lazy"
)

var (
	licenceName = lazy.Regexp(`(?i)^((un)?licen[cs]e|copying)([._-].*)?$`)
	noticeName  = lazy.Regexp(`(?i)^(notice|patents|copyright)([._-].*)?$`)
)

const opening = `Third-party notices

topicvet contains the software that is listed here. Each part stays under its own
licence. This file gives no licence for topicvet's own code.
`

// Section 3.2 of that licence requires this statement beside a compiled program.
const mozillaStatement = `This part is used without changes. Its source code is available under the
Mozilla Public License 2.0, free of charge, as the line above describes.
`

type document struct{ path, text string }

// render writes each text once, as many modules have the same long licence.
func render(components []*component) ([]byte, error) {
	out := bytes.NewBufferString(opening)
	firstUse := map[string]string{}
	for _, c := range components {
		documents, err := c.documents()
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(out, "\n%s\n%s\nSource code: %s\n", strings.Repeat("=", 80), c.title, c.source)
		if slices.ContainsFunc(documents, func(d document) bool { return strings.Contains(d.text, "Mozilla Public License") }) {
			out.WriteString(mozillaStatement)
		}
		for _, d := range documents {
			if first, found := firstUse[d.text]; found {
				fmt.Fprintf(out, "\n--- %s has the same text as %s, above.\n", d.path, first)
				continue
			}
			name, _, _ := strings.Cut(c.title, " ")
			firstUse[d.text] = d.path + " of " + name
			fmt.Fprintf(out, "\n--- %s\n\n%s\n", d.path, d.text)
		}
	}
	return out.Bytes(), nil
}

// documents returns the licences and notices in the linked packages' folders, and in those above them up to the root.
func (c *component) documents() ([]document, error) {
	folders := map[string]bool{".": true}
	for _, folder := range c.folders {
		relative, err := filepath.Rel(c.root, folder)
		if err != nil {
			return nil, fmt.Errorf("cannot find the files of %s: %w", c.title, err)
		}
		for above := filepath.ToSlash(relative); above != "."; above = path.Dir(above) {
			folders[above] = true
		}
	}
	var documents []document
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		found, err := documentsIn(c.root, folder)
		if err != nil {
			return nil, fmt.Errorf("cannot read the licence of %s: %w", c.title, err)
		}
		documents = append(documents, found...)
	}
	if !slices.ContainsFunc(documents, func(d document) bool { return licenceName().MatchString(path.Base(d.path)) }) {
		return nil, fmt.Errorf("%s has no LICENSE or COPYING file in %s, so a program that links it cannot be distributed", c.title, c.root)
	}
	return documents, nil
}

func documentsIn(root, folder string) ([]document, error) {
	entries, err := os.ReadDir(filepath.Join(root, folder))
	if err != nil {
		return nil, err
	}
	var documents []document
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || path.Ext(name) == ".go" || !licenceName().MatchString(name) && !noticeName().MatchString(name) {
			continue
		}
		content, err := os.ReadFile(filepath.Join(root, folder, name))
		if err != nil {
			return nil, err
		}
		documents = append(documents, document{
			path.Join(folder, name), strings.Trim(strings.ReplaceAll(string(content), "\r\n", "\n"), "\n"),
		})
	}
	return documents, nil
}
