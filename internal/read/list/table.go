package list

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/topic"
)

// A table is a spreadsheet saved as text, and where in it the names are.
type table struct {
	delimiter rune
	column    int
	// skip counts the title and heading rows.
	skip    int
	heading []string
}

const headRows = 30

func (t *table) reader(text string) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = t.delimiter, -1, true
	// Space before an opening quote is common, but a tab is never just space.
	reader.TrimLeadingSpace = t.delimiter != '\t' && strings.Contains(text, string(t.delimiter)+` "`)
	return reader
}

// findTable looks for the heading of a column of topics. It returns nil for a
// plain list. A file that is declared a spreadsheet needs no heading if it has
// one column.
// A first cell "topic" or "name" in a single column is taken for a heading, and a notice says so.
func findTable(file *inventory.File, column string, isSpreadsheet bool) (*table, error) {
	head := file.Text[:min(len(file.Text), 64<<10)]
	var best *candidate
	columns := 0
	widest := &table{delimiter: ','}
	for _, delimiter := range ",;\t|" {
		t := table{delimiter: delimiter}
		rows := t.firstRows(head)
		for i, row := range rows {
			columns = max(columns, len(row))
			if filled(row) > max(filled(widest.heading), 1) {
				widest = &table{delimiter: delimiter, heading: row}
			}
			t.skip, t.heading = i+1, row
			c := judgeHeading(t, rows[i+1:], column, isSpreadsheet)
			if c != nil && !c.isAmongNames(rows[:i]) && c.beats(best) {
				best = c
			}
		}
	}
	number, err := strconv.Atoi(column)
	switch byNumber := err == nil && number > 0; {
	case byNumber && widest.heading != nil && number > columns:
		return nil, fmt.Errorf("it has no column %d", number)
	case byNumber && best != nil:
		best.column = number - 1
		return &best.table, nil
	case byNumber && (isSpreadsheet || widest.heading != nil):
		return &table{delimiter: widest.delimiter, column: number - 1}, nil
	case best != nil && len(best.rivals) > 1:
		return nil, &ColumnError{"the columns " + prose.And(best.rivals) + " could each contain the topic names"}
	case best != nil && (best.width > 1 || widest.heading == nil):
		return &best.table, nil
	case !isSpreadsheet:
		return nil, nil
	case column != "":
		return nil, fmt.Errorf("no column is headed %s", glyph.Quote(column))
	case widest.heading != nil:
		return nil, &ColumnError{`it has several columns and none is headed "topic" or "name"`}
	}
	return &table{delimiter: paddingDelimiter(head)}, nil
}

// paddingDelimiter finds what pads the rows of a single column, as in "orders;;".
func paddingDelimiter(head string) rune {
	if at := strings.IndexAny(head, ",;\t"); at >= 0 {
		return rune(head[at])
	}
	return ','
}

func (t *table) firstRows(head string) [][]string {
	var rows [][]string
	for reader := t.reader(head); len(rows) < headRows; {
		row, err := reader.Read()
		if err != nil {
			break
		}
		rows = append(rows, row)
	}
	return rows
}

func filled(row []string) int {
	count := 0
	for _, cell := range row {
		if !isBlank(cell) {
			count++
		}
	}
	return count
}

// A candidate is a row that may be the heading.
type candidate struct {
	table
	score, width int
	rivals       []string // The headings that score best in the row.
}

// A title such as "Topics" has one cell, so the wider row wins first.
func (c *candidate) beats(other *candidate) bool {
	if other == nil || (c.width > 1) != (other.width > 1) {
		return other == nil || c.width > 1
	}
	if other.isTitle() {
		return c.score >= scoreName && !c.isTitle()
	}
	return c.score > other.score && other.score < scoreName
}

// isTitle knows a row such as "Topics,12", as no column is headed by a number.
func (c *candidate) isTitle() bool { return slices.ContainsFunc(c.heading, isNumber) }

// isAmongNames knows a topic called "topics" in a single column from a heading.
func (c *candidate) isAmongNames(above [][]string) bool {
	return c.width == 1 && c.score != scoreChosen && slices.ContainsFunc(above, func(row []string) bool {
		return c.column < len(row) && isLegal(row[c.column])
	})
}

func isLegal(cell string) bool { return topic.Validate(strings.Trim(cell, layout)) == nil }

func judgeHeading(t table, below [][]string, column string, isSpreadsheet bool) *candidate {
	c := &candidate{table: t, width: filled(t.heading)}
	if strings.HasPrefix(t.heading[0], "# ") && !isSpreadsheet {
		return nil
	}
	for i, cell := range t.heading {
		switch score := headingScore(cell, column); {
		case score > c.score:
			c.score, c.column, c.rivals = score, i, []string{glyph.Quote(cell)}
		case score == c.score:
			c.rivals = append(c.rivals, glyph.Quote(cell))
		}
	}
	if c.score == scoreName { // "Name" may be anything's, if another heading speaks of topics.
		for _, cell := range t.heading {
			if mayHeadTopics(cell) {
				c.rivals = append(c.rivals, glyph.Quote(cell))
			}
		}
	}
	continues := slices.ContainsFunc(below, func(row []string) bool { return len(row) > 1 })
	switch {
	case c.score == 0, c.score == scoreMentions && c.width == 1:
		return nil
	case c.score == scoreMentions && slices.ContainsFunc(t.heading, isNumber):
		return nil // "dead-letter-topic,3" is a row of data.
	case !isSpreadsheet && (c.width == 1 || !continues && len(below) > 0 || c.score == scoreMentions):
		return nil
	}
	return c
}

var (
	topicWord = lazy.Regexp(`(?i)topic`)
	// topicProperty follows "topic" in the heading of something other than its name.
	topicProperty = lazy.Regexp(`(?i)topics?[ _-]*(id|owner|type|desc|purpose|config|setting|count|size|partition|retention|status)`)
)

func mayHeadTopics(cell string) bool {
	return topicWord().MatchString(cell) && !topicProperty().MatchString(cell)
}

func isNumber(cell string) bool {
	_, err := strconv.Atoi(strings.TrimSpace(cell))
	return err == nil
}

// How surely a heading stands above the names.
const (
	scoreMentions = iota + 1 // "Source topic"
	scoreName                // "Name"
	scoreTopic               // "Topic name"
	scoreChosen              // --column
)

func headingScore(cell, column string) int {
	words := strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return !unicode.IsLetter(r) })
	if _, err := strconv.Atoi(column); column != "" && err != nil {
		if strings.EqualFold(strings.TrimSpace(cell), column) {
			return scoreChosen
		}
		return 0
	}
	switch joined := strings.TrimSuffix(strings.TrimPrefix(strings.Join(words, ""), "kafka"), "s"); {
	case strings.ContainsAny(cell, "0123456789"):
		return 0
	case joined == "topic", joined == "topicname", joined == "nameoftopic":
		return scoreTopic
	case joined == "name":
		return scoreName
	case len(words) <= 4 && (strings.HasSuffix(joined, "topic") || strings.Contains(joined, "topicname")):
		return scoreMentions
	}
	return 0
}

func (t *table) read(file *inventory.File, into *inventory.Inventory) error {
	reserve(into, strings.Count(file.Text, "\n")+1)
	reader := t.reader(file.Text)
	reader.ReuseRecord = true
	line, lineStart := 1, 0
	offsetOf := func(column int) int {
		cellLine, cellColumn := reader.FieldPos(column)
		for ; line < cellLine; line++ {
			lineStart += strings.IndexByte(file.Text[lineStart:], '\n') + 1
		}
		return lineStart + cellColumn - 1
	}
	for count := 0; ; count++ {
		row, err := reader.Read()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return fmt.Errorf("it is not valid CSV: %w", err)
		}
		var name inventory.Value
		for i, text := range row {
			// A quote left open in any column swallows the rows below it.
			if i != t.column && !strings.Contains(text, "\n") {
				continue
			}
			cell, err := placeCell(file, offsetOf(i), text)
			if err != nil {
				return err
			}
			if i == t.column {
				name = cell
			}
		}
		if !name.IsSet() || t.isFiller(row) {
			continue
		}
		if count < t.skip {
			t.passOver(name, row, count == t.skip-1, into)
		} else if len(row) > 1 && slices.Contains(totalLabels, strings.Trim(name.Text, ": ")) {
			into.Skip(name, "it looks like a row of totals")
		} else if err := add(declared(name), into); err != nil {
			return err
		}
	}
}

// passOver says so if a cell in or above the heading could as well be a name.
func (t *table) passOver(cell inventory.Value, row []string, isHeading bool, into *inventory.Inventory) {
	what := "a title"
	if isHeading {
		what = "a heading"
	}
	if isLegal(cell.Text) || !isHeading && (filled(row) > 1 || filled(t.heading) == 1) {
		into.Notices = append(into.Notices, fmt.Sprintf("%s at %s is taken for %s. If it is a topic, write a heading above it.",
			glyph.Quote(cell.Text), cell.Where(), what))
	}
}

var totalLabels = []string{"Total", "TOTAL", "Totals", "Subtotal", "Grand total", "Grand Total", "Sum"}

// isFiller knows the rows that hold no name: empty ones, comments, the heading of
// several columns, the rule under a heading, and a code fence.
func (t *table) isFiller(row []string) bool {
	cell := strings.Trim(row[t.column], layout)
	isRule := len(cell) >= 3 && strings.Trim(cell, "-:+") == ""
	isComment := strings.HasPrefix(row[0], "# ") || strings.HasPrefix(cell, "#") && t.column == 0
	return cell == "" || isRule || isComment || isFence(row[0]) || filled(row) > 1 && slices.Equal(row, t.heading)
}

// placeCell finds the text of the cell that starts at an offset.
func placeCell(file *inventory.File, start int, text string) (inventory.Value, error) {
	if !strings.HasPrefix(file.Text[start:], `"`) {
		return file.Value(start, start+len(text)), nil
	}
	end := start + 1 + len(text) + strings.Count(text, `"`)
	if strings.Contains(text, "\n") && (end >= len(file.Text) || file.Text[end] != '"') {
		line, _ := file.Position(start)
		return inventory.Value{}, fmt.Errorf("the quote that opens on line %d is never closed", line)
	}
	return file.Value(start+1, min(end, len(file.Text))).WithText(text), nil
}
