package inventory

// SkipFile records a whole file or folder that was not read. It is listed as unchecked under its path, it fails a
// strict run, and neither the baseline nor --since hides it. Files with equal reasons are shown as one group, so a
// reason should not name its file.
func (inv *Inventory) SkipFile(path, reason string) { inv.skipFile(path, reason, false) }

// SkipDeclaringFile is SkipFile for a file or folder that might declare topics. It also stops a plan.
func (inv *Inventory) SkipDeclaringFile(path, reason string) { inv.skipFile(path, reason, true) }

func (inv *Inventory) skipFile(path, reason string, declares bool) {
	file := &File{Path: path, Unread: true}
	inv.Files = append(inv.Files, file)
	inv.Unchecked = append(inv.Unchecked, Unchecked{Value: Value{path, file.Span(0, 0)}, Reason: reason, Declares: declares})
}

// IsFile reports whether the entry is a whole file or folder, and not a value in one.
func (u *Unchecked) IsFile() bool { return u.File.Unread }

// CountUnchecked counts the unchecked values, and the whole files and folders.
func (inv *Inventory) CountUnchecked() (values, files int) {
	for i := range inv.Unchecked {
		if inv.Unchecked[i].IsFile() {
			files++
		}
	}
	return len(inv.Unchecked) - files, files
}
