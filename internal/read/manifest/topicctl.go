package manifest

import (
	"math"
	"strconv"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

var topicctlReader = format.Reader{
	Name:     "topicctl",
	Plans:    true,
	Keywords: []string{"partitions", "replicationFactor"},
	Document: readTopicctl,
	Claims:   format.MatchesAll(format.TopKey("meta"), format.TopKey("spec"), `\breplicationFactor"? *:`),
}

var topicctlFields = fields{"settings", []string{"partitions", "replicationFactor", "retentionMinutes"}, []string{"placement", "migration"}}

const minute = 60_000

func readTopicctl(root *tree.Node, in *format.Input) bool {
	meta, spec := root.Get("meta"), root.Get("spec")
	// Its clusters and ACLs have a meta and a spec too, but no counts.
	if !meta.Is(tree.Map) || !hasAny(spec, "partitions", "replicationFactor") {
		return false
	}
	name := meta.Scalar("name")
	if !name.IsSet() {
		if meta.Get("cluster") == nil {
			return false
		}
		nameless(meta, "meta.name", in)
		return true
	}
	declaration := &inventory.Declaration{
		Format: "topicctl", Owner: "topicctl",
		Partitions: spec.Scalar("partitions"), Replicas: spec.Scalar("replicationFactor"),
		Settings:   sentSettings(spec.Get("settings")),
		Unresolved: append(topicctlFields.unresolved(spec, in), topicctlFields.misplaced(in, root, meta)...),
	}
	if minutes := spec.Scalar("retentionMinutes"); minutes.IsSet() && minutes.Text != "0" {
		addRetentionMinutes(declaration, minutes, in)
	}
	in.Declare(name, topicctlCluster(meta), declaration)
	return true
}

func addRetentionMinutes(declaration *inventory.Declaration, minutes inventory.Value, in *format.Input) {
	if inventory.PlaceholderReason(minutes.Text) == "" {
		count, err := strconv.ParseInt(minutes.Text, 0, 64)
		if err != nil || count < 0 || count > math.MaxInt64/minute {
			in.Broken(minutes.Span, "retentionMinutes must be a whole number of minutes: for no limit, set retention.ms to -1")
			return
		}
		minutes.Text = strconv.FormatInt(count*minute, 10)
	}
	if _, twice := declaration.Settings.Find(retentionKey); twice {
		in.Broken(minutes.Span, "topicctl refuses retentionMinutes together with retention.ms: keep one")
		return
	}
	declaration.Settings = append(declaration.Settings, inventory.Setting{Key: minutes.WithText(retentionKey), Value: minutes})
}
