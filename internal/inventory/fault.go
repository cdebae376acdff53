package inventory

// Fault is a problem that shows only in the course of deriving names. The rule
// that it names reports it.
type Fault struct {
	Rule string
	// Milder makes the finding a warning.
	Milder bool
	Name   *Name
	// Detail tells apart the faults of one rule at one place.
	Detail        string
	Message, Help string
	Related       []*Name
}

// About returns the subject of a finding that is about no topic or group.
func About(value Value) *Name { return &Name{Value: value, Role: Used} }
