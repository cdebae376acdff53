package format

import (
	"path"
	"slices"
	"strings"
)

// Files says which files a reader wants.
type Files struct {
	// Names are whole file names such as "Chart.yaml", or have one "*" such as
	// "*.sql" and "Dockerfile*". A search of a folder opens these files.
	Names []string
	// Recognise, if set, is given the start of text that the user asked for and
	// whose name says nothing, such as stdin.
	Recognise func(start string) bool
	// Comments is how a suppression is written. YAML, JSON and properties files keep their own.
	Comments Comments
}

// Comments is a format's syntax for comments. The zero value has none.
type Comments struct {
	// Markers start a comment that runs to the end of the line.
	Markers []string
	// Trailing is whether a comment may follow other text on its line.
	Trailing bool
}

// HasName reports whether the last part of a path is one of the names.
func (f *Files) HasName(file string) bool {
	if len(f.Names) == 0 {
		return false
	}
	base := path.Base(file)
	return slices.ContainsFunc(f.Names, func(name string) bool {
		prefix, suffix, isPattern := strings.Cut(name, "*")
		if !isPattern {
			return base == name
		}
		return strings.HasPrefix(base, prefix) && strings.HasSuffix(base[len(prefix):], suffix)
	})
}
