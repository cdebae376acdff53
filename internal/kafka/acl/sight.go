package acl

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// Sight is the ACLs that a repository shows, which may not be all that a cluster has.
// Whatever is in doubt is taken to be allowed.
type Sight struct {
	index *Index
	// clusters has the distinct clusters of each principal's ACLs.
	clusters map[string][]inventory.Cluster
	// listedInFull has those of them for which one resource states all of the principal's ACLs.
	listedInFull map[string][]inventory.Cluster
	exempt       map[string]bool
	// unresolved has the types of resource for which a principal has an ACL that is not known.
	unresolved map[unresolvedKey]bool
}

type unresolvedKey struct {
	principal string
	resource  inventory.ResourceType
}

// NewSight indexes an inventory's ACLs and principals.
func NewSight(inv *inventory.Inventory) *Sight {
	s := &Sight{
		index: NewIndex(inv.ACLs), clusters: map[string][]inventory.Cluster{}, listedInFull: map[string][]inventory.Cluster{},
		exempt: map[string]bool{}, unresolved: map[unresolvedKey]bool{},
	}
	for _, p := range inv.Principals {
		s.exempt[p.Name] = s.exempt[p.Name] || p.Exempt
	}
	for i := range inv.ACLs {
		a := &inv.ACLs[i]
		if a.Unresolved && !a.Deny {
			s.unresolved[unresolvedKey{a.Principal, a.Resource}] = true
		}
		// The ACLs of a test say nothing of what is deployed.
		if !slices.Contains(s.clusters[a.Principal], a.OnCluster()) && !inventory.IsTestPath(a.Name.File.Path) {
			s.clusters[a.Principal] = append(s.clusters[a.Principal], a.OnCluster())
		}
		if a.InFullList && !slices.Contains(s.listedInFull[a.Principal], a.OnCluster()) && !inventory.IsTestPath(a.Name.File.Path) {
			s.listedInFull[a.Principal] = append(s.listedInFull[a.Principal], a.OnCluster())
		}
	}
	return s
}

// HasFullList reports whether one resource states all ACLs of a principal on a name's cluster.
// Commands and Terraform's resources only add ACLs, so another repository may add more.
func (s *Sight) HasFullList(principal string, n *inventory.Name) bool {
	return slices.ContainsFunc(s.listedInFull[principal], func(on inventory.Cluster) bool { return !on.IsKnownToDiffer(n.Cluster()) })
}

// ResourceOf returns the type of resource that a topic or a group is.
func ResourceOf(n *inventory.Name) inventory.ResourceType {
	if n.Kind == inventory.Group {
		return inventory.GroupResource
	}
	return inventory.TopicResource
}

// Refuses reports whether a principal certainly lacks an operation on a name. It also returns the Deny
// that is the cause, if there is one. To lack AllOperations is to have none of them.
func (s *Sight) Refuses(principal string, n *inventory.Name, operation inventory.Operations) (refuses bool, deny *inventory.ACL) {
	if !s.showsAll(principal, n) {
		return false, nil
	}
	var assumed []*inventory.ACL
	for _, a := range s.index.Covering(ResourceOf(n), n.Text) {
		switch {
		case a.Principal != "" && a.Principal != principal && a.Principal != inventory.AnyPrincipal:
		case a.OnCluster().IsKnownToDiffer(n.Cluster()):
		case !a.Deny:
			assumed = append(assumed, &inventory.ACL{Principal: principal, Operations: a.Operations})
		case s.certainlyDenies(a, principal, n):
			assumed = append(assumed, a)
			if a.Operations&operation != 0 {
				deny = a
			}
		}
	}
	return Allowed(assumed, principal, "")&operation == 0, deny
}

// showsAll reports whether the ACLs in sight are likely to be all that apply to a principal.
func (s *Sight) showsAll(principal string, n *inventory.Name) bool {
	if principal == "" || s.exempt[principal] || s.exempt[inventory.AnyPrincipal] {
		return false
	}
	for _, owner := range []string{principal, inventory.AnyPrincipal, ""} {
		if s.unresolved[unresolvedKey{owner, ResourceOf(n)}] || s.unresolved[unresolvedKey{owner, inventory.OtherResource}] {
			return false
		}
	}
	return slices.ContainsFunc(s.clusters[principal], func(cluster inventory.Cluster) bool { return !cluster.IsKnownToDiffer(n.Cluster()) })
}

// certainlyDenies leaves out a Deny that may be for another principal, host, cluster or environment.
func (s *Sight) certainlyDenies(a *inventory.ACL, principal string, n *inventory.Name) bool {
	isElsewhere := func(cluster inventory.Cluster) bool {
		return cluster.IsKnownToDiffer(a.OnCluster()) && !cluster.IsKnownToDiffer(n.Cluster())
	}
	return a.Principal != "" && a.Host == "" && n.Environment().Name == "" && !inventory.IsTestPath(a.Name.File.Path) &&
		!slices.ContainsFunc(s.clusters[principal], isElsewhere)
}
