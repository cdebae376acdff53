package shell

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// A recorder puts names into the inventory, each once, however often a loop or a function comes past it.
type recorder struct {
	format.Context
	seen map[mention]bool
	// skipped has the index of each unchecked value.
	skipped map[mention]int
	// called has the functions that were called, and included the paths of the scripts that another has read or run.
	called   map[functionID]bool
	included map[string]bool
	// hasEnvironment is set for a container, whose variables may give names to the scripts that it runs.
	hasEnvironment bool
}

type mention struct {
	path, text string
	start, use int32
	role       inventory.Role
	kind       inventory.Kind
	access     inventory.Access
}

func mentionOf(n inventory.Name) mention {
	return mention{n.File.Path, n.Text, n.Start, n.UsedAt().Start, n.Role, n.Kind, n.Access}
}

// newRecorder has its own inventory, which the caller merges.
func newRecorder(context format.Context) *recorder {
	context.Inventory = &inventory.Inventory{}
	return &recorder{
		Context: context, seen: map[mention]bool{}, skipped: map[mention]int{}, called: map[functionID]bool{}, included: map[string]bool{},
	}
}

// mergeInto reports whether anything was found.
func (r *recorder) mergeInto(inv *inventory.Inventory) bool {
	inv.Merge(r.Inventory)
	return len(r.Names)+len(r.Unchecked)+len(r.Connectors)+len(r.ACLs) > 0
}

func (r *recorder) isNew(n inventory.Name) bool {
	key := mentionOf(n)
	repeated := r.seen[key]
	r.seen[key] = true
	return !repeated
}

// variableReference is in text that some later step fills in, such as envsubst or a container's entry point.
var variableReference = lazy.Regexp(`\$[\w{(]`)

// isKnown leaves a name unchecked if it is not.
func (r *recorder) isKnown(name text, declares bool) bool {
	if !name.has(unknown) && !variableReference().MatchString(name.String()) {
		return true
	}
	r.skip(name.value(), "its value is only known when the command runs", declares)
	return false
}

func (r *recorder) skip(value inventory.Value, reason string, declares bool) {
	key := mentionOf(inventory.Name{Value: value})
	at, repeated := r.skipped[key]
	if !repeated {
		at = len(r.Unchecked)
		r.skipped[key] = at
		r.Skip(value, reason)
	}
	r.Unchecked[at].Declares = r.Unchecked[at].Declares || declares
}

// giveUp records that the rest of a script was not evaluated.
func (r *recorder) giveUp(at inventory.Span, why string) {
	if at.File != nil {
		r.skip(inventory.Value{Text: at.File.Path, Span: at}, "the script is not read from here on: "+why, true)
	}
}

// fits reports whether a script is small enough to evaluate.
func (r *recorder) fits(script inventory.Value) bool {
	if len(script.Text) <= maxScriptBytes {
		return true
	}
	if toolIndex(script.Text) >= 0 {
		r.giveUp(script.File.Span(int(script.Start), int(script.Start)), fmt.Sprintf("it is larger than %d KiB", maxScriptBytes>>10))
	}
	return false
}

func (r *recorder) declareTopic(name text, d inventory.Declaration) {
	if value := name.value(); r.isKnown(name, true) && r.isNew(inventory.Name{Value: value, Role: inventory.Declared}) {
		d.Settings = slices.Clone(d.Settings)
		r.Declare(value, inventory.Cluster{}, &d)
	}
}

func (r *recorder) use(name text, n inventory.Name, command inventory.Span) {
	n.Value = name.value()
	n.Role = inventory.Used
	if n.File != command.File || n.Start < command.Start || n.End > command.End {
		n.Facts = &inventory.Facts{UsedAt: command}
	}
	if r.isKnown(name, false) && r.isNew(n) {
		r.AddWritten(n)
	}
}

func namesTool(source string) bool {
	return toolIndex(source) >= 0 || few.ContainsAny(source, "connector.class", "ksql")
}

// toolIndex returns where some text names a tool of the table, or -1.
func toolIndex(source string) int {
	first := -1
	for _, keyword := range toolKeywords {
		if at := indexOfToolWith(keyword, source); at >= 0 && (first < 0 || at < first) {
			first = at
		}
	}
	return first
}

// indexOfToolWith looks only at the words that contain a keyword.
func indexOfToolWith(keyword, source string) int {
	isInName := func(i int) bool { return i >= 0 && i < len(source) && (isWordByte(source[i]) || source[i] == '-') }
	for end := 0; ; {
		offset := few.Index(source[end:], keyword)
		if offset < 0 {
			return -1
		}
		start := end + offset
		end = start + len(keyword)
		for isInName(start - 1) {
			start--
		}
		for isInName(end) {
			end++
		}
		if len(commandsOf()[source[start:end]]) > 0 {
			return start
		}
	}
}

// toolKeywords has a part of each program's name.
var toolKeywords = []string{"kaf", "kcat", "rpk", "confluent", "ccloud"}
