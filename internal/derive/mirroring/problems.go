package mirroring

import (
	"cmp"

	"github.com/topicvet/topicvet/internal/inventory"
)

// ConfigProblem is a setting that MirrorMaker refuses, ignores or misreads. The
// subject of its observation is the key or value at fault.
type ConfigProblem struct {
	Kind ProblemKind
	// Key is a setting's name, without a flow or a cluster before it.
	Key   string
	Alias string
	// Flow and OtherFlow are labels.
	Flow, OtherFlow   string
	Value, OtherValue string
	// OtherPlace is where OtherFlow is configured.
	OtherPlace inventory.Span
	// Meant is what the user probably meant to write.
	Meant string
	// Syntax is the regex parser's reason.
	Syntax string
}

// ProblemKind says what is wrong, and which fields of a ConfigProblem are set.
type ProblemKind uint8

// The kinds of problem.
const (
	NoClusters          ProblemKind = iota
	MarkHidesClusters               // A byte-order mark is part of the key "clusters".
	MarkHidesKey                    // It is part of another key.
	NoSourceAlias                   // A connector has no source.cluster.alias.
	NotBoolean                      // The value of Key.
	NotLocation                     // The value of Key is neither source nor target.
	ClassWithoutPackage             // Meant is an example.
	IllegalSeparator                // No topic name may contain it.
	InvalidRegex                    // The value of Key, because of Syntax.
	FlagAffectsLater                // An inline flag in the list Key.
	BackslashDropped                // Key is read as Value.
	FlowNotStarted                  // Flow is not exactly enabled, and has no heartbeats.
	SpaceInKey                      // Around the arrow of a flow.
	FlowKeyOnCluster                // Key is set on Alias.
	StorageKeyOnFlow                // Key belongs on Alias.
	UnlistedAlias                   // Alias is not in clusters; Meant may be.
	FlowToItself                    // Source and target are one alias.
	UnknownKey                      // Meant is the real key.
	RemovedKey                      // Meant replaced it in Kafka 4.0.
	ConnectorsDisagree              // In Flow, Key is Value here and OtherValue at OtherPlace.
	PoliciesDiffer                  // Flow has Value, and OtherFlow has OtherValue.
	SeparatorsDiffer                // Likewise.
	CheckpointsStranded             // Flow writes to Value, and its target has only OtherValue. Meant is the setting that helps.
	ProblemKinds                    // The number of kinds.
)

func (r *resolver) problem(at inventory.Value, problem ConfigProblem) {
	r.observe(inventory.TextSubject(at), problem)
}

// refuse records a problem that stops a flow from running.
func (r *resolver) refuse(f *Flow, at inventory.Value, problem ConfigProblem) {
	f.Unknown = cmp.Or(f.Unknown, "MirrorMaker refuses the flow's config")
	r.problem(at, problem)
}

// leaveUnchecked records a value that keeps a flow from being predicted.
func (r *resolver) leaveUnchecked(f *Flow, at inventory.Value, reason string) {
	f.Unknown = cmp.Or(f.Unknown, reason)
	r.unchecked = append(r.unchecked, inventory.Unchecked{Value: at, Reason: reason})
}

const hasPlaceholder = "it contains a placeholder with no known value"
