package inventory

// Ownership marks a name that works only if it has one owner.
type Ownership struct {
	Purpose Purpose
	// Owner is equal for the mentions that may share the name. If it is empty, the name's application is the owner.
	Owner string
	// Servers identifies the Kafka cluster by its address. It is empty if that is not known.
	Servers string
}

// Purpose says what an owner needs a name for.
type Purpose uint8

// The purposes.
const (
	WorkerGroup   Purpose = iota // The group that makes Connect's workers one cluster.
	WorkerStorage                // A topic for a Connect cluster's configs, offsets or status.
	SchemaHistory                // Debezium's record of a database's schema.
	StreamsID                    // An application.id. Readers set the flag ApplicationID instead.
	DeadLetters                  // A dead-letter topic that has its default name.
)

// Ownership returns what the name is private for, or nil.
func (n *Name) Ownership() *Ownership {
	switch {
	case n.Facts != nil && n.Facts.Ownership != nil:
		return n.Facts.Ownership
	case n.Is(ApplicationID):
		return &Ownership{Purpose: StreamsID}
	}
	return nil
}

// IsUse reports whether an application uses the name. It may be one that a tool derives for that application.
func (n *Name) IsUse() bool {
	return n.Role == Used || n.Role == Derived && n.Access != UnknownAccess
}
