package plan

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// A want is one topic as it is declared.
type want struct {
	name string
	// partitions and replicas are 0 if they are left to the broker.
	partitions, replicas int
	settings             map[string]string
	owner                string
	weight               weight
	at                   inventory.Span
}

// weight decides between two declarations of one topic. Equals must agree.
type weight uint8

const (
	listed weight = iota
	ifAbsent
	managed
)

// badCount stands for a count that is written and is no number above 0.
const badCount = -1

func countOf(written inventory.Value) int {
	switch count, ok := topicconfig.ParseCount(written.Text); {
	case !written.IsSet() || count == -1:
		return 0
	case !ok || count < 1:
		return badCount
	default:
		return count
	}
}

func wantOf(name *inventory.Name) want {
	w := want{name: name.Text, at: name.Span}
	d := name.Declaration()
	if d == nil {
		return w
	}
	w.partitions, w.replicas, w.owner = countOf(d.Partitions), countOf(d.Replicas), d.Owner
	w.weight = managed
	if d.IfAbsent {
		w.weight = ifAbsent
	}
	w.settings = make(map[string]string, len(d.Settings))
	for _, setting := range d.Settings {
		w.settings[setting.Key.Text] = setting.Value.Text
	}
	return w
}

// Declarations are the topics that are declared for one cluster.
type Declarations struct {
	// wants are sorted, with one for each topic.
	wants []want
	// leftOut are the declared names that nothing ties to this cluster or to another.
	leftOut []*inventory.Name
	// Files are those that the topics are declared in.
	Files []*inventory.File
	// Notices say what of the input has no part in a plan.
	Notices []string
	// Nothing is set if no topic is declared, and no topics.yaml says that there are none.
	Nothing bool
}

// Declared returns what an inventory declares within a scope. It refuses
// declarations that are not known in full or that disagree.
func Declared(inv *inventory.Inventory, scope Scope) (*Declarations, error) {
	names, leftOut, err := scope.selectFrom(inv)
	if err != nil {
		return nil, err
	}
	if err := unknowns(inv, names, scope); err != nil {
		return nil, err
	}
	byName := make(map[string][]want, len(names))
	for _, name := range names {
		byName[name.Text] = append(byName[name.Text], wantOf(name))
	}
	notices, emptyOnPurpose := scope.unused(inv, names, leftOut)
	d := &Declarations{leftOut: leftOut, Nothing: len(names) == 0 && !emptyOnPurpose}
	for _, name := range names {
		if len(d.Files) == 0 || d.Files[len(d.Files)-1] != name.File {
			d.Files = append(d.Files, name.File)
		}
	}
	var conflicts []string
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		w := slices.MaxFunc(byName[name], func(a, b want) int { return int(a.weight) - int(b.weight) })
		for _, other := range byName[name] {
			if field := w.disagreement(&other); field != "" && other.weight == w.weight {
				conflicts = append(conflicts, fmt.Sprintf("%s: %s and %s differ in %s", glyph.Quote(name), w.at.Where(), other.at.Where(), field))
			}
			w.owner = cmp.Or(w.owner, other.owner)
		}
		d.wants = append(d.wants, w)
	}
	if len(conflicts) > 0 {
		return nil, refusal("some declarations conflict", conflicts, "Keep one of each, or name only the files that are for this cluster.")
	}
	d.Notices = slices.Concat(notices, namesOnly(names, d.wants))
	return d, nil
}

// find returns where a topic is declared that may be on this cluster.
func (d *Declarations) find(name string) (inventory.Span, bool) {
	if i := slices.IndexFunc(d.wants, func(w want) bool { return w.name == name }); i >= 0 {
		return d.wants[i].at, true
	}
	if i := slices.IndexFunc(d.leftOut, func(n *inventory.Name) bool { return n.Text == name }); i >= 0 {
		return d.leftOut[i].Span, true
	}
	return inventory.Span{}, false
}

func (w *want) disagreement(other *want) string {
	switch {
	case w.partitions != other.partitions:
		return "partitions"
	case w.replicas != other.replicas:
		return "replicas"
	case !sameSettings(w.settings, other.settings):
		return "settings"
	}
	return ""
}

// unknowns refuses a plan that would rest on a part of what is declared.
func unknowns(inv *inventory.Inventory, names []*inventory.Name, scope Scope) error {
	var lines []string
	add := func(at inventory.Span, text string) { lines = append(lines, at.Where()+": "+text) }
	for _, broken := range inv.Unreadable {
		if !scope.Excludes(broken.At.File.Cluster) {
			add(broken.At, broken.Reason)
		}
	}
	for _, entry := range inv.Unchecked {
		switch {
		case !entry.Declares || scope.Excludes(entry.File.Cluster):
		case entry.IsFile():
			lines = append(lines, glyph.Quote(entry.Text)+" may declare topics, and was not read: "+entry.Reason)
		default:
			add(entry.Span, glyph.Quote(entry.Text)+" is unchecked: "+entry.Reason)
		}
	}
	for _, name := range names {
		if name.Is(inventory.Patch) {
			add(name.Span, glyph.Quote(name.Text)+` is in a kustomize patch: plan the output of "kustomize build"`)
		} else if d := name.Declaration(); d != nil && len(d.Unresolved) > 0 {
			add(name.Span, fmt.Sprintf("%s has an unchecked field, %s", glyph.Quote(name.Text), glyph.Quote(d.Unresolved[0].Text)))
		}
	}
	if len(lines) == 0 {
		return nil
	}
	return refusal("some declarations cannot be read in full", lines, "Fix or render them, or leave their files out with --exclude.")
}

// refusal is an error with a few examples and a next step.
func refusal(reason string, cases []string, help string) error {
	cases = prose.Few(cases, 10)
	for i := range cases {
		cases[i] = glyph.Visible(cases[i])
	}
	return errors.New(reason + ":\n  " + strings.Join(cases, "\n  ") + "\n" + help)
}
