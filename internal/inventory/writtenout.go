package inventory

// IsWrittenOut reports whether the value's place contains its whole text, perhaps
// with escapes. If not, the place contains only something that the text is made from.
func (v Value) IsWrittenOut() bool {
	return v.Raw() == v.Text || alignEscaped(v.Raw(), v.Text) != nil
}
