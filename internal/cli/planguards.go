package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
)

// guard refuses declarations that are for another cluster than the one at
// hand, and deletions of what the project declares elsewhere.
func (r *planning) guard(declarations *plan.Declarations) error {
	p, scope := r.in.project, r.scope()
	if err := r.refuseOtherProjects(declarations.Files); err != nil {
		return err
	}
	for _, file := range declarations.Files {
		if scope.Configured == nil && file.Cluster.Scheme == inventory.ConfigScheme {
			owner := p.config.ClusterNamed(file.Cluster.ID)
			if err := p.refuseFilesOf(owner, r.conn.route); err != nil {
				return err
			}
			scope.Name, scope.Configured = owner.Name, owner
		}
	}
	// Without a config, nothing says where the project ends or which cluster its other files are for.
	if len(r.extent.Delete) == 0 || p.config.File == nil {
		return nil
	}
	if at := p.clustersAt(r.conn.route.address); len(at) == 1 && scope.Name == "" {
		scope.Name, scope.Configured = at[0], p.config.ClusterNamed(at[0])
	}
	sources, err := r.in.open(p.folder, r.in.search(), false)
	if err != nil {
		return err
	}
	whole, err := engine.Load(sources, r.options)
	if err != nil {
		return err
	}
	return plan.Spare(whole, scope, r.extent.Delete)
}

// refuseOtherProjects stops files that a config which is not in use puts on a cluster.
func (r *planning) refuseOtherProjects(files []*inventory.File) error {
	if r.in.config != "" {
		return nil
	}
	inUse, _ := os.Stat(r.in.project.folder)
	nearest := map[string]*project{}
	for _, file := range files {
		folder, err := filepath.Abs(file.Folder())
		if file.Virtual || err != nil {
			continue
		}
		if _, seen := nearest[folder]; !seen {
			nearest[folder] = nil
			if found := findConfig(folder); found != "" {
				if nearest[folder], err = openProject(filepath.Join(file.Folder(), found)); err != nil {
					return err
				}
			}
		}
		p := nearest[folder]
		if p == nil {
			continue
		}
		if own, _ := os.Stat(p.folder); !os.SameFile(own, inUse) {
			if owner := p.config.ClusterFor(file.Path); owner != nil {
				return fmt.Errorf("%s is for the cluster %s of a config that is not in use\nGive --config %s --cluster %s",
					file.Path, owner.Name, shellQuote(p.config.File.Path), shellQuote(owner.Name))
			}
		}
	}
	return nil
}
