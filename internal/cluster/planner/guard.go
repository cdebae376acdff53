package planner

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/cluster/route"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// guard refuses declarations that are for another cluster than the one at
// hand, and deletions of what the project declares elsewhere.
func (r *Planner) guard(declarations *plan.Declarations, sources []read.Input) error {
	p, scope := r.Project, r.scope()
	if err := r.checkOtherProjects(declarations.Files); err != nil {
		return err
	}
	for _, file := range declarations.Files {
		if scope.Configured == nil && file.Cluster.Scheme == inventory.ConfigScheme {
			owner := p.Config.ClusterNamed(file.Cluster.ID)
			if err := route.CheckOwner(p, owner, r.Route); err != nil {
				return err
			}
			scope.Name, scope.Configured = owner.Name, owner
		}
	}
	if len(r.Extent.Delete) == 0 {
		return nil
	}
	// Without a config, nothing says where the project ends or which cluster its other files are for.
	if p.Config.File == nil {
		found := slices.DeleteFunc(slices.Clone(sources), func(input read.Input) bool { return !input.Found || input.Existing })
		return r.checkUndeclared(found, scope)
	}
	if at := route.ClustersAt(p, r.Route.Address); len(at) == 1 && scope.Name == "" {
		scope.Name, scope.Configured = at[0], p.Config.ClusterNamed(at[0])
	}
	whole, err := project.Inputs(p.Folder, p.Search(r.Exclude), false)
	if err != nil {
		return err
	}
	for i := range whole {
		whole[i].SearchedFolder = "" // The user has not named this folder.
	}
	options := r.Options
	options.Source.Planning = true
	planned, err := engine.Load(whole, options)
	if err != nil {
		return err
	}
	if err := plan.CheckDeletable(planned, scope, r.Extent.Delete); err != nil {
		return err
	}
	return r.checkUndeclared(whole, scope)
}

// checkUndeclared reads with every reader, as a topic is protected even by a file that
// a plan does not take. A value that such a file leaves unchecked stops nothing, but code that was not read does.
func (r *Planner) checkUndeclared(sources []read.Input, scope plan.Scope) error {
	inv, err := engine.Load(sources, r.Options)
	if err != nil {
		return err
	}
	for _, entry := range inv.Unchecked {
		if entry.IsFile() && read.IsSourceName(entry.Text) && !scope.Excludes(entry.File.Cluster) {
			return fmt.Errorf("nothing is deleted, because %s may declare topics and was not read: %s\n"+
				"If it does not declare the topic, leave it out with --exclude",
				glyph.Quote(entry.Text), entry.Reason)
		}
	}
	return plan.CheckUndeclared(inv, scope, r.Extent.Delete)
}

// checkOtherProjects stops files that a config which is not in use puts on a cluster.
func (r *Planner) checkOtherProjects(files []*inventory.File) error {
	if r.ConfigIsNamed {
		return nil
	}
	inUse, _ := os.Stat(r.Project.Folder)
	nearest := map[string]*project.Project{}
	for _, file := range files {
		folder, err := filepath.Abs(file.Folder())
		if file.Virtual || err != nil {
			continue
		}
		if _, seen := nearest[folder]; !seen {
			nearest[folder] = nil
			if found := project.FindConfig(folder); found != "" {
				nearest[folder], err = project.Open(filepath.Join(file.Folder(), found))
				if err != nil {
					return err
				}
			}
		}
		p := nearest[folder]
		if p == nil {
			continue
		}
		if own, _ := os.Stat(p.Folder); !os.SameFile(own, inUse) {
			if owner := p.Config.ClusterFor(file.Path); owner != nil {
				return fmt.Errorf("%s is for the cluster %s of a config that is not in use\nGive --config %s --cluster %s",
					file.Path, owner.Name, glyph.ShellQuote(p.Config.File.Path), glyph.ShellQuote(owner.Name))
			}
		}
	}
	return nil
}
