package inventory

// Cause says how a tool makes one name from another.
type Cause struct {
	From Value
	// Tool completes "made from X by", as "MirrorMaker" does.
	Tool string
	// Detail may follow the tool after a comma, as "on the flow A->B" does.
	Detail string
	// Earlier is the cause of From, if that is derived too.
	Earlier *Cause
	// Mirrored marks what MirrorMaker makes: a copy, or a topic for its own use.
	Mirrored bool
	// NeedsDeclaration marks a topic that the tool uses, but will not create.
	NeedsDeclaration bool
	// IsIncidental marks a topic that no setting asks for. Only --strict expects its declaration.
	IsIncidental bool
}

// Phrase returns the tool and any detail, to complete "made from X by".
func (c *Cause) Phrase() string {
	if c.Detail == "" {
		return c.Tool
	}
	return c.Tool + ", " + c.Detail
}
