package read

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/derive/streams"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/application"
	"github.com/topicvet/topicvet/internal/read/connectors"
	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/list"
	"github.com/topicvet/topicvet/internal/read/manifest"
	"github.com/topicvet/topicvet/internal/read/properties"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// readers are all the formats except lists of names.
var readers = slices.Concat([]format.Reader{streams.Reader}, manifest.Readers, application.Readers, connectors.Readers, heavyReaders)

var (
	stringArray = lazy.Regexp(`^\s*\[\s*"`)
	// noResources is what kubectl prints as YAML or JSON for a cluster with no topics.
	noResources = lazy.Regexp(`(?m)^items: \[\]$|"items": ?\[\]`)
)

// readFile returns nil for a found file that is not Kafka's.
func (l *loader) readFile(file *inventory.File, input *Input) (*inventory.Inventory, error) {
	r := l.newReading(file, input.Place)
	r.Found = input.Found
	kind, listable := plainText, !input.Found || isListName(file.Path)
	if isGeneralName(file.Path) || !input.Found && !IsSourceName(file.Path) {
		kind = syntaxOf(file)
	}
	if kind == jsonSyntax && stringArray().MatchString(head(file.Text)) {
		kind = plainText
	}
	if kind == plainText && !input.Found {
		if inv := l.readRecognised(file); inv != nil {
			return inv, nil
		}
	}
	taken, err := r.read(kind)
	byContent := syntaxByExtension[extensionOf(file.Path)] == plainText
	isSettings := !taken && !input.Found && byContent && (kind == yamlSyntax || kind == propertiesSyntax) &&
		settingsSyntax(file) != plainText
	mustBeList := input.Existing && !input.Found && !r.claimed()
	switch {
	case err != nil && !mustBeList && (isSettings || !input.Found && !byContent && kind != jsonSyntax || r.claimed()):
		r.broken(err)
	case taken, file.Abridged && r.claimed():
	case mustBeList && noResources().MatchString(head(file.Text)):
	case input.extracted, !listable && l.options.Planning:
		return nil, nil
	case !listable:
		return r.withLogins(withoutReader(file, input)), nil
	case isSettings && !mustBeList:
		r.Notices = append(r.Notices, glyph.Visible(file.Path)+" is read as settings, not as a list, and they name no topic or group.")
	case mustBeList, kind == plainText, kind == jsonSyntax, byContent && (err != nil || !file.Virtual):
		return r.readList(input, err)
	}
	r.Files = append(r.Files, file)
	return r.Inventory, nil
}

// readList is the last resort for a file that no reader took. parseErr is what kept the readers from it, if anything did.
func (r *reading) readList(input *Input, parseErr error) (*inventory.Inventory, error) {
	file := r.File
	r.Files = append(r.Files, file)
	if !input.Existing {
		if reader := readerNaming(file.Path); reader != nil && reader.Wants == nil && !isGeneralName(file.Path) {
			return r.Inventory, nil // It is of the reader's format, and has no names.
		}
		if unread := withoutReader(file, input); unread != nil {
			return unread, nil
		}
	}
	if kind := otherKind(file); kind != "" {
		return nil, fmt.Errorf("it is %s, and not a list of names", kind)
	}
	readNames := list.Read
	if input.Existing {
		readNames = list.ReadExisting
	}
	err := readNames(file, r.options.Column, r.Inventory)
	if errors.Is(err, list.ErrNotAList) {
		return nil, cmp.Or(parseErr, err)
	}
	return r.Inventory, err
}

// A reading is one file on its way through the readers.
type reading struct {
	format.Input
	*loader
	candidates []*format.Reader
}

func (l *loader) newReading(file *inventory.File, place format.Place) *reading {
	return &reading{Input: format.Input{Context: l.newContext(), File: file, Name: file.Path, Place: place}, loader: l}
}

func hasKeyword(reader *format.Reader, text string) bool {
	return slices.ContainsFunc(reader.Keywords, func(keyword string) bool { return strings.Contains(text, keyword) })
}

// wantsText reports whether the file is one for a reader's Text function.
func (r *reading) wantsText(reader *format.Reader, isGeneral bool) bool {
	files := &reader.Files
	switch {
	case reader.Text == nil:
		return false
	case len(files.Names) == 0:
		return isGeneral
	}
	return files.HasName(r.File.Path) || !r.Found && files.Recognise != nil && files.Recognise(head(r.File.Text))
}

// read reports whether any reader took the file.
func (r *reading) read(kind syntax) (bool, error) {
	text := r.File.Text
	isGeneral := !r.Found || isGeneralName(r.File.Path)
	if !isGeneral {
		kind = plainText // The search found it only for the readers that name it.
	}
	if r.choose(kind, func(reader *format.Reader) bool { return r.wantsText(reader, isGeneral) }) {
		return true, nil
	}
	switch {
	case kind == plainText || len(r.candidates) == 0 && !r.mayEmbedFiles():
		return false, nil
	case len(text) > format.MaxBytes:
		return false, decode.TooLargeError{Limit: format.MaxBytes}
	case kind == propertiesSyntax:
		settings, err := properties.ParseForNames(r.File)
		return err == nil && r.readProperties(settings), err
	}
	documents, err := parse(r.File, kind)
	if err != nil && tree.HasTemplate(text) && !tree.IsTooDense(text) {
		return r.readTemplate(), nil
	}
	return r.readWhole(documents), err
}

// choose finds the candidates for a file's documents or properties. It reports whether a reader has taken the text instead.
func (r *reading) choose(kind syntax, isForText func(*format.Reader) bool) (taken bool) {
	text := r.File.Text
	var keywordOf []bool // Few readers take plain text, so they search it themselves.
	if kind != plainText && r.keywords != nil {
		keywordOf = r.keywords.readersOf(text)
	}
	for i := range r.readers {
		reader := &r.readers[i]
		if keywordOf != nil && !keywordOf[i] {
			continue
		}
		wantsText := isForText(reader)
		applies := wantsText || kind == propertiesSyntax && reader.Properties != nil ||
			(kind == yamlSyntax || kind == jsonSyntax) && reader.Document != nil
		if !applies || keywordOf == nil && !hasKeyword(reader, text) || reader.Wants != nil && !reader.Wants(&r.Input) {
			continue
		}
		if wantsText && reader.Text(&r.Input) {
			return true
		}
		if reader.Document != nil || reader.Properties != nil {
			r.candidates = append(r.candidates, reader)
		}
	}
	return false
}

func parse(file *inventory.File, kind syntax) ([]*tree.Node, error) {
	if kind == yamlSyntax {
		return tree.ParseYAML(file)
	}
	root, err := tree.ParseJSON(file)
	if err != nil {
		return nil, err
	}
	return []*tree.Node{root}, nil
}

func (r *reading) readProperties(settings inventory.Settings) (taken bool) {
	for _, reader := range r.candidates {
		if reader.Properties != nil && len(settings) > 0 && reader.Properties(settings, &r.Input) {
			taken = true
		}
	}
	return taken
}

func (r *reading) readDocuments(documents []*tree.Node) (taken bool) {
	r.Documents = withoutLists(documents)
	for _, document := range r.Documents {
		for _, reader := range r.candidates {
			if reader.Document != nil && reader.Document(document, &r.Input) {
				taken = true
			}
		}
		taken = r.readConfigMap(document) || taken
	}
	return taken
}

// readTemplate leaves all of a template's names unchecked, as even a literal one
// may be rendered once, twice or never.
func (r *reading) readTemplate() bool {
	const reason = "it is in a template: render it first"
	documents, err := tree.ParseTemplate(r.File)
	taken := r.readDocuments(documents)
	seen := r.Inventory
	r.Inventory = &inventory.Inventory{Unchecked: seen.Unchecked}
	for _, name := range seen.Names {
		if name.Role != inventory.Derived {
			r.SkipName(name, reason)
		}
	}
	if (err != nil || len(r.Unchecked) == 0) && r.claimed() {
		r.SkipDeclared(r.File.Value(0, 0).WithText(r.File.Path), "it is a template: render it first")
		return true
	}
	return taken
}

func (r *reading) claimed() bool {
	return slices.ContainsFunc(r.candidates, func(reader *format.Reader) bool { return reader.Claims != nil && reader.Claims(r.File) })
}

func (r *reading) broken(err error) {
	if placed, ok := errors.AsType[*tree.Error](err); ok {
		r.Broken(placed.At, placed.Reason)
	} else {
		r.Broken(r.File.Span(0, 0), err.Error())
	}
}
