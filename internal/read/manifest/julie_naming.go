package manifest

import (
	"io/fs"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/properties"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// julieNaming builds the full names of one descriptor's topics.
type julieNaming struct {
	root *tree.Node
	// prefix is the context and the other top-level values, joined.
	prefix                                string
	separator, projectFormat, topicFormat string
}

const julieDefaultFormat = "default"

func newJulieNaming(root *tree.Node, in *format.Input) julieNaming {
	settings := julieSettings(in)
	setting := func(key, fallback string) string {
		if value := settings.Get(key); value.IsSet() {
			return value.Text
		}
		return fallback
	}
	naming := julieNaming{
		root: root, prefix: root.String("context"),
		separator:     setting("topology.topic.prefix.separator", "."),
		projectFormat: setting("topology.project.prefix.format", julieDefaultFormat),
		topicFormat:   setting("topology.topic.prefix.format", julieDefaultFormat),
	}
	for _, pair := range root.Entries() {
		switch pair.Key.Text {
		case "context", "projects", "platform", "special_topics":
		default:
			naming.prefix += naming.separator + pair.Value.Text
		}
	}
	return naming
}

// julieSettings returns the first properties, beside the descriptor or in the
// folder above, that say how names are built.
func julieSettings(in *format.Input) inventory.Settings {
	if in.Tree == nil {
		return nil
	}
	for _, folder := range []format.Place{in.Beside("."), in.Beside("..")} {
		entries, _ := fs.ReadDir(in.Tree, folder.Entry) // A folder out of the tree has none.
		for _, entry := range entries {
			if !strings.HasSuffix(entry.Name(), ".properties") {
				continue
			}
			file, err := folder.Join(entry.Name()).Open()
			if err != nil {
				continue
			}
			settings, _ := properties.ParseForNames(file)
			if len(settings.Under("topology.topic.prefix."))+len(settings.Under("topology.project.prefix.")) > 0 {
				return settings
			}
		}
	}
	return nil
}

func (n julieNaming) name(project, topic *tree.Node) string {
	if n.topicFormat == "name" {
		return topic.String("name")
	}
	if n.topicFormat != julieDefaultFormat {
		return n.render(n.topicFormat, project, topic)
	}
	prefix := n.prefix + n.separator + project.String("name") + n.separator
	if n.projectFormat != julieDefaultFormat {
		prefix = n.render(n.projectFormat, project, nil) // JulieOps adds no separator after a format.
	}
	name := prefix + topic.String("name")
	if dataType := topic.Scalar("dataType"); dataType.IsSet() {
		name += n.separator + dataType.Text
	}
	return name
}

var julieVariable = lazy.Regexp(`\{\{ *\w+ *\}\}`)

// render fills in a format's plain variables. Any other Jinja stays, and so
// leaves the name unchecked.
func (n julieNaming) render(nameFormat string, project, topic *tree.Node) string {
	return julieVariable().ReplaceAllStringFunc(nameFormat, func(action string) string {
		var value inventory.Value
		switch variable := strings.Trim(action, "{ }"); variable {
		case "project":
			value = project.Scalar("name")
		case "topic":
			value = topic.Scalar("name")
		case "dataType":
			value = topic.Scalar(variable)
		default:
			value = n.root.Scalar(variable)
		}
		if !value.IsSet() {
			return action
		}
		return value.Text
	})
}
