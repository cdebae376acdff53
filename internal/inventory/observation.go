package inventory

// Observation is a fact that shows only while names are derived, such as a loop
// of MirrorMaker's flows. A rule decides how serious it is, and words it.
type Observation struct {
	Subject Subject
	// What is a struct of the package that observed it. Rules select by its type.
	What any
	// OnlyOn lists the Kafka versions on which it is true, oldest first. It is nil
	// if it is true on every version that the user may run.
	OnlyOn []string
}
