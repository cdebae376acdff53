package inventory

import "strings"

// Cluster identifies a cluster within one way of naming clusters. The zero
// Cluster is unknown.
type Cluster struct{ Scheme, ID string }

// The schemes that more than one package knows.
const (
	// ConfigScheme has the clusters that the user names in the config.
	ConfigScheme = "config"
	// MirrorScheme has those that MirrorMaker knows by an alias.
	MirrorScheme = "mirror"
)

// IsKnownToDiffer reports whether the two are known to be different clusters. The id
// "a@b" stands for the cluster a in one of its environments, and may be a.
func (c Cluster) IsKnownToDiffer(other Cluster) bool {
	return c.Scheme == other.Scheme && c.ID != other.ID && !c.within(other) && !other.within(c)
}

func (c Cluster) within(other Cluster) bool {
	rest, ok := strings.CutPrefix(c.ID, other.ID)
	return ok && strings.HasPrefix(rest, "@")
}
