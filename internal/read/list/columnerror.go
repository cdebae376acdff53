package list

// ColumnError says that the user must choose which column of a table has the names.
type ColumnError struct{ Problem string }

func (e *ColumnError) Error() string { return e.Problem + ": choose one with --column" }
