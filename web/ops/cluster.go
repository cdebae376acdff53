package ops

import (
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/topic"
)

// clusterFor returns the config's cluster that an input is checked for, or nil. If no folder is given, the input
// could be for any of them. The one with the lowest max-length is then assumed, so that no name passes here and fails in CI.
func (s Settings) clusterFor(settings *config.Config, path string) *config.Cluster {
	if covering := settings.ClusterFor(path); covering != nil || s.Folder != "" {
		return covering
	}
	var strictest *config.Cluster
	for i, cluster := range settings.Clusters {
		if cluster.MaxLength > 0 && (strictest == nil || cluster.MaxLength < strictest.MaxLength) {
			strictest = &settings.Clusters[i]
		}
	}
	return strictest
}

// clusterIDFor is clusterFor in the form that a read.Input takes.
func (s Settings) clusterIDFor(settings *config.Config, path string) inventory.Cluster {
	if cluster := s.clusterFor(settings, path); cluster != nil {
		return cluster.ID()
	}
	return inventory.Cluster{}
}

// maxLengthOn returns the longest name that a cluster accepts. The cluster may be nil.
func maxLengthOn(cluster *config.Cluster) int {
	if cluster == nil || cluster.MaxLength == 0 {
		return topic.MaxLength
	}
	return cluster.MaxLength
}

// clusterRemarks says which cluster was assumed, if there was a choice.
func (s Settings) clusterRemarks(settings *config.Config) []string {
	cluster := s.clusterFor(settings, pastedPath)
	if cluster == nil || len(settings.Clusters) == 1 || settings.ClusterFor(pastedPath) != nil {
		return nil
	}
	return []string{"Checked for the cluster " + glyph.Visible(cluster.Name) +
		", which has the lowest max-length. For another cluster, enter its folder under Config."}
}
