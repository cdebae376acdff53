package inventory

import "strings"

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
	// Produced marks a used topic that the file is known to write, and not to read.
	Produced
)

// Cluster identifies a cluster within one way of naming clusters. The zero
// Cluster is unknown.
type Cluster struct{ Scheme, ID string }

// The schemes that more than one package knows.
const (
	// ConfigScheme has the clusters that the user names in the config.
	ConfigScheme = "config"
	// MirrorScheme has those that MirrorMaker knows by an alias.
	MirrorScheme = "mirror"
)

// Differs reports whether the two are known to be different clusters. The id
// "a@b" stands for the cluster a in one of its environments, and may be a.
func (c Cluster) Differs(other Cluster) bool {
	return c.Scheme == other.Scheme && c.ID != other.ID && !c.within(other) && !other.within(c)
}

func (c Cluster) within(other Cluster) bool {
	rest, ok := strings.CutPrefix(c.ID, other.ID)
	return ok && strings.HasPrefix(rest, "@")
}

// Name is one mention of a topic, group or pattern. It is small, as there can
// be millions: what few names have is behind Facts.
type Name struct {
	Value
	Kind  Kind
	Role  Role
	Flags Flags
	// Facts may be nil, and may be shared between names.
	Facts *Facts
}

// Facts is all else that is known of a name.
type Facts struct {
	Cluster Cluster
	// Remote makes Cluster win over the file's, as MirrorMaker's config speaks of other clusters than its own.
	Remote bool
	// Declaration is set when a resource creates the topic, and not a bare list.
	Declaration *Declaration
	// Cause is set on a derived name, and on a declared one that is a mirrored copy.
	Cause *Cause
}

// Cause says how a tool makes one name from another.
type Cause struct {
	From Value
	// How completes "made from X by", with the tool and, after a comma, any
	// detail: "MirrorMaker, on the flow A->B".
	How string
	// Earlier is the cause of From, if that is derived too.
	Earlier *Cause
	// Mirrored marks what MirrorMaker makes: a copy, or a topic for its own use.
	Mirrored bool
}

// Maker returns the tool alone.
func (c *Cause) Maker() string {
	maker, _, _ := strings.Cut(c.How, ",")
	return maker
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

// Meets reports whether two names may be on one cluster.
func (n *Name) Meets(other *Name) bool { return !n.Cluster().Differs(other.Cluster()) }
