package tree

import (
	"sort"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// PartLocator returns a function that finds a range of a scalar's text in its file. It is exact for a literal block too.
func PartLocator(scalar inventory.Value) func(inventory.Range) inventory.Span {
	lines := blockLines(scalar)
	if lines == nil {
		locator := scalar.Locator()
		return func(part inventory.Range) inventory.Span {
			span, _ := locator.Locate(part)
			return span
		}
	}
	inFile := func(offset int) int {
		i := sort.Search(len(lines)-1, func(i int) bool { return lines[i].inText >= offset })
		return min(max(lines[i].inFile-(lines[i].inText-offset), int(scalar.Start)), int(scalar.End))
	}
	return func(part inventory.Range) inventory.Span {
		start := inFile(part.Start)
		return scalar.File.Span(start, max(start, inFile(part.End)))
	}
}

// lineEnd is where one line of a block ends.
type lineEnd struct{ inText, inFile int }

// blockLines returns nil unless each line of the text is the end of a line in the file.
func blockLines(scalar inventory.Value) (lines []lineEnd) {
	if !scalar.IsSet() || !strings.Contains(scalar.Text, "\n") {
		return nil
	}
	text := strings.TrimSpace(scalar.Text)
	raw := strings.TrimSpace(scalar.Raw())
	textLines, rawLines := strings.Split(text, "\n"), strings.Split(raw, "\n")
	if len(textLines) != len(rawLines) {
		return nil
	}
	next := lineEnd{strings.Index(scalar.Text, text), int(scalar.Start) + strings.Index(scalar.Raw(), raw)}
	for i, line := range textLines {
		if !strings.HasSuffix(rawLines[i], line) {
			return nil
		}
		end := lineEnd{next.inText + len(line), next.inFile + len(rawLines[i])}
		lines = append(lines, end)
		next = lineEnd{end.inText + 1, end.inFile + 1}
	}
	return lines
}
