package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// instancesOf returns a copy of a declaration for each of its deployments.
func instancesOf(names []*inventory.Name) []*inventory.Name {
	instances := make([]*inventory.Name, 0, len(names))
	for _, n := range names {
		deployments := declarationOf(n).Deployments
		if deployments == nil {
			instances = append(instances, n)
		}
		for _, deployment := range deployments {
			instance, facts, d := *n, *n.Facts, *n.Facts.Declaration
			d.Resource = strings.TrimSuffix(d.Resource, " with "+n.Environment().Name)
			d.Deployments = []inventory.Deployment{deployment}
			facts.Declaration = &d
			facts.Cluster.Environment = deployment.Environment
			facts.Cluster.Instance = ""
			instance.Facts = &facts
			instances = append(instances, &instance)
		}
	}
	return instances
}

// rootOf returns the Terraform root module of an instance, or "".
func rootOf(n *inventory.Name) string {
	if deployments := declarationOf(n).Deployments; deployments != nil {
		return deployments[0].Root
	}
	return ""
}

// siteOf returns the folder that an instance is deployed from.
func siteOf(n *inventory.Name) string {
	if root := rootOf(n); root != "" {
		return root
	}
	return n.File.Folder()
}

// resourceOf returns what identifies a resource to its tool. Terraform moves "a" to "a[0]" by itself.
func resourceOf(n *inventory.Name) string {
	d := declarationOf(n)
	if d.Format == terraform {
		return strings.TrimSuffix(d.Resource, "[0]")
	}
	return strings.TrimPrefix(d.Resource, d.Namespace+"/")
}

// applyMoves gives old instances their new addresses, and returns those that Terraform is told to forget.
func applyMoves(instances []*inventory.Name, applied, moves []inventory.Move) (released map[*inventory.Name]bool) {
	isApplied := map[inventory.Move]bool{}
	for _, move := range applied {
		isApplied[move] = true
	}
	targets := map[[2]string]string{}
	for _, move := range moves {
		if !isApplied[move] {
			targets[[2]string{move.Root, move.From}] = move.To
		}
	}
	released = map[*inventory.Name]bool{}
	for _, n := range instances {
		var taken []string
		for len(targets) > 0 && rootOf(n) != "" && !released[n] && len(taken) < maxMoves {
			d := n.Declaration()
			from, found := movedPart(d.Resource, rootOf(n), targets)
			if !found || slices.Contains(taken, from) {
				break
			}
			taken = append(taken, from)
			if to := targets[[2]string{rootOf(n), from}]; to != "" {
				d.Resource = to + d.Resource[len(from):]
			} else {
				released[n] = true
			}
		}
	}
	return released
}

// maxMoves is the longest chain of moved blocks that is followed.
const maxMoves = 32

// movedPart returns the longest start of an address that a move names: an instance, a resource or a module.
func movedPart(address, root string, targets map[[2]string]string) (string, bool) {
	for end := len(address); end > 0; end = strings.LastIndexAny(address[:end], ".[") {
		to, found := targets[[2]string{root, address[:end]}]
		// A move to one instance is about the resource that has no key.
		if found && (!strings.HasSuffix(to, "]") || !strings.HasPrefix(address[end:], "[")) {
			return address[:end], true
		}
	}
	return "", false
}

// noteUnmanaged releases each Kubernetes resource that still names its topic, and no longer manages it.
func (c *comparison) noteUnmanaged(now *inventory.Inventory) {
	described := map[[2]string]bool{}
	for i := range now.Names {
		n := &now.Names[i]
		if n.Role == inventory.Used && n.Access == inventory.UnknownAccess && n.Facts == nil && n.Evidence == inventory.Certain {
			described[[2]string{n.File.Path, n.Text}] = true
		}
	}
	for _, n := range c.before {
		if declarationOf(n).KubernetesName.IsSet() && described[[2]string{n.File.Path, n.Text}] {
			c.released[n] = true
		}
	}
}

// hiddenPlaces are the files that the change has made unreadable in whole or part, and their folders.
// A name that is missing from them may only be out of sight.
type hiddenPlaces struct{ files, folders map[string]bool }

func outOfSight(before, now *inventory.Inventory) hiddenPlaces {
	hidden := hiddenPlaces{map[string]bool{}, map[string]bool{}}
	hide := func(file *inventory.File, declares bool) {
		hidden.files[file.Path] = true
		hidden.folders[file.Folder()] = hidden.folders[file.Folder()] || declares
	}
	known := map[[2]string]bool{}
	for _, entry := range before.Unchecked {
		known[[2]string{entry.File.Path, entry.Text}] = true
	}
	for _, broken := range before.Unreadable {
		known[[2]string{broken.At.File.Path}] = true
	}
	for _, broken := range now.Unreadable {
		if !known[[2]string{broken.At.File.Path}] {
			hide(broken.At.File, true)
		}
	}
	for _, entry := range now.Unchecked {
		if !known[[2]string{entry.File.Path, entry.Text}] {
			hide(entry.File, entry.Declares)
		}
	}
	return hidden
}

func (h hiddenPlaces) contains(n *inventory.Name) bool {
	if n.Role == inventory.Used {
		return h.files[n.File.Path] || h.files[n.UsedAt().File.Path]
	}
	if h.files[n.File.Path] && h.folders[n.File.Folder()] {
		return true
	}
	// A module, a chart or an overlay is made of many files.
	owner := cmp.Or(rootOf(n), n.Environment().Name)
	if n.Facts != nil && n.Facts.EnvironmentOwner != "" {
		owner = n.Facts.EnvironmentOwner
	}
	return owner != "" && (h.folders[owner] || h.folders[n.File.Folder()] || h.folders[owner+"/templates"])
}
