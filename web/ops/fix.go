package ops

import (
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/rules"
)

// fix is a suggestion for a name that is written out in one of the texts. Start
// and End are the name's bytes.
type fix struct {
	Path       string `json:"path"`
	Start      int32  `json:"start"`
	End        int32  `json:"end"`
	Suggestion string `json:"suggestion"`
}

// fixFor returns nil for a name that is derived, routed or built from parts, as
// its place holds only something that it is made from.
func (in checkInput) fixFor(name inventory.Subject, d rules.Description) *fix {
	if d.Suggestion == "" || d.At.File != nil || name.HasRole(inventory.Derived) || name.HasRole(inventory.Existing) ||
		name.Cause() != nil || in.textAt(name.File.Path) < 0 || !spells(name.Raw(), name.Text) {
		return nil
	}
	return &fix{name.File.Path, name.Start, name.End, d.Suggestion}
}

// spells reports whether raw is text itself, or text with escapes.
func spells(raw, text string) bool {
	if raw == text || raw == strings.ReplaceAll(text, "'", "''") || raw == strings.ReplaceAll(text, `"`, `""`) {
		return true
	}
	var unescaped string
	quoted := []byte(`"` + raw + `"`)
	return strings.Contains(raw, `\`) &&
		(json.Unmarshal(quoted, &unescaped) == nil || yaml.Unmarshal(quoted, &unescaped) == nil) && unescaped == text
}

type fixRequest struct {
	Input checkInput `json:"input"`
	Fix   fix        `json:"fix"`
}

var errUnsafeFix = errors.New("writing the suggestion there would change more than this name, so make the change by hand")

// applyFix returns the text with the suggestion in it. It reads each way of
// writing it back, and takes the first that changes that one name and no other.
func applyFix(request fixRequest) (Text, error) {
	in, f := request.Input, request.Fix
	before, err := in.check()
	if err != nil {
		return Text{}, err
	}
	i := in.textAt(f.Path)
	at := slices.IndexFunc(before.Inventory.Files, func(file *inventory.File) bool { return file.Path == f.Path })
	if i < 0 || at < 0 {
		return Text{}, errUnsafeFix
	}
	span := inventory.Span{File: before.Inventory.Files[at], Start: f.Start, End: f.End}
	wanted := census(before.Inventory, func(name inventory.Name) string {
		if name.Span == span && spells(span.Raw(), name.Text) {
			return f.Suggestion
		}
		return name.Text
	})
	in.Texts = slices.Clone(in.Texts)
	in.Texts[i].BOM = span.File.HadBOM
	for _, written := range waysToWrite(f.Suggestion, span) {
		in.Texts[i].Text = span.File.Text[:f.Start] + written + span.File.Text[f.End:]
		inputs, options, err := in.resolve()
		if err != nil {
			return Text{}, err
		}
		after, err := engine.Load(inputs, options)
		if err == nil && len(after.Unreadable) <= len(before.Inventory.Unreadable) &&
			maps.Equal(wanted, census(after, func(name inventory.Name) string { return name.Text })) {
			return in.Texts[i], nil
		}
	}
	return Text{}, errUnsafeFix
}

// census counts names by their text. Derived names follow from the rest.
func census(inv *inventory.Inventory, textOf func(inventory.Name) string) map[string]int {
	counts := map[string]int{}
	for _, name := range inv.Names {
		if name.Role != inventory.Derived {
			counts[textOf(name)]++
		}
	}
	return counts
}

func waysToWrite(text string, at inventory.Span) []string {
	encoded, _ := json.Marshal(text) // A string always encodes.
	quoted := string(encoded)
	ways := []string{text, quoted[1 : len(quoted)-1], strings.ReplaceAll(text, "'", "''"), quoted}
	if !isYAMLString(text) && bareYAML.MatchString(at.File.Text[max(at.Start-maxIndent, 0):at.Start]) {
		return append([]string{quoted}, ways...)
	}
	return ways
}

const maxIndent = 200

// bareYAML matches what stands before an unquoted value or key.
var bareYAML = regexp.MustCompile(`([:-]\s+|[\[{][^\n]*[ ,]|[\[{]|\n +)$`)

// isYAMLString is false for a bare 1.5 or true, which other readers would not
// take for a name.
func isYAMLString(text string) bool {
	var value any
	return yaml.Unmarshal([]byte(text), &value) == nil && value == any(text)
}
