package format

import (
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// ReadComputed is ReadEmbedded for documents that a tool would compute, such as an overlay's resources.
// Their keys and scalars must have places in real files. The result is nil if no reader takes them.
func (c *Context) ReadComputed(host Place, at inventory.Span, documents ...*tree.Node) *inventory.Inventory {
	rendering := tree.Render(documents...)
	if rendering == nil {
		return &inventory.Inventory{Unreadable: []inventory.Unreadable{{At: at, Reason: "it expands past the limit of 32 MiB"}}}
	}
	locate := func(rendered inventory.Range) inventory.Span {
		if span := rendering.Locate(rendered); span.File != nil {
			return span
		}
		return at
	}
	found, err := c.ReadEmbedded(Embedded{Name: "computed.yaml", Text: rendering.Text(), Host: host, Locate: locate})
	if err != nil { // The text is valid YAML, so it has passed one of the parser's limits.
		return &inventory.Inventory{Unreadable: []inventory.Unreadable{{At: at, Reason: "what it expands to is too large to read"}}}
	}
	return found
}
