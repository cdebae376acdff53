package read

// InputError says that an input could not be read.
type InputError struct {
	Path  string
	Cause error
}

func (e *InputError) Error() string { return "cannot read " + e.Path + ": " + e.Cause.Error() }

func (e *InputError) Unwrap() error { return e.Cause }
