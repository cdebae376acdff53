// Package list reads names that are simply listed: one a line, in a JSON
// array, in a spreadsheet, or in the output of a Kafka command-line tool.
package list

import (
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// maxNames is the most names that one list may hold.
const maxNames = 10_000_000

var errTooMany = fmt.Errorf("it contains more than the limit of %s names", prose.Number(maxNames))

// Read takes file as a list, of whichever form its content shows. column, if
// not empty, is the heading or number of a spreadsheet's column of names.
func Read(file *inventory.File, column string, into *inventory.Inventory) error {
	return readWith(file, column, into, readLines)
}

type plainReader func(*inventory.File, *inventory.Inventory) error

// readWith is Read with a choice of how to take text that has no other form.
func readWith(file *inventory.File, column string, into *inventory.Inventory, plain plainReader) error {
	extension := strings.ToLower(path.Ext(file.Path))
	isSpreadsheet := extension == ".csv" || extension == ".tsv"
	if LooksLikeJSON(file.Text) {
		return readJSON(file, into)
	}
	if hasPreamble(file.Text) {
		return errPreamble
	}
	if listing := listingOf(file); listing != nil {
		return listing.read(file, into)
	}
	if column == "" && isCommaList(file.Text) {
		return readCommaList(file, isSpreadsheet, into)
	}
	table, err := findTable(file, column, isSpreadsheet)
	switch {
	case err != nil:
		return err
	case table != nil:
		return table.read(file, into)
	}
	return plain(file, into)
}

// Verbatim returns names as the lines of a virtual file, never trimmed and
// never taken for comments or placeholders.
func Verbatim(label string, names []string) *inventory.Inventory {
	file := &inventory.File{Path: label, Text: strings.Join(names, "\n"), Virtual: true}
	inv := &inventory.Inventory{Files: []*inventory.File{file}, Names: make([]inventory.Name, 0, len(names))}
	start := 0
	for _, name := range names {
		inv.Add(declared(file.Value(start, start+len(name))))
		start += len(name) + 1
	}
	return inv
}

func declared(value inventory.Value) inventory.Name {
	return inventory.Name{Value: value, Role: inventory.Declared}
}

func isFull(inv *inventory.Inventory) bool { return len(inv.Names)+len(inv.Unchecked) >= maxNames }

// add records a listed name without the ASCII space around it.
func add(name inventory.Name, into *inventory.Inventory) error {
	if isFull(into) {
		return errTooMany
	}
	if text := name.Text; text != "" && (isLayout(text[0]) || isLayout(text[len(text)-1])) {
		end := len(strings.TrimRight(text, layout))
		name.Value = name.Slice(end-len(strings.TrimLeft(text[:end], layout)), end)
		name.Flags |= inventory.Trimmed
	}
	into.AddWritten(name)
	return nil
}

const layout = " \t"

func isLayout(c byte) bool { return c == ' ' || c == '\t' }

func isBlank(text string) bool {
	return text == "" || isLayout(text[0]) && strings.TrimLeft(text, layout) == ""
}

// isFence knows the lines that Markdown puts around a pasted block.
func isFence(text string) bool {
	language, found := strings.CutPrefix(text, "```")
	return found && !strings.Contains(strings.TrimLeft(language, "`"), "`")
}

func lines(file *inventory.File) iter.Seq[inventory.Value] {
	return func(yield func(inventory.Value) bool) {
		for start := 0; start < len(file.Text); {
			length := strings.IndexByte(file.Text[start:], '\n')
			if length < 0 {
				length = len(file.Text) - start
			}
			if !yield(file.Value(start, start+length)) {
				return
			}
			start += length + 1
		}
	}
}

// reserve makes room at once, as growing a slice of millions doubles the peak memory.
func reserve(into *inventory.Inventory, count int) {
	into.Names = slices.Grow(into.Names, min(count, maxNames))
}
