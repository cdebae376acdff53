package connectors

import (
	"cmp"

	"github.com/topicvet/topicvet/internal/source/format"
	"github.com/topicvet/topicvet/internal/source/tree"
)

const mirrorKind = "KafkaMirrorMaker2"

// mirrorResource reads Strimzi's KafkaMirrorMaker2. Its workers are described
// by spec.target in v1, and by one of spec.clusters in v1beta2.
var mirrorResource = format.Reader{
	Name:     mirrorFormat,
	Keywords: []string{mirrorKind},
	Document: func(root *tree.Node, in *format.Input) bool {
		if !isStrimzi(root, mirrorKind) {
			return false
		}
		spec := root.Get("spec")
		worker := spec.Get("target")
		for _, cluster := range spec.Get("clusters").Items() {
			if worker == nil && cluster.String("alias") == spec.String("connectCluster") {
				worker = cluster
			}
		}
		useStrimziWorker(worker, onAlias(worker.String("alias")), in)
		for _, mirror := range spec.Get("mirrors").Items() {
			useMirrored(mirror.Scalar("topicsPattern"), cmp.Or(mirror.String("source", "alias"), mirror.String("sourceCluster")), in)
		}
		return true
	},
	Claims: claimsKind(mirrorKind),
}
