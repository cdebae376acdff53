package read

import (
	"errors"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/properties"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// readEmbedded reads the text as a file of its own, and then moves every place to the real files.
func (l *loader) readEmbedded(embedded format.Embedded) (*inventory.Inventory, error) {
	inner := &inventory.File{Path: embedded.Host.Path, Text: embedded.Text}
	r := l.newReading(inner, embedded.Host)
	r.Name = embedded.Name
	r.Found = true
	taken, err := r.readAs(embedded.Name)
	move := func(span *inventory.Span) {
		if span.File == inner {
			*span = embedded.Locate(inventory.Range{Start: int(span.Start), End: int(span.End)})
		}
	}
	if placed, ok := errors.AsType[*tree.Error](err); ok {
		move(&placed.At)
	}
	if !taken && len(r.Logins)+len(r.Principals) == 0 {
		return nil, err
	}
	if len(r.Applications) == 1 { // One host can contain the configs of many applications.
		application := inventory.NewApplication(inventory.WorkloadApplication, r.Applications[0])
		application.Claim(r.Names)
		claimLogins(r.Logins, application)
	}
	r.EachSpan(move)
	return r.Inventory, err
}

// readAs reads text as if it were a file with a name.
func (r *reading) readAs(name string) (bool, error) {
	kind := syntaxByExtension[extensionOf(name)]
	if r.choose(kind, func(reader *format.Reader) bool { return reader.Text != nil && reader.Files.HasName(name) }) {
		return true, nil
	}
	switch {
	case kind == plainText || len(r.candidates) == 0 && !r.mayEmbedFiles():
		return false, nil
	case kind == propertiesSyntax:
		settings, err := properties.ParseForNames(r.File)
		return err == nil && r.readProperties(settings), err
	default:
		documents, err := parse(r.File, kind)
		return r.readWhole(documents), err
	}
}
