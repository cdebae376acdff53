package inventory

// Fault is a problem that shows only in the course of deriving names. The rule
// that it names reports it.
type Fault struct {
	Rule string
	// Milder makes the finding a warning.
	Milder  bool
	Subject Subject
	// Detail tells apart the faults of one rule at one place.
	Detail        string
	Message, Help string
	Related       []Subject
}
