package inventory

// Cluster identifies a cluster within one way of naming clusters. The zero
// Cluster is unknown.
type Cluster struct {
	Scheme, ID string
	// Environment is set if the name exists only in one environment. It may be
	// set while the scheme and the id are unknown.
	Environment Environment
	// Instance separates clusters that have the same id, such as those of two Terraform
	// root modules, or of two MirrorMakers that use one alias. Empty means any of them.
	Instance string
}

// The schemes that more than one package knows.
const (
	// ConfigScheme has the clusters that the user names in the config.
	ConfigScheme = "config"
	// MirrorScheme has those that MirrorMaker knows by an alias.
	MirrorScheme = "mirror"
)

// An Environment is one of several alternative ways to deploy the same files.
// The zero Environment stands for all of them.
type Environment struct {
	Sort EnvironmentSort
	// Name is what the user writes to select the environment, such as "envs/prod.tfvars".
	Name string
}

// An EnvironmentSort is a mechanism that selects an environment. Environments of one sort
// are alternatives. Those of different sorts may be deployed together.
type EnvironmentSort uint8

// The sorts of environment.
const (
	VariableFile EnvironmentSort = iota + 1 // A file that Terraform takes with -var-file.
	Overlay                                 // A kustomization that no other one includes.
	ValuesFile                              // The values files of a Helm chart.
)

// Excludes reports whether the two environments are alternatives, so that their names never meet.
func (e Environment) Excludes(other Environment) bool {
	return e.Sort == other.Sort && e.Name != other.Name
}

// Environment returns the environment that a name depends on, even if the config gives its file a cluster.
func (n *Name) Environment() Environment {
	if n.Facts == nil {
		return Environment{}
	}
	return n.Facts.Cluster.Environment
}

// String returns the cluster as users see it: "prod", or "prod@envs/prod.tfvars".
func (c Cluster) String() string {
	text := c.ID
	if c.Environment.Name != "" {
		text += "@" + c.Environment.Name
	}
	if c.Instance != "" {
		text += "@" + c.Instance
	}
	return text
}

// IsKnownToDiffer reports whether the two are known to be different clusters.
func (c Cluster) IsKnownToDiffer(other Cluster) bool {
	switch {
	case c.Environment.Excludes(other.Environment):
		return true
	case c.Scheme != other.Scheme:
		return false
	case c.ID != other.ID:
		return true
	}
	return c.Instance != other.Instance && c.Instance != "" && other.Instance != ""
}
