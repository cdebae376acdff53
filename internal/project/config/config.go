// Package config reads the files that users keep for topicvet: .topicvet.yaml
// and the baseline.
package config

import (
	"path"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/rules"
)

// FileNames are what a config may be called, the usual name first.
var FileNames = []string{".topicvet.yaml", ".topicvet.yml"}

// Config is a .topicvet.yaml. The zero Config means that there is none.
type Config struct {
	File *inventory.File
	// Extended has the paths of the files that it extends, and Merged all of them as one document.
	Extended []string
	Merged   *tree.Node
	// Rebase, if set, turns a path as findings have it into one from the
	// config's folder.
	Rebase func(path string) string

	KafkaVersion  release.Version
	Exclude       []string
	Conventions   []Scoped
	Extractors    []format.Extractor
	Helm          []HelmEnvironment
	VolatileWords []string
	Limits        rules.Limits
	Clusters      []Cluster
	Streams       []Application
	// Principals are by application.
	Principals map[string]string
	// ReplicationPolicies has a template for each Java class.
	ReplicationPolicies inventory.Settings
	RequiredCopies      []mirroring.Requirement
	// Severities has rules.Off for a rule that is switched off.
	Severities map[string]rules.Severity
	Ignores    []Ignore
}

// Scoped is a convention and the paths that it covers: all, if there are none.
type Scoped struct {
	*convention.Convention
	Paths []string
}

// Cluster is a cluster that the user has named.
type Cluster struct {
	Name                           string
	Paths                          []string
	MaxLength                      int
	BootstrapServer, CommandConfig string
	// Limits include the general bounds that the cluster does not replace.
	Limits rules.Limits
}

// ID returns the cluster as the inventory knows it.
func (c *Cluster) ID() inventory.Cluster {
	return inventory.Cluster{Scheme: inventory.ConfigScheme, ID: c.Name}
}

// Application gives the application.id of the topologies under some paths.
type Application struct {
	ID    inventory.Value
	Paths []string
}

// Ignore silences a rule for a name, or for some paths, or both.
type Ignore struct {
	Rule, Name inventory.Value
	Paths      []string
}

// Relative returns a path as the config and the baseline write it.
func (c *Config) Relative(name string) string {
	if c.Rebase == nil {
		return name
	}
	return c.Rebase(name)
}

// Covers reports whether one of some globs matches a path or a folder above it.
func (c *Config) Covers(globs []string, name string) bool {
	if len(globs) == 0 {
		return false
	}
	name = c.Relative(name)
	return slices.ContainsFunc(globs, func(glob string) bool {
		return glob == "." || doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(path.Join(glob, "**"), name)
	})
}

// ConventionsFor returns the conventions of which a file's names must satisfy one.
func (c *Config) ConventionsFor(name string) []*convention.Convention {
	var found []*convention.Convention
	for _, scoped := range c.Conventions {
		if len(scoped.Paths) == 0 || c.Covers(scoped.Paths, name) {
			found = append(found, scoped.Convention)
		}
	}
	return found
}

// ClusterFor returns the first cluster whose paths cover a file, or nil.
func (c *Config) ClusterFor(name string) *Cluster {
	return c.cluster(func(cluster Cluster) bool { return c.Covers(cluster.Paths, name) })
}

// ClusterNamed returns a cluster, or nil.
func (c *Config) ClusterNamed(name string) *Cluster {
	return c.cluster(func(cluster Cluster) bool { return cluster.Name == name })
}

func (c *Config) cluster(wanted func(Cluster) bool) *Cluster {
	if i := slices.IndexFunc(c.Clusters, wanted); i >= 0 {
		return &c.Clusters[i]
	}
	return nil
}

// ClusterNames returns the name of each cluster.
func (c *Config) ClusterNames() []string {
	var names []string
	for _, cluster := range c.Clusters {
		names = append(names, cluster.Name)
	}
	return names
}

// WithPreset returns the config with one preset in place of its conventions.
func (c *Config) WithPreset(preset string) (*Config, error) {
	compiled, err := convention.Compile(convention.Spec{Preset: preset})
	changed := *c
	changed.Conventions = []Scoped{{Convention: compiled}}
	return &changed, err
}
