package report

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/change"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

const (
	shownChanges = 20
	// changesShare is the table's share of a comment, in bytes.
	changesShare = 6_000
)

const noUsers, deleted, recreated = "none found", "its records are deleted", "it is created again, without its records"

// ownPhrases contain no text of the user's.
var ownPhrases = []string{noUsers, deleted, recreated}

type changeJSON struct {
	Topic       string             `json:"topic"`
	Change      string             `json:"change"`
	Users       []string           `json:"users"`
	From        string             `json:"from,omitempty"`
	Where       []string           `json:"where,omitempty"`
	Owner       string             `json:"owner,omitempty"`
	Detail      string             `json:"detail,omitempty"`
	Differences []differenceJSON   `json:"differences,omitempty"`
	Location    inventory.Location `json:"location"`
}

type differenceJSON struct {
	Key  string `json:"key"`
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
}

func changeOf(entry **change.Change) changeJSON {
	c := *entry
	result := changeJSON{Topic: c.Topic(), Change: c.Kind.String(), Users: c.Users(), Where: c.Where, Owner: c.Team(), Detail: detailOf(c)}
	if c.New == nil {
		result.Location = c.Old.Location()
	} else {
		result.Location = c.New.Location()
	}
	if c.Kind == change.Renamed {
		result.From = c.Old.Text
	}
	for _, d := range c.Differences {
		result.Differences = append(result.Differences, differenceJSON{d.Key, d.From.Text, d.To.Text})
	}
	return result
}

func detailOf(c *change.Change) string {
	switch {
	case c.LastWrite:
		return c.Writer() + " no longer writes it"
	case c.Kind == change.Renamed && c.LosesRecords():
		return "was " + c.Old.Text + ", whose records are deleted"
	case c.Kind == change.Renamed:
		return "was " + c.Old.Text
	case c.Recreated:
		return recreated
	case c.Kind == change.Removed && c.LosesRecords():
		return deleted
	}
	return c.DescribeDifferences()
}

// changeTable returns a heading and rows. It leaves out the columns that are empty in every row.
func changeTable(changes []*change.Change) [][]string {
	rows := [][]string{{"Change", "Topic", "Where", "Owner", "Used by", "Details"}}
	for _, c := range changes {
		users := strings.Join(prose.Few(c.Users(), shownPerRule), ", ")
		switch {
		case users == "":
			users = noUsers
		case c.Kind == change.Renamed:
			users += " (the old name)"
		}
		rows = append(rows, []string{c.Kind.String(), c.Topic(), strings.Join(prose.Few(c.Where, 3), ", "), c.Team(), users, detailOf(c)})
	}
	for column := len(rows[0]) - 1; column >= 0; column-- {
		if !slices.ContainsFunc(rows[1:], func(row []string) bool { return row[column] != "" }) {
			for i := range rows {
				rows[i] = slices.Delete(rows[i], column, column+1)
			}
		}
	}
	return rows
}

func (p *Printer) firstChanges(changes []*change.Change) []*change.Change {
	if p.All {
		return changes
	}
	return changes[:min(len(changes), shownChanges)]
}

func (p *Printer) changes(changes []*change.Change) {
	if len(changes) == 0 {
		return
	}
	rows := changeTable(p.firstChanges(changes))
	for i, title := range rows[0] {
		rows[0][i] = strings.ToUpper(title)
	}
	p.Table(rows[0], slices.Values(rows[1:]))
	if rest := len(changes) - len(rows[1:]); rest > 0 {
		p.Line("%s more not shown; --all shows them", prose.Number(rest))
	}
	p.Line("")
}

// markdownChanges puts users' text in code spans, where a forge sees no mention or link.
func (p *Printer) markdownChanges(changes []*change.Change) {
	if len(changes) == 0 {
		return
	}
	rows := changeTable(p.firstChanges(changes))
	p.Printf("| %s |\n%s|\n", strings.Join(rows[0], " | "), strings.Repeat("|---", len(rows[0])))
	room, shown := changesShare, 0
	for _, row := range rows[1:] {
		line := "| " + row[0]
		for _, cell := range row[1:] {
			if !slices.Contains(ownPhrases, cell) {
				cell = codeCell(glyph.Shorten(cell, longestCommentLine))
			}
			line += " | " + cell
		}
		room -= len(line)
		if room < 0 {
			break
		}
		p.Printf("%s |\n", line)
		shown++
	}
	if shown < len(changes) {
		p.Printf("\n%s more not shown. `topicvet check --all` lists them.\n", prose.Number(len(changes)-shown))
	}
	p.Printf("\n")
}
