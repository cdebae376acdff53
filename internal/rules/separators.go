package rules

import (
	"fmt"
	"strings"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/topic"
)

var metricRisk = Rule{
	ID:       "metric-risk",
	Severity: Note,
	Summary:  "Some metrics show a dot as an underscore.",
	What: "Counts the declared names that contain a dot, and reports one note for the whole run. It leaves out names " +
		"whose convention allows only dots or only underscores.",
	Why: "The Java consumer's fetch metrics and Graphite-style reporters show orders.v1 as orders_v1. Broker MBeans keep " +
		"the dot.",
	Fix:       "Usually nothing. Dots are fine if you never need the same name with underscores.",
	Bad:       "orders.v1",
	Want:      `note at topics.txt:1:7 on "."`,
	Good:      "orders-v1",
	OnePerRun: true,
	CheckAll: func(r *Reporter) {
		var dotted tally
		isRisky := r.allowsBothSeparators()
		for n, traits := range r.topics(Chosen) {
			if traits&hasDot != 0 && isRisky(n.File) {
				dotted.add(n)
			}
		}
		if n := dotted.first; n != nil {
			r.Report(n, func() Description {
				key := topic.CollisionKey(n.Text)
				help := fmt.Sprintf("This is harmless, but no other topic can be called %s.", glyph.Quote(key))
				if topic.IsInternal(key) || r.hasMetricCollision() {
					help = `That is why one cluster cannot have two names that differ only by "." and "_".`
				}
				return Description{
					Message: fmt.Sprintf("%s %s a dot, which some metrics show as an underscore",
						prose.Count(dotted.count, "name"), prose.ForCount(dotted.count, "has", "have")),
					Help:  help,
					Marks: marksWhere(n.Text, func(r rune) bool { return r == '.' }),
				}
			})
		}
	},
}

// allowsBothSeparators returns a test of whether a file's names may contain both dots and underscores.
func (r *Reporter) allowsBothSeparators() func(*inventory.File) bool {
	allowed := map[*convention.Convention][2]bool{}
	return func(file *inventory.File) bool {
		var dots, underscores bool
		for _, c := range r.Conventions[file] {
			own, isKnown := allowed[c]
			if !isKnown {
				own = [2]bool{c.MayContain('.'), c.MayContain('_')}
				allowed[c] = own
			}
			dots = dots || own[0]
			underscores = underscores || own[1]
		}
		return len(r.Conventions[file]) == 0 || dots && underscores
	}
}

var mixedSeparators = Rule{
	ID:       "mixed-separators",
	Severity: Note,
	Summary:  "One name uses both dots and underscores.",
	What:     `Reports a declared topic name that contains both "." and "_", not counting those at its start.`,
	Why: "This is legal, and common with Debezium. But such a name is the most likely to collide with another, and people " +
		"forget which separator goes where.",
	Fix:    "Use dots between the parts of the name, and hyphens between the words of a part.",
	Bad:    "shop.order_lines",
	Want:   `note at topics.txt:1:11 on "_"`,
	Good:   "shop.order-lines",
	Traits: hasUnderscore,
	CheckTopic: func(n *inventory.Name, r *Reporter) {
		if inner := strings.TrimLeft(n.Text, "._"); !strings.Contains(inner, ".") || !strings.Contains(inner, "_") {
			return
		}
		r.reportRenaming(n, func() Description {
			inner := strings.TrimLeft(n.Text, "._-")
			return Description{
				Message:    glyph.Quote(n.Text) + " uses both dots and underscores",
				Help:       "The broker's collision check treats the two as the same character, and they are easy to confuse.",
				Suggestion: strings.ReplaceAll(inner, "_", "-"),
				Marks:      marksWhere(n.Text, func(r rune) bool { return r == '_' }),
			}
		})
	},
}

var separatorStyles = Rule{
	ID:       "separator-styles",
	Severity: Note,
	Summary:  "Some names on a cluster use dots, and others use underscores.",
	What:     "Reports one note for the whole run, on a name in the less common style.",
	Why: "Names can collide only where both styles are in use. A cluster that uses only one style has no metric " +
		"collisions.",
	Fix:       "Choose one of the two styles for new topics.",
	Bad:       "orders.placed\norders.paid\norders_shipped",
	Want:      `note at topics.txt:3:7 on "_"`,
	Good:      "orders.placed\norders.paid\norders.shipped",
	CheckAll:  checkSeparatorStyles,
	OnePerRun: true,
}

// A tally counts names, and keeps the first that the user can change.
type tally struct {
	count int
	first *inventory.Name
}

func (t *tally) add(n *inventory.Name) {
	t.count++
	if t.first == nil && n.Role == inventory.Declared {
		t.first = n
	}
}

type styles struct {
	cluster           inventory.Cluster
	dots, underscores tally
}

func checkSeparatorStyles(r *Reporter) {
	clusters := r.stylesByCluster()
	for _, own := range clusters {
		var dots, underscores tally
		for _, other := range clusters {
			if other == own || own.cluster.Scheme != other.cluster.Scheme {
				dots.count += other.dots.count
				underscores.count += other.underscores.count
			}
		}
		dots.first, underscores.first = own.dots.first, own.underscores.first
		minority, majority, rare, usual := underscores, dots, "underscores", "dots"
		if dots.count < underscores.count || dots.count == underscores.count && underscores.first == nil {
			minority, majority, rare, usual = dots, underscores, usual, rare
		}
		if minority.first == nil || majority.count < 2 {
			continue
		}
		r.Report(minority.first, func() Description {
			return Description{
				Message: fmt.Sprintf("%s, such as %s, %s %s, but %s %s %s",
					prose.Count(minority.count, "name"), glyph.Quote(minority.first.Text), prose.ForCount(minority.count, "uses", "use"), rare,
					prose.Number(majority.count), prose.ForCount(majority.count, "uses", "use"), usual),
				Help:  "A cluster that uses only one of the two has no metric collisions.",
				Marks: marksWhere(minority.first.Text, func(r rune) bool { return r == '.' || r == '_' }),
			}
		})
		return
	}
}

func (s *analysis) stylesByCluster() []*styles {
	var all []*styles
	byCluster := map[inventory.Cluster]*styles{}
	var current *styles
	for i, traits := range s.traits {
		n, style := &s.Names[i], traits&(hasDot|hasUnderscore|isGenerated|startsWithSeparator)
		if style != hasDot && style != hasUnderscore || n.Role > inventory.Declared {
			continue
		}
		if cluster := n.Cluster(); current == nil || current.cluster != cluster {
			if byCluster[cluster] == nil {
				byCluster[cluster] = &styles{cluster: cluster}
				all = append(all, byCluster[cluster])
			}
			current = byCluster[cluster]
		}
		if style == hasDot {
			current.dots.add(n)
		} else {
			current.underscores.add(n)
		}
	}
	return all
}
