package helm

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A fileSet is .Files, or the part of it that a pattern selects. It has only files in the chart's folder.
type fileSet struct {
	chart *chart
	names func() []string
}

func (f fileSet) text(name string, b *budget) *scalar {
	var text *scalar
	if fs.ValidPath(name) {
		text = f.chart.text(name)
	}
	switch {
	case text != nil:
		b.spend(1)
		return text
	case fs.ValidPath(name) && f.has(name, b):
		return unknown(name, "it comes from a file of the chart that cannot be read")
	}
	return plainText("")
}

// has reports whether the chart has a file or a link with a name, wherever that leads.
func (f fileSet) has(name string, b *budget) bool {
	names := f.names()
	b.spend(len(names) / 16)
	return slices.ContainsFunc(names, func(listed string) bool { return name == listed || strings.HasPrefix(name, listed+"/") })
}

// contents has the text of each file by its path.
func (f fileSet) contents(b *budget) dict {
	d := dict{}
	for _, name := range f.names() {
		d.set(name, f.text(name, b))
	}
	return d
}

func (f fileSet) call(method string, arguments []value, r *renderer) value {
	if method == "AsConfig" {
		config := dict{}
		for _, entry := range f.contents(r.budget).sorted() {
			config.set(path.Base(entry.key.text), entry.value)
		}
		return r.toYAML(config)
	}
	if len(arguments) != 1 || doubtOf(arguments[0]) != nil {
		return failed("Files."+method, arguments)
	}
	name := textOf(arguments[0])
	switch method {
	case "Get", "GetBytes":
		return f.text(name, r.budget)
	case "Lines":
		text := f.text(name, r.budget)
		if doubtOf(text) != nil {
			return text
		}
		r.spend(len(text.text) / 4)
		var lines list
		for _, line := range slices.Collect(text.pieces[0].lines) {
			line.isItem = true
			lines = append(lines, joinPieces([]piece{line.slice(0, len(strings.TrimSuffix(line.text, "\n")))}))
		}
		return lines
	case "Glob":
		if strings.Count(name, "*")+strings.Count(name, "{") > maxWildcards {
			break
		}
		r.spend(len(f.names()))
		// In Helm, "**" crosses folders even where it is not a whole part of the path.
		deep := strings.ReplaceAll(strings.ReplaceAll(name, "**/", "**"), "**", "**/*")
		matches := slices.DeleteFunc(slices.Clone(f.names()), func(file string) bool { return !doublestar.MatchUnvalidated(deep, file) })
		return fileSet{f.chart, func() []string { return matches }}
	}
	return failed("Files."+method, nil)
}
