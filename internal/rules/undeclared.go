package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

var undeclaredTopic = Rule{
	ID:            "undeclared-topic",
	Severity:      Warning,
	Needs:         NeedsStrict,
	Remedy:        NewSetting,
	ComparesFiles: true,
	Summary:       "A topic is used but not declared.",
	What: "Reports a used topic that is a likely typo of a declared or existing name, or that is the only undeclared one " +
		"of its prefix (with 2 or more declared) or of its application (with 3 or more). A prefix ends at the first dot, or " +
		"else at the first dash or underscore. A different number, such as .v2 and .v3, is not a typo. The rule also reports " +
		"a derived topic that its tool will not create, if other topics of that application are declared. Topics are often " +
		"declared elsewhere, so other undeclared topics are reported only with --strict. " +
		"An audit reports each topic of the cluster that no file declares and no known tool " +
		"made, if the files declare topics for that cluster.",
	Why:      "If the topic does not exist, a consumer waits forever, and a producer fails or auto-creates it.",
	Fix:      "Correct the name, or declare the topic.",
	Bad:      "-- topics.txt --\nparcel-scans\n-- app.properties --\nspring.kafka.template.default-topic=parcel-scnas",
	Want:     `warning at app.properties:1:37 on "parcel-scnas"`,
	Good:     "-- topics.txt --\nparcel-scans\n-- app.properties --\nspring.kafka.template.default-topic=parcel-scans",
	CheckAll: checkUndeclared,
}

const ifItIsMissing = "If it does not exist, a consumer waits forever, and a producer fails or auto-creates it."

func checkUndeclared(r *Reporter) {
	if r.Live != nil {
		r.checkLiveUndeclared()
		return
	}
	r.reportUncreatedDerived()
	index := r.usage()
	if len(index.names) == 0 {
		return
	}
	nearMisses, habits := r.nearMisses(), r.declarationHabits()
	for _, name := range index.ownNames {
		if _, isMismatch := nearMisses.mismatches[name]; isMismatch {
			continue
		}
		uses := index.byName[name].undeclaredUses()
		isReported := false
		for _, n := range uses {
			if i := slices.IndexFunc(nearMisses.declaredTypos[name], n.IsComparedWith); i >= 0 {
				near := nearMisses.declaredTypos[name][i]
				r.reportUndeclared(n, ", which is similar to "+glyph.Quote(near.Text), near)
				isReported = true
			} else if r.Strict {
				r.reportUndeclared(n, "", nil)
				isReported = true
			}
		}
		// A name that is declared for another cluster or environment is no guess.
		if !isReported && len(index.byName[name].origins) == 0 {
			habits.reportException(r, uses)
		}
	}
}

func (r *Reporter) reportUndeclared(n *inventory.Name, reason string, near *inventory.Name) {
	r.reportRenaming(n, func() Description {
		d := Description{Message: "nothing declares " + glyph.Quote(n.Text) + reason, Help: ifItIsMissing}
		if near != nil {
			d.Suggestion = near.Text
			d.Related = inventory.Subjects(near)
		}
		return d
	})
}

// reportUncreatedDerived reports the topics that a tool will use, but expects someone else to create.
func (r *Reporter) reportUncreatedDerived() {
	wanted := map[string][]*inventory.Name{}
	for n, traits := range r.topics(Requested) {
		if needsDeclaration(n) && traits&isRefused == 0 {
			wanted[n.Text] = append(wanted[n.Text], n)
		}
	}
	if len(wanted) == 0 {
		return
	}
	declared := map[string]bool{}
	for i := range r.Names {
		n := &r.Names[i]
		if isDeclaredOrExisting(n) {
			declared[n.Text] = true
		}
		if createsTopic(n) && wanted[n.Text] != nil {
			wanted[n.Text] = slices.DeleteFunc(wanted[n.Text], n.MayShareCluster)
		}
	}
	// The topics of any other application are declared elsewhere, or the broker creates them.
	hasDeclaredTopic := map[string]bool{}
	for i := range r.Names {
		if n := &r.Names[i]; n.Kind == inventory.Topic && n.IsUse() && declared[n.Text] && len(r.AutoCreate) == 0 {
			hasDeclaredTopic[userOf(n)] = true
		}
	}
	for _, names := range wanted {
		reported := map[string]bool{}
		for _, n := range names {
			if user := userOf(n); !reported[user] && (r.Strict || hasDeclaredTopic[user] && !n.Cause().IsIncidental) {
				reported[user] = true
				r.reportUndeclared(n, ", and "+n.Cause().Tool+" does not create it", nil)
			}
		}
	}
}

// declarationHabits shows where a repository declares all of its topics.
type declarationHabits struct {
	byPrefix, byUser map[string]*habit
}

// A habit is the distinct topics of one prefix or one application.
type habit struct {
	declared   map[string]*inventory.Name
	undeclared map[string]bool
}

// Fewer declared topics than these do not show a habit. An application often reads another team's topic, so it needs more.
const minDeclaredOfPrefix, minDeclaredOfUser = 2, 3

func prefixOf(name string) string {
	end := strings.IndexByte(name, '.')
	if end < 0 {
		end = strings.IndexAny(name, "-_")
	}
	return name[:end+1]
}

func habitIn(habits map[string]*habit, key string) *habit {
	if habits[key] == nil {
		habits[key] = &habit{map[string]*inventory.Name{}, map[string]bool{}}
	}
	return habits[key]
}

func (s *analysis) declarationHabits() declarationHabits {
	h := declarationHabits{map[string]*habit{}, map[string]*habit{}}
	index := s.usage()
	for _, name := range index.ownNames {
		u := index.byName[name]
		if prefix := prefixOf(name); prefix != "" && len(u.origins) == 0 {
			habitIn(h.byPrefix, prefix).undeclared[name] = true
		}
		for _, n := range u.uses {
			if len(u.origins) == 0 {
				habitIn(h.byUser, userOf(n)).undeclared[name] = true
			} else if u.origins[0].Role == inventory.Declared {
				habitIn(h.byUser, userOf(n)).declared[name] = u.origins[0]
			}
		}
	}
	for i := 0; i < len(s.Names) && len(h.byPrefix) > 0; i++ {
		if n := &s.Names[i]; n.Kind == inventory.Topic && n.Role == inventory.Declared {
			if own := h.byPrefix[prefixOf(n.Text)]; own != nil && own.declared[n.Text] == nil {
				own.declared[n.Text] = n
			}
		}
	}
	return h
}

// declaredBeside counts the declared topics on a name's cluster, if that name is the only undeclared one.
func (h *habit) declaredBeside(n *inventory.Name) (count int) {
	if h == nil || len(h.undeclared) != 1 {
		return 0
	}
	for _, declared := range h.declared {
		if n.IsComparedWith(declared) {
			count++
		}
	}
	return count
}

// reportException reports the first use of a name that breaks a habit.
func (h declarationHabits) reportException(r *Reporter, uses []*inventory.Name) {
	const maxTried = 16
	for _, n := range uses[:min(len(uses), maxTried)] {
		prefix := prefixOf(n.Text)
		if count := h.byPrefix[prefix].declaredBeside(n); count >= minDeclaredOfPrefix {
			const reason = ", although the other %s topics that start with %s are declared"
			r.reportUndeclared(n, fmt.Sprintf(reason, prose.Number(count), glyph.Quote(prefix)), nil)
			return
		}
		if count := h.byUser[userOf(n)].declaredBeside(n); count >= minDeclaredOfUser {
			const reason = ", although the other %s topics of %s are declared"
			r.reportUndeclared(n, fmt.Sprintf(reason, prose.Number(count), glyph.Quote(userOf(n))), nil)
			return
		}
	}
}
