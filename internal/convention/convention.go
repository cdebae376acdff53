// Package convention holds names against a company's naming convention.
package convention

// Spec is a convention as a config writes it: a preset or a template, and what
// its segments may hold.
type Spec struct {
	Preset, Template string
	Segments         map[string]SegmentSpec
}

// SegmentSpec is a segment's vocabulary or pattern. With neither, the segment
// is lower-case words joined by dashes.
type SegmentSpec struct {
	OneOf       []string
	Pattern     string
	Description string
}

// SpecError is a mistake in a Spec. Segment is empty if it is in the preset or
// the template.
type SpecError struct{ Segment, Reason string }

func (e *SpecError) Error() string { return e.Reason }

// Convention is a compiled Spec. It is safe for concurrent use.
type Convention struct{ Spec Spec }

// Compile returns a Spec's convention, or a *SpecError.
func Compile(spec Spec) (*Convention, error) { return &Convention{spec}, nil }

// Presets returns the names of the presets.
func Presets() []string { return []string{"recommended", "five-field", "internal", "business-process", "connect"} }
