package report

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Snippet is a line of text and a line of carets to print under it.
type Snippet struct{ Text, Carets string }

const (
	ellipsis = "…"
	// A name up to this many bytes is shown whole. A longer one keeps its start
	// and this much around each caret.
	wholeUpTo, aroundCaret = 100, 24
	maxWidth               = 160
)

// Underline shows text with carets under the marks, or under all of it if
// there are none.
func Underline(text string, marks []inventory.Range) Snippet {
	if len(marks) == 0 {
		shown := glyph.Visible(glyph.Shorten(text, wholeUpTo))
		return Snippet{shown, strings.Repeat("^", max(uniseg.StringWidth(shown), 1))}
	}
	var line, carets strings.Builder
	write := func(shown, under string) {
		line.WriteString(shown)
		carets.WriteString(strings.Repeat(under, uniseg.StringWidth(shown)))
	}
	lastEnd, cutting := 0, false
	for i, size := 0, 0; i < len(text); i += size {
		_, size = utf8.DecodeRuneInString(text[i:])
		for len(marks) > 0 && marks[0].End <= i {
			lastEnd = marks[0].End
			marks = marks[1:]
		}
		near := len(text) <= wholeUpTo || i < lastEnd+aroundCaret || len(marks) > 0 && marks[0].Start-i <= aroundCaret
		switch {
		case carets.Len() >= maxWidth:
			write(ellipsis, " ")
			size = len(text)
		case len(marks) > 0 && marks[0].Start <= i:
			write(glyph.Visible(text[i:i+size]), "^")
		case near:
			write(glyph.Visible(text[i:i+size]), " ")
		case !cutting:
			write(ellipsis, " ")
		}
		cutting = !near
	}
	if len(marks) > 0 && marks[0].Start >= len(text) {
		carets.WriteString("^") // Something is missing at the end.
	}
	return Snippet{line.String(), strings.TrimRight(carets.String(), " ")}
}

// snippets returns the line of the file that a finding is about. If the name
// is not spelled out there, it also returns the name itself.
func snippets(name inventory.Subject, d rules.Description) (inFile Snippet, inName *Snippet) {
	if isSourceCode(name.File) && name.Name != nil && d.At.File == nil {
		return Underline(name.Text, d.Marks), nil
	}
	shown := name.Span
	var marks []inventory.Span
	if d.At.File != nil {
		shown = d.At
	} else if locator := name.Locator(); len(d.Marks) > 0 {
		for _, mark := range d.Marks {
			span, exact := locator.Locate(mark)
			isOnLaterLine := len(marks) > 0 && strings.Contains(name.File.Text[marks[0].Start:max(span.End, marks[0].Start)], "\n")
			if !exact || isOnLaterLine && !name.File.Virtual {
				apart := Underline(name.Text, d.Marks)
				inName = &apart
				marks = nil
				break
			}
			marks = append(marks, span)
		}
	}
	return lineOf(shown, marks), inName
}

var sourceExtensions = strings.Fields(".java .kt .kts .scala .go .py .js .jsx .mjs .cjs .ts .tsx .mts .cts .cs")

// isSourceCode reports whether only the name may be shown, as code can be confidential and a CI log public.
func isSourceCode(file *inventory.File) bool {
	return slices.Contains(sourceExtensions, path.Ext(file.Path))
}

// lineOf shows the part of a span that is on the line of its first mark.
func lineOf(span inventory.Span, marks []inventory.Span) Snippet {
	text, start, end := span.File.Text, int(span.Start), int(span.End)
	anchorStart, anchorEnd := start, start
	if len(marks) > 0 {
		anchorStart, anchorEnd = int(marks[0].Start), int(marks[len(marks)-1].End)
	}
	start += strings.LastIndexByte(text[start:anchorStart], '\n') + 1
	if length := strings.IndexByte(text[anchorEnd:end], '\n'); length >= 0 {
		end = anchorEnd + length
	}
	var ranges []inventory.Range
	for _, mark := range marks {
		ranges = append(ranges, inventory.Range{Start: int(mark.Start) - start, End: int(mark.End) - start})
	}
	snippet := Underline(text[start:end], ranges)
	if isSourceCode(span.File) {
		return snippet
	}
	lead := leadIn(text[:start])
	return Snippet{lead + snippet.Text + tail(text[end:]), strings.Repeat(" ", uniseg.StringWidth(lead)) + snippet.Carets}
}

// A line can contain a password beside a topic, as in minified JSON or a
// spreadsheet. So of the text around a name, only its own key and punctuation
// are shown.
var (
	ownKey = lazy.Regexp(`^[ \t]*(- +)?\{?(["']?[\w.%>\[\]-]+["']? *[:=] *)?\[? *["']?$|` +
		`^[ \t]*["']?[\w.%>-]*(?i:topics?|destination)["']? *[:=][\w.\-, "'\[]*$`)
	lastKey     = lazy.Regexp(`"[\w.-]+" *: *\[?"?$|[ {][\w.-]+: \[?["']?$|["']?$`)
	punctuation = lazy.Regexp(`^["']?[\]},:; \t\\]*(\n|$)`)
)

const maxLead = 100

func leadIn(before string) string {
	cut := len(before) > maxLead
	before = before[max(len(before)-maxLead, 0):]
	if at := strings.LastIndexByte(before, '\n'); at >= 0 {
		before = before[at+1:]
		cut = false
	}
	if cut || !ownKey().MatchString(before) {
		return ellipsis + lastKey().FindString(before)
	}
	return strings.ReplaceAll(before, "\t", " ")
}

func tail(after string) string {
	after = after[:min(len(after), maxLead)]
	if rest := punctuation().FindString(after); rest != "" || after == "" {
		return strings.ReplaceAll(strings.TrimRight(rest, " \t\n"), "\t", " ")
	}
	if after[0] == '"' || after[0] == '\'' {
		return after[:1] + ellipsis
	}
	return ellipsis
}
