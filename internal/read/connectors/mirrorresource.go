package connectors

import (
	"cmp"
	"path"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

const mirrorKind = "KafkaMirrorMaker2"

// mirrorResource reads Strimzi's KafkaMirrorMaker2. In v1 each cluster is
// described where it is used; v1beta2 refers to spec.clusters by alias.
var mirrorResource = format.Reader{
	Name:     mirrorFormat,
	Plans:    true,
	Keywords: []string{mirrorKind},
	Document: func(root *tree.Node, in *format.Input) bool {
		if !isStrimzi(root, mirrorKind) {
			return false
		}
		spec := root.Get("spec")
		worker := cmp.Or(spec.Get("target"), listedCluster(spec, spec.Scalar("connectCluster")))
		in.Within(workloadOf(root), func() {
			useStrimziWorker(root, worker, "mirrormaker2-cluster", onAlias(worker.String("alias")), in)
			for _, mirror := range spec.Get("mirrors").Items() {
				readMirror(root, mirror, in)
			}
		})
		return true
	},
	Claims: claimsKind(mirrorKind),
}

func listedCluster(spec *tree.Node, alias inventory.Value) *tree.Node {
	clusters := spec.Get("clusters").Items()
	if i := slices.IndexFunc(clusters, func(cluster *tree.Node) bool { return cluster.String("alias") == alias.Text }); i >= 0 {
		return clusters[i]
	}
	return nil
}

// isHalted reports whether a connector is kept in reserve, as one for a failback is.
func isHalted(spec, connector *tree.Node) bool {
	state := connector.String("state")
	return state == "stopped" || state == "paused" || state == "" && connector.String("pause") == "true" || spec.String("replicas") == "0"
}

// readMirror records the connectors that the operator makes of one entry of spec.mirrors.
// In v1, a source.cluster.alias in a connector's config renames the copies, but the user still knows the cluster by the
// resource's alias. In v1beta2, the resource's alias wins.
func readMirror(root, mirror *tree.Node, in *format.Input) {
	spec := root.Get("spec")
	var ends, patterns inventory.Settings
	add := func(to *inventory.Settings, key string, values ...inventory.Value) {
		if value := cmp.Or(values...); value.IsSet() {
			*to = append(*to, inventory.Setting{Key: value.WithText(key), Value: value})
		}
	}
	for _, end := range []struct {
		side  string
		owner *tree.Node
	}{{"source", mirror}, {"target", spec}} {
		reference := mirror.Scalar(end.side + "Cluster")
		cluster := cmp.Or(end.owner.Get(end.side), listedCluster(spec, reference))
		add(&ends, end.side+".cluster.alias", reference, cluster.Scalar("alias"))
		add(&ends, end.side+".cluster.bootstrap.servers", cluster.Scalar("bootstrapServers"))
	}
	for _, filter := range []string{"topics", "groups"} {
		add(&patterns, filter, mirror.Scalar(filter+"Pattern"))
		add(&patterns, filter+".exclude", mirror.Scalar(filter+"ExcludePattern"), mirror.Scalar(filter+"BlacklistPattern"))
	}
	selected := cmp.Or(mirror.Scalar("topicsPattern"), mirror.Get("sourceConnector", "config").Settings().Get("topics"))
	useMirrored(selected, ends.Text("source.cluster.alias"), in)
	if ends.Text("source.cluster.alias") == "" || ends.Text("target.cluster.alias") == "" {
		return // A patch, which says too little to predict from.
	}
	resource := &inventory.MirrorResource{
		Name:    path.Join(root.String("metadata", "namespace"), root.String("metadata", "name")),
		Version: spec.String("version"),
		Aliases: map[string]string{"source": ends.Text("source.cluster.alias"), "target": ends.Text("target.cluster.alias")},
	}
	classes := map[string]string{"sourceConnector": "MirrorSource", "checkpointConnector": "MirrorCheckpoint", "heartbeatConnector": "MirrorHeartbeat"}
	for _, entry := range mirror.Entries() {
		if class := classes[entry.Key.Text]; class != "" && entry.Value.Is(tree.Map) {
			var settings inventory.Settings
			add(&settings, classKey, entry.Key.WithText(class+"Connector"))
			config := entry.Value.Get("config").Settings()
			if spec.Get("target") != nil { // The operators that know this layout let the config override the clusters.
				settings = slices.Concat(settings, ends, config, patterns)
			} else {
				settings = slices.Concat(settings, config, ends, patterns)
			}
			if isHalted(spec, entry.Value) {
				add(&settings, "enabled", entry.Key.WithText("false"))
			}
			in.Connectors = append(in.Connectors, &inventory.Connector{Name: entry.Key, Settings: settings.Effective(), Resource: resource})
		}
	}
}
