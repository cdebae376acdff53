package read

import (
	"errors"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/read/format"
)

// Unread returns an input for a file or folder that a search could not open.
func Unread(path string, isFolder bool, reason string) Input {
	return Input{Path: path, Found: true, Known: skipped(path, isFolder || mightDeclare(path), reason)}
}

func skipped(path string, declares bool, reason string) *inventory.Inventory {
	inv := &inventory.Inventory{}
	if declares {
		inv.SkipDeclaringFile(path, reason)
	} else {
		inv.SkipFile(path, reason)
	}
	return inv
}

// mightDeclare reports whether the plan of a folder could take topics from a file with this name.
func mightDeclare(name string) bool {
	if reader := readerNaming(name); reader != nil && syntaxByExtension[extensionOf(name)] == plainText {
		return reader.Plans
	}
	return slices.Contains([]string{"", ".yaml", ".yml", ".json"}, extensionOf(name)) || isListName(name)
}

// unopened reports a found file that cannot be read. It returns nil if a sample shows that the file is not about Kafka.
func (in *Input) unopened(l *loader, cause error) *inventory.Inventory {
	if namedForTopics(in.Path) {
		return unreadable(in.Path, cause)
	}
	if !decode.IsRefusal(cause) {
		return skipped(in.Path, mightDeclare(in.Path), decode.Reason(cause))
	}
	sample := decode.SampleOf(cause)
	if sample == nil {
		return nil
	}
	found, _ := l.readFile(sample, in)
	switch {
	case found == nil && (isGeneralName(in.Path) || !format.SaysKafka(sample.Text)):
		return nil
	case !errors.Is(cause, decode.ErrBinary) && isGeneralName(in.Path):
		return unreadable(in.Path, cause)
	}
	return skipped(in.Path, mightDeclare(in.Path), cause.Error())
}

// listIfUnopened reports a file that the reader of a unit has taken and could not open, unless the reader has done so.
func (l *loader) listIfUnopened(input *Input, source *format.Source, into *inventory.Inventory) {
	if !source.Taken || source.Failure == nil {
		return
	}
	tooLarge, isTooLarge := errors.AsType[decode.TooLargeError](source.Failure)
	isPastOwnLimit := isTooLarge && tooLarge.Limit != format.MaxBytes // The reader knows best whether that matters.
	if isPastOwnLimit || slices.ContainsFunc(into.Files, func(file *inventory.File) bool { return file.Path == input.Path }) {
		return
	}
	if unread := input.unopened(l, source.Failure); unread != nil {
		into.Merge(unread)
	}
}

func unreadable(path string, cause error) *inventory.Inventory {
	file := &inventory.File{Path: path}
	return &inventory.Inventory{
		Files:      []*inventory.File{file},
		Unreadable: []inventory.Unreadable{{At: file.Span(0, 0), Reason: cause.Error()}},
	}
}
