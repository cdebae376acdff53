package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/rules"
)

// BaselineName is what the baseline beside a config is called.
const BaselineName = ".topicvet-baseline.json"

// Key identifies a finding for as long as it lasts, wherever its line moves.
type Key struct {
	File   string `json:"file"`
	Name   string `json:"name"`
	Rule   string `json:"rule"`
	Detail string `json:"detail,omitempty"`
}

// OnDisk reports whether the key is of a file, and not of a pipe, a cluster or
// the whole run.
func (k Key) OnDisk() bool { return k.File != "" && k.File[0] != '<' }

// KeyOf returns a finding's key.
func (c *Config) KeyOf(finding *rules.Finding) Key {
	if finding.Rule.OnePerRun {
		return Key{Rule: finding.Rule.ID}
	}
	file := finding.Subject.File
	key := Key{file.Path, strings.ToValidUTF8(finding.Subject.Text, "\ufffd"), finding.Rule.ID, finding.Detail}
	if !file.Virtual {
		key.File = c.Relative(file.Path)
	} else if key.OnDisk() {
		key.File = "<" + file.Path + ">"
	}
	if key.Name == file.Path {
		key.Name = key.File // A finding about the file itself.
	}
	return key
}

// Baseline is the findings that were there before.
type Baseline map[Key]Entry

// Entry is what a baseline knows of one finding.
type Entry struct {
	// At is the entry's place in the baseline's file.
	At inventory.Span `json:"-"`
	// SpansFiles says that the finding depends on a second file, so that a run
	// over some of the files cannot show that it is gone.
	SpansFiles bool `json:"spans-files,omitempty"`
}

// ParseBaseline reads a baseline.
func ParseBaseline(file *inventory.File) (Baseline, error) {
	root, err := document(file, tree.ParseJSONDocument, record(
		number("version", "").needed(),
		listOf("findings", "", record(
			text("file", "").needed(), text("name", "").needed(), text("rule", "").needed(), text("detail", ""), text("spans-files", ""),
		)).needed(),
	), "the baseline")
	if err != nil {
		return nil, err
	}
	baseline := Baseline{}
	for _, item := range root.Get("findings").Items() {
		key := Key{item.String("file"), item.String("name"), item.String("rule"), item.String("detail")}
		baseline[key] = Entry{At: item.Scalar("name").Span, SpansFiles: item.String("spans-files") == "true"}
	}
	return baseline, nil
}

// Bytes returns the baseline's file: sorted, with a line for each entry, so
// that a change is easy to review.
func (b Baseline) Bytes() []byte {
	keys := slices.SortedFunc(maps.Keys(b), func(a, b Key) int {
		return cmp.Or(strings.Compare(a.File, b.File), strings.Compare(a.Name, b.Name), strings.Compare(a.Rule, b.Rule), strings.Compare(a.Detail, b.Detail))
	})
	out := bytes.NewBufferString("{\n  \"version\": 1,\n  \"findings\": [")
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for i, key := range keys {
		if i > 0 {
			out.WriteString(",")
		}
		out.WriteString("\n    ")
		_ = encoder.Encode(struct {
			Key
			Entry
		}{key, b[key]}) // Strings always encode.
		out.Truncate(out.Len() - 1)
	}
	out.WriteString("\n  ]\n}\n")
	return out.Bytes()
}
