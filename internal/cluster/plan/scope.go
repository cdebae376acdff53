package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Scope says which declarations are for the cluster at hand. The zero Scope
// takes all, so long as they may be for one cluster.
type Scope struct {
	// Name is a cluster in the config, or else one that declarations name themselves.
	Name string
	// Configured is the config's entry for Name, if it has one.
	Configured *config.Cluster
	// Asked holds the paths of the inputs that the user named one by one.
	Asked map[string]bool
}

// Excludes reports whether the config puts a name on another cluster.
func (s Scope) Excludes(on inventory.Cluster) bool {
	return s.Name != "" && on.Scheme == inventory.ConfigScheme && on.ID != s.Name
}

// adopts reports whether a file of no cluster is taken for this one.
func (s Scope) adopts(file *inventory.File) bool {
	return s.Name == "" || s.Asked[file.Path] || s.Configured != nil && len(s.Configured.Paths) == 0
}

func declaredIn(inv *inventory.Inventory) (declared []*inventory.Name) {
	for i := range inv.Names {
		if name := &inv.Names[i]; name.Kind == inventory.Topic && name.Role == inventory.Declared {
			declared = append(declared, name)
		}
	}
	return declared
}

func (s Scope) selectFrom(inv *inventory.Inventory) (selected, leftOut []*inventory.Name, err error) {
	declared := declaredIn(inv)
	if s.Name == "" {
		return declared, nil, cmp.Or(checkOneEnvironment(declared, ""), oneCluster(declared))
	}
	if err := s.CheckKnown(inv); err != nil {
		return nil, nil, err
	}
	own := s.ownClusters(declared)
	for _, name := range declared {
		on := name.Cluster()
		switch {
		case slices.Contains(own, on):
			selected = append(selected, name)
		case s.Excludes(on) || slices.ContainsFunc(own, on.IsKnownToDiffer):
		case s.adopts(name.File),
			slices.ContainsFunc(own, func(c inventory.Cluster) bool { return c.Scheme == on.Scheme }):
			selected = append(selected, name)
		default:
			leftOut = append(leftOut, name)
		}
	}
	return selected, leftOut, cmp.Or(checkOneEnvironment(selected, s.Name), oneCluster(selected))
}

// ownClusters returns the clusters of some names that go by the scope's name.
func (s Scope) ownClusters(names []*inventory.Name) (own []inventory.Cluster) {
	for _, name := range firstOfEachCluster(names) {
		if on := name.Cluster(); s.isCalled(on) {
			own = append(own, on)
		}
	}
	return own
}

// isCalled reports whether the scope's name selects a cluster, in any of its environments.
func (s Scope) isCalled(on inventory.Cluster) bool {
	on.Environment = inventory.Environment{}
	return s.Name != "" && on.String() == s.Name
}

// CheckKnown refuses a name that neither the config nor a declaration gives to a cluster.
func (s Scope) CheckKnown(inv *inventory.Inventory) error {
	if s.Name != "" && s.Configured == nil && len(s.ownClusters(declaredIn(inv))) == 0 {
		return fmt.Errorf("neither the config nor any declaration names a cluster %s", glyph.Quote(s.Name))
	}
	return nil
}

func firstOfEachCluster(names []*inventory.Name) []*inventory.Name {
	var firsts []*inventory.Name
	seen := map[inventory.Cluster]bool{}
	for _, name := range names {
		if on := name.Cluster(); !seen[on] {
			seen[on], firsts = true, append(firsts, name)
		}
	}
	return firsts
}

func oneCluster(names []*inventory.Name) error {
	firsts := firstOfEachCluster(names)
	var lines []string
	for _, name := range firsts {
		if slices.ContainsFunc(firsts, func(other *inventory.Name) bool { return !name.MayShareCluster(other) }) {
			lines = append(lines, fmt.Sprintf("%s, as at %s", cmp.Or(name.Cluster().String(), "(the default)"), name.Where()))
		}
	}
	if len(lines) == 0 {
		return nil
	}
	return refusal("the declarations are for several clusters", lines, "Choose one with --cluster NAME, or name only its files.")
}

// CheckDeletable refuses to delete a topic that any file of a project may declare for the scope's cluster.
func CheckDeletable(project *inventory.Inventory, scope Scope, topics []string) error {
	if err := CheckUndeclared(project, scope, topics); err != nil {
		return err
	}
	if err := unknowns(project, nil, scope.configuredOnly()); err != nil {
		return fmt.Errorf("--delete needs to know all that the project declares, and %w", err)
	}
	return nil
}

// CheckUndeclared refuses to delete a topic that is known to be declared for the scope's cluster, in any environment.
func CheckUndeclared(project *inventory.Inventory, scope Scope, topics []string) error {
	declared := declaredIn(project)
	own := scope.ownClusters(declared)
	for i := range own {
		own[i].Environment = inventory.Environment{}
	}
	scope = scope.configuredOnly()
	for _, name := range declared {
		if on := name.Cluster(); slices.Contains(topics, name.Text) && !scope.Excludes(on) &&
			!slices.ContainsFunc(own, on.IsKnownToDiffer) {
			return stillDeclared(name.Text, name.Span)
		}
	}
	return nil
}

// configuredOnly drops a name that only declarations know, as it may stand for any of the config's clusters.
func (s Scope) configuredOnly() Scope {
	if s.Configured == nil {
		s.Name = ""
	}
	return s
}

func stillDeclared(name string, at inventory.Span) error {
	return fmt.Errorf("%s cannot be deleted while it is declared, at %s", glyph.Quote(name), at.Where())
}
