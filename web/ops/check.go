package ops

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/read/list"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

type checkRequest struct {
	Input checkInput `json:"input"`
	// Filter is a severity, "unchecked", "existing" or "fine", or empty for all.
	Filter string `json:"filter"`
	Page   int    `json:"page"`
	// JSON asks for the start of the JSON report in place of rows.
	JSON   bool       `json:"json"`
	Window editorPart `json:"window"`
}

// checkAnswer is of bounded size, however large the input.
type checkAnswer struct {
	Tone     string   `json:"tone"`
	Headline string   `json:"headline"`
	Details  []string `json:"details"`
	Notices  []string `json:"notices"`
	// Counts has how much each filter would show. Filter is the one that was
	// applied: one that would show nothing is dropped.
	Counts map[string]int `json:"counts"`
	Filter string         `json:"filter"`
	// Rows are a page of Total, which starts at the index First.
	Rows  []row  `json:"rows"`
	Page  int    `json:"page"`
	First int    `json:"first"`
	Total int    `json:"total"`
	Marks []mark `json:"marks"`
	// General are the findings about all the names, and not any one.
	General []finding `json:"general"`
	// HasColumns asks the page to show the field in which a table's column is chosen.
	HasColumns bool `json:"hasColumns"`

	JSON    string `json:"json"`
	JSONCut bool   `json:"jsonCut"`
}

const rowsPerPage = 50

func check(request checkRequest) (checkAnswer, error) {
	result, err := request.Input.check()
	if err != nil {
		return checkAnswer{}, err
	}
	entries := entriesOf(result)
	answer := summarise(request.Input, result, entries)
	answer.Marks = request.Window.marks(request.Input, result)
	if request.JSON {
		answer.JSON, answer.JSONCut = startOfJSON(result)
		return answer, nil
	}
	if answer.Counts[request.Filter] > 0 {
		answer.Filter = request.Filter
		entries = slices.DeleteFunc(entries, func(e entry) bool { return !e.passes(request.Filter) })
	}
	for _, found := range result.Findings {
		if found.Rule.OnePerRun && (answer.Filter == "" || answer.Filter == found.Severity.String()) {
			answer.General = append(answer.General, findingOf(found))
		}
	}
	answer.Total = len(entries)
	answer.Page = max(min(request.Page, (len(entries)-1)/rowsPerPage), 0)
	answer.First = answer.Page * rowsPerPage
	answer.Rows, err = rowsOf(request.Input, result, entries[answer.First:min(answer.First+rowsPerPage, len(entries))])
	return answer, err
}

func summarise(input checkInput, result *engine.Result, entries []entry) checkAnswer {
	s := result.Summary
	answer := checkAnswer{
		Rows: []row{}, General: []finding{}, Notices: each(result.Notices, noticeOf),
		Counts: map[string]int{"error": s.Errors, "warning": s.Warnings, "note": s.Notes, "unchecked": s.Unchecked},
	}
	for _, e := range entries {
		if e.passes("fine") {
			answer.Counts["fine"]++
		} else if e.exists {
			answer.Counts["existing"]++
		}
	}
	switch {
	case s.Errors > 0:
		answer.Tone = "error"
	case s.Warnings > 0:
		answer.Tone = "warning"
	case s.Unchecked > 0 || s.Names+s.Derived == 0:
		answer.Tone = "unchecked"
	default:
		answer.Tone = "fine"
	}
	if s.Compared && s.Files > 0 {
		s.Files-- // The existing topics are a setting of the page.
	}
	answer.Headline = report.Headline(s)
	answer.Details = append([]string{}, report.Details(s, "Not compared with a cluster: add its topics under Existing topics.")...)
	if count := answer.Counts["existing"]; count > 0 {
		answer.Details = append(answer.Details,
			prose.Count(count, "name")+prose.ForCount(count, " already exists", " already exist")+" there.")
	}
	answer.offerColumn(input, result)
	answer.Details = append(answer.Details, input.Settings.clusterRemarks(result.Options.Config)...)
	if uncovered := input.uncovered(result); uncovered != "" {
		answer.Notices = append(answer.Notices, "No convention in the config applies to "+uncovered+
			", because each convention is limited to certain paths. Under Config, enter the folder that the input would be in.")
	}
	return answer
}

// offerColumn looks for tables among the inputs that are read as lists.
func (a *checkAnswer) offerColumn(input checkInput, result *engine.Result) {
	for _, file := range result.Inventory.Files {
		extension := strings.ToLower(path.Ext(file.Path))
		if input.textAt(file.Path) < 0 || !slices.Contains([]string{"", ".txt", ".csv", ".tsv"}, extension) {
			continue
		}
		isTable, isFound := list.HasColumns(file, strings.TrimSpace(input.Column))
		a.HasColumns = a.HasColumns || isTable
		if isTable && !isFound && extension != ".csv" && extension != ".tsv" {
			a.Notices = append(a.Notices, noticeOf(file.Path+" looks like a table, but each row is read as one name. "+
				"In the Column field, enter the heading or the number of the column that has the names."))
		}
	}
}

// uncovered names a text that no convention of the config applies to, if there is one.
func (in checkInput) uncovered(result *engine.Result) string {
	settings := result.Options.Config
	for _, text := range in.Texts {
		if len(settings.Conventions) > 0 && !text.isBlank() && settings.ConventionsFor(text.path()) == nil {
			return cmp.Or(glyph.Visible(text.Path), "this input")
		}
	}
	return ""
}
