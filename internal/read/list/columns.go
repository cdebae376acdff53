package list

import (
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// HasColumns reports whether text is a table with several columns, and whether Read finds its column of names.
// If Read does not, it takes each row as one name.
func HasColumns(file *inventory.File, column string) (isTable, isFound bool) {
	if LooksLikeJSON(file.Text) || IsListing(file) {
		return false, false
	}
	found, err := findTable(file, column, false)
	if found != nil || err != nil {
		return true, err == nil
	}
	for _, delimiter := range ",;\t|" {
		rows := (&table{delimiter: delimiter}).firstRows(file.Text[:min(len(file.Text), 64<<10)])
		isRagged := slices.ContainsFunc(rows, func(row []string) bool { return len(row) != len(rows[0]) })
		if len(rows) > 1 && filled(rows[0]) > 1 && !isRagged {
			return true, false
		}
	}
	return false, false
}
