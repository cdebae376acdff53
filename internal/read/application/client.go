package application

import (
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/few"
)

var clientKeywords = []string{"group.id", "application.id"}

var clientReader = format.Reader{
	Name:       "Kafka client",
	Plans:      true,
	Keywords:   clientKeywords,
	Properties: readClient,
	Document: func(root *tree.Node, in *format.Input) bool {
		return (root.Get("group.id") != nil || root.Get("application.id") != nil) && readClient(root.Settings(), in)
	},
	Claims: func(file *inventory.File) bool {
		return strings.HasSuffix(file.Path, ".properties") && strings.Contains("\n"+file.Text, "\nbootstrap.servers")
	},
}

func readClient(settings inventory.Settings, in *format.Input) bool {
	group, application := settings.Get("group.id").Trim(), settings.Get("application.id").Trim()
	if !group.IsSet() && !application.IsSet() || !isClient(settings, in.File) {
		return false
	}
	out := &output{Input: in, listed: map[mention]bool{}}
	out.useApplicationID(application)
	out.use(inventory.Group, group)
	return true
}

// isClient looks for a second sign, as build tools have a group.id and an
// application.id too.
func isClient(settings inventory.Settings, file *inventory.File) bool {
	return few.ContainsAny(strings.ToLower(path.Base(file.Path)), "kafka", "consumer", "streams", "connect", "worker") ||
		!slices.ContainsFunc(settings, func(s inventory.Setting) bool { return !slices.Contains(clientKeywords, s.Key.Text) }) ||
		slices.ContainsFunc(settings, func(s inventory.Setting) bool {
			return few.ContainsAny(s.Key.Text, "kafka", "bootstrap.servers", "deserializer", ".serde", "auto.offset.reset", "auto.commit",
				"max.poll.", "session.timeout.ms", "security.protocol", "sasl.", ".converter", ".storage.topic", "processing.guarantee", "num.stream.threads", "state.dir")
		})
}
