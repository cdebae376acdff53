package read

import (
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/list"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// A syntax is how a file is parsed, whatever format it then proves to be.
type syntax uint8

const (
	plainText syntax = iota
	yamlSyntax
	jsonSyntax
	propertiesSyntax
)

var (
	syntaxByExtension = map[string]syntax{
		".yaml": yamlSyntax, ".yml": yamlSyntax, ".json": jsonSyntax, ".properties": propertiesSyntax,
	}
	templateExtensions = []string{".j2", ".jinja", ".jinja2", ".tpl", ".tmpl", ".gotmpl", ".template", ".erb"}
	textExtensions     = []string{"", ".txt", ".topics", ".topology", ".config", ".cfg"}
)

// extensionOf looks past a template's own extension, as in "topic.yaml.j2".
func extensionOf(name string) string {
	extension := strings.ToLower(path.Ext(name))
	if slices.Contains(templateExtensions, extension) {
		return strings.ToLower(path.Ext(name[:len(name)-len(extension)]))
	}
	return extension
}

// Worthwhile reports whether a search of a folder should open a file.
func Worthwhile(name string) bool {
	return !strings.HasPrefix(path.Base(name), ".topicvet") &&
		(isGeneralName(name) || IsSourceName(name) || readerNaming(name) != nil || isConsulted(name))
}

func isConsulted(name string) bool {
	for i := range readers {
		if consults := readers[i].Consults; consults != nil && consults(name) {
			return true
		}
	}
	return false
}

// isGeneralName reports whether a file may be of any format, so that only its content can tell.
func isGeneralName(name string) bool {
	extension := extensionOf(name)
	return syntaxByExtension[extension] != plainText || slices.Contains(textExtensions, extension)
}

// readerNaming returns the first reader that asks for a file by its name, or nil.
func readerNaming(name string) *format.Reader {
	for i := range readers {
		if readers[i].Files.HasName(name) {
			return &readers[i]
		}
	}
	return nil
}

func isListName(name string) bool {
	base := strings.ToLower(path.Base(name))
	return strings.HasPrefix(base, "topics") && strings.HasSuffix(base, ".txt") || strings.HasSuffix(base, ".topics")
}

func namedForTopics(name string) bool {
	return isListName(name) || syntaxByExtension[extensionOf(name)] != plainText && strings.Contains(strings.ToLower(path.Base(name)), "topic")
}

func head(text string) string { return text[:min(len(text), 16<<10)] }

var (
	yamlLine       = lazy.Regexp(`^(---|%YAML|\{[{%]|\s*(- +)?["']?[\w$./%-]+["']?:(\s|$))`)
	propertiesLine = lazy.Regexp(`^\s*[\w%.>\[\]-]+\s*=`)
)

// syntaxOf goes by the extension, and failing that by the first lines.
func syntaxOf(file *inventory.File) syntax {
	extension := extensionOf(file.Path)
	if known := syntaxByExtension[extension]; known != plainText || extension == ".csv" || extension == ".tsv" {
		return known
	}
	if list.LooksLikeJSON(file.Text) {
		return jsonSyntax
	}
	var lines []string
	for line := range strings.Lines(head(file.Text)) {
		if trimmed := strings.TrimSpace(line); trimmed != "" && trimmed[0] != '#' && len(lines) < 2 && !list.IsGroupLine(line) {
			lines = append(lines, line)
		}
	}
	switch {
	case len(lines) == 0:
		return plainText
	case len(lines) == 2 && yamlLine().MatchString(lines[0]) && (yamlLine().MatchString(lines[1]) || lines[1][0] == ' ' || lines[1][0] == '-'):
		if !list.IsListing(file) {
			return yamlSyntax
		}
	case propertiesLine().MatchString(lines[0]) && propertiesLine().MatchString(lines[len(lines)-1]):
		return propertiesSyntax
	}
	return settingsSyntax(file)
}

var usualComments = format.Comments{Markers: []string{"#", "//"}, Trailing: true}

// Comments returns how comments are written in a file.
func Comments(file *inventory.File) format.Comments {
	if reader := readerNaming(file.Path); reader != nil && syntaxByExtension[extensionOf(file.Path)] == plainText {
		return reader.Files.Comments
	}
	switch kind := syntaxOf(file); {
	case file.Path == NamesPath || kind == jsonSyntax:
		return format.Comments{}
	case kind == propertiesSyntax:
		return format.Comments{Markers: usualComments.Markers}
	}
	return usualComments
}
