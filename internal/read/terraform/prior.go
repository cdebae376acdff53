package terraform

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// readPrior records the topics as they are before a plan is applied, and marks those that were read as its result.
func (s shown) readPrior(changes []*tree.Node, planned []inventory.Name) {
	if len(changes) == 0 {
		return
	}
	for i := range planned {
		if d := planned[i].Declaration(); d != nil {
			d.Step = inventory.AfterPlan
		}
	}
	// What cannot be worked out about the old state is no unchecked name.
	input := *s.Input
	input.Inventory = &inventory.Inventory{}
	prior := shown{&input, s.providers, nil, map[[2]string]bool{}}
	for _, change := range changes {
		before := change.Get("change", "before")
		// A deposed object is left over from an earlier replacement.
		if change.String("mode") == "data" || !before.Is(tree.Map) || change.Get("deposed") != nil {
			continue
		}
		resource := &tree.Node{Kind: tree.Map, Value: change.Value, Pairs: append(slices.Clip(change.Pairs),
			tree.Pair{Key: change.WithText("values"), Value: before},
			tree.Pair{Key: change.WithText("sensitive_values"), Value: change.Get("change", "before_sensitive")},
		)}
		first, schema := len(prior.Names), schemaOf(change.String("type"))
		if schema != nil {
			prior.readTopic(schema, resource)
		} else if change.String("type") == manifestResource {
			prior.readManifest(resource)
		}
		for _, name := range prior.Names[first:] {
			d := name.Declaration()
			if d == nil {
				continue
			}
			d.Step = stepOf(change)
			if schema != nil && anyTrue(s.pending[change.String("address")].Get(schema.config)) {
				d.Unresolved = append(d.Unresolved, change.Scalar("address")) // A setting that the result lacks may be only unknown.
			}
			s.Prior = append(s.Prior, name)
		}
	}
}

func stepOf(change *tree.Node) inventory.PlanStep {
	if slices.ContainsFunc(change.Get("change", "actions").Items(), func(action *tree.Node) bool { return action.Text == "delete" }) {
		return inventory.PlanDeletes
	}
	return inventory.PlanKeeps
}
