package inventory

// Kind says what a name names.
type Kind uint8

// The kinds of name.
const (
	Topic Kind = iota
	Group
	Pattern
)

func (k Kind) String() string { return [...]string{"topic", "group", "pattern"}[k] }

// Role says how a name came to be known. In a pair, the name with the later
// role is the one to change.
type Role uint8

// The roles.
const (
	Existing Role = iota // The cluster has it.
	Declared             // A file creates it.
	Used                 // A file reads or writes it.
	Derived              // A tool will make it.
)

func (r Role) String() string { return [...]string{"existing", "declared", "used", "derived"}[r] }

// Access says what a user of a topic does with it. The values are bits.
type Access uint8

// The kinds of access.
const (
	UnknownAccess Access = iota
	Read
	Write
	ReadWrite
)

// String returns "" for unknown access.
func (a Access) String() string { return [...]string{"", "read", "write", "read-write"}[a] }

// Evidence says how sure it is that some text is a Kafka name.
type Evidence uint8

// The kinds of evidence.
const (
	Certain Evidence = iota // A known format or client call says so.
	Likely                  // Only a key or an identifier says so.
)

// Flags are what a reader knows about a name and the text does not show.
type Flags uint8

// The flags.
const (
	// ApplicationID marks a group id that is a Streams application.id.
	ApplicationID Flags = 1 << iota
	// Trimmed marks a listed name that had ASCII space around it.
	Trimmed
	// Librdkafka marks a pattern in that client's dialect, and not in Java's.
	Librdkafka
	// Changed marks a name that an earlier state of the project did not have.
	Changed
	// Numbered marks a Streams topic whose name holds the topology's counter.
	Numbered
	// Patch marks a name whose resource only amends another that is elsewhere.
	Patch
	// TemplateInput marks a likely name in a template's values. It gives way to any name that is rendered from it.
	TemplateInput
)

// Name is one mention of a topic, group or pattern. It is small, as there can
// be millions: what few names have is behind Facts.
type Name struct {
	Value
	Kind     Kind
	Role     Role
	Flags    Flags
	Access   Access
	Evidence Evidence
	// Facts may be nil, and may be shared between names.
	Facts *Facts
}

// Facts is all else that is known of a name.
type Facts struct {
	Cluster Cluster
	// Remote makes Cluster win over the file's, as MirrorMaker's config speaks of other clusters than its own.
	Remote bool
	// EnvironmentOwner is what Cluster's environment belongs to, such as a Terraform root module.
	EnvironmentOwner string
	// Declaration is set when a resource creates the topic, and not a bare list.
	Declaration *Declaration
	// Cause is set on a derived name, and on a declared one that is a mirrored copy.
	Cause *Cause
	// Application is set when the name belongs to something other than its file's module.
	Application *Application
	// Ownership is set when the name must not be shared.
	Ownership *Ownership
	// UsedAt is where the name is used, if that is not where its text is written.
	UsedAt Span
	// AlsoUsedAt are the further uses of mentions that sorting has merged into this one.
	AlsoUsedAt []Span
}

// Uses returns the places that use the name's text, other than where it is written.
func (n *Name) Uses() []Span {
	if n.Facts == nil || n.Facts.UsedAt.File == nil {
		return nil
	}
	return append([]Span{n.Facts.UsedAt}, n.Facts.AlsoUsedAt...)
}

// UsedAt returns where the name is used, which may be where it is written.
func (n *Name) UsedAt() Span {
	if n.Facts == nil || n.Facts.UsedAt.File == nil {
		return n.Span
	}
	return n.Facts.UsedAt
}

// Declaration returns the resource that creates the topic, or nil.
func (n *Name) Declaration() *Declaration {
	if n.Facts == nil {
		return nil
	}
	return n.Facts.Declaration
}

// Cause returns how a derived name is made, or nil.
func (n *Name) Cause() *Cause {
	if n.Facts == nil {
		return nil
	}
	return n.Facts.Cause
}

// Is reports whether the name has a flag.
func (n *Name) Is(flag Flags) bool { return n.Flags&flag != 0 }

// Cluster returns the cluster that the name is on, if that is known.
func (n *Name) Cluster() Cluster {
	if n.Facts == nil || n.File.Cluster != (Cluster{}) && !n.Facts.Remote && (n.Role != Derived || n.Facts.Cluster == Cluster{}) {
		return n.File.Cluster
	}
	return n.Facts.Cluster
}

// MayShareCluster reports whether two names may be on one cluster.
func (n *Name) MayShareCluster(other *Name) bool {
	return !n.isAlternativeTo(other) && !n.Cluster().IsKnownToDiffer(other.Cluster())
}

// isAlternativeTo reports whether the names are never deployed together, even on one configured
// cluster. Two modules may each have their own name for the same environment.
func (n *Name) isAlternativeTo(other *Name) bool {
	return n.Environment().Excludes(other.Environment()) && n.Facts.EnvironmentOwner == other.Facts.EnvironmentOwner
}
