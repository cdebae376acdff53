package audit

import (
	"strings"

	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
)

// drift compares the cluster with the topics that the files declare for it. What cannot be compared is unchecked.
func (r *Report) drift(files, live *inventory.Inventory, scope plan.Scope) rules.Drift {
	compared, err := plan.Compare(files, scope, r.Snapshot.Topics)
	if err != nil {
		live.Skip(r.subject("drift"), strings.NewReplacer(":\n  ", ": ", "\n  ", "; ", "\n", ". ").Replace(err.Error()))
		return rules.Drift{}
	}
	for _, name := range compared.Conflicting {
		live.Skip(r.subject(name), "its declarations disagree, so it is not compared with them")
	}
	if compared.Declares && r.Snapshot.topicsFailure != nil {
		live.Skip(r.subject("drift"), "the topics' settings were not read, so only their partitions and replicas are compared")
	}
	drift := compared.Drift
	drift.PartlySeen = len(r.Snapshot.Caveats) > 0
	for i, declared := range drift.Missing {
		drift.Missing[i] = r.placed(declared, live)
	}
	for i := range drift.Differences {
		difference := &drift.Differences[i]
		difference.Topic = r.placed(difference.Topic, live)
		if difference.Declared.IsSet() {
			difference.Declared.File = r.copyOf(difference.Declared.File, live)
		}
	}
	for i := range r.Topics {
		if t := &r.Topics[i]; compared.Declares && t.Class == Undeclared {
			drift.Undeclared = append(drift.Undeclared, t.name)
		}
	}
	return drift
}

// placed returns a declaration as a name of the live inventory's files, so that their comments apply to it.
func (r *Report) placed(declared *inventory.Name, live *inventory.Inventory) *inventory.Name {
	n := *declared
	n.File = r.copyOf(n.File, live)
	return &n
}

// copyOf returns a file as the live inventory has it: its names are now known to be on one cluster.
func (r *Report) copyOf(file *inventory.File, live *inventory.Inventory) *inventory.File {
	if r.copies[file] == nil {
		r.copies[file] = &inventory.File{Path: file.Path, Text: file.Text, Virtual: file.Virtual, Cluster: r.listing.Cluster}
		live.Files = append(live.Files, r.copies[file])
	}
	return r.copies[file]
}
