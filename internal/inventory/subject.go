package inventory

// Subject is what a finding is about: a name, or other text such as a setting,
// a comment or a file's path.
type Subject struct {
	*Value
	// Name is nil if the text is no topic, group or pattern.
	Name *Name
}

// Subject returns the name as the subject of a finding.
func (n *Name) Subject() Subject { return Subject{&n.Value, n} }

// TextSubject returns text that is no name as the subject of a finding.
func TextSubject(value Value) Subject { return Subject{Value: &value} }

// Subjects returns names as subjects.
func Subjects(names ...*Name) []Subject {
	subjects := make([]Subject, len(names))
	for i, n := range names {
		subjects[i] = n.Subject()
	}
	return subjects
}

// Cluster returns the cluster that the subject is on, if that is known.
func (s Subject) Cluster() Cluster {
	if s.Name == nil {
		return s.File.Cluster
	}
	return s.Name.Cluster()
}

// Cause returns how a tool makes the subject, or nil.
func (s Subject) Cause() *Cause {
	if s.Name == nil {
		return nil
	}
	return s.Name.Cause()
}

// Is reports whether the subject is a name that has a flag.
func (s Subject) Is(flag Flags) bool { return s.Name != nil && s.Name.Is(flag) }

// HasRole reports whether the subject is a name that has a role.
func (s Subject) HasRole(role Role) bool { return s.Name != nil && s.Name.Role == role }
