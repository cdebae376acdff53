package connectors

import (
	"cmp"
	"path"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// connectorConfig reads a connector as the REST API or a standalone worker takes it.
var connectorConfig = format.Reader{
	Name:     "Kafka Connect connector",
	Plans:    true,
	Keywords: []string{classKey},
	Document: func(root *tree.Node, in *format.Input) (found bool) {
		if root.Get("openapi") != nil || root.Get("swagger") != nil || isConnectorResource(root) || isStrimzi(root, mirrorKind) {
			return false // An API's examples are no connectors, and resources have their own readers.
		}
		eachMap(root, func(node, parent *tree.Node) {
			if node.String(classKey) != "" {
				found = true
				readConnector(cmp.Or(node.Scalar("name"), parent.Scalar("name")), node.Settings(), in)
			}
		})
		return found
	},
	Properties: func(settings inventory.Settings, in *format.Input) bool {
		if settings.Text(classKey) == "" {
			return false
		}
		readConnector(settings.Get("name").Trim(), settings, in)
		return true
	},
	Claims: func(file *inventory.File) bool {
		switch path.Ext(file.Path) {
		case ".properties":
			return strings.Contains("\n"+file.Text, "\n"+classKey)
		case ".json":
			return strings.Contains(file.Text, `"`+classKey+`"`)
		}
		return false
	},
}
