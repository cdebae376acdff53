package terraform

import (
	"cmp"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
)

// gatherMoves records the module's moved blocks, and the removed blocks that destroy nothing.
func (m *instance) gatherMoves() {
	address := func(b *block, name string) string {
		if a, ok := b.arguments[name]; ok {
			return m.prefix + a.written().Text
		}
		return ""
	}
	keepsObject := func(nested *block) bool { return nested.kind == "lifecycle" && nested.literal("destroy") == "false" }
	for _, b := range m.folder.module().moves {
		move := inventory.Move{Root: m.root.Path, From: address(b, "from"), To: address(b, "to")}
		if move.To != "" || slices.ContainsFunc(b.blocks, keepsObject) {
			m.found.Moves = append(m.found.Moves, move)
		}
	}
}

// noteRun records on a declaration that one of a root module's runs gives it.
func noteRun(d *inventory.Declaration, r *run, runs int) {
	if d == nil {
		return
	}
	deployment := inventory.Deployment{Root: r.root.Path}
	if runs > 1 {
		name := cmp.Or(r.inputs.environment, format.DefaultEnvironment)
		deployment.Environment = inventory.Environment{Sort: inventory.VariableFile, Name: name}
	}
	d.Deployments = append(d.Deployments, deployment)
}
