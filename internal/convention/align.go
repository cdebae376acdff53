package convention

import (
	"slices"
	"strings"
	"unicode"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

// The cost of each difference from the template. The cheapest reading of a name
// is assumed to be what its writer meant, so typos cost less than guesses.
const (
	costOtherScheme = 1 // The name has another separator throughout.
	costTypo        = 3
	costMisplaced   = 6 // A version is where words belong.
	costSupplied    = 7 // What is missing can be filled in.
	costWrong       = 9
	costCount       = 10 // A field is missing or surplus.
)

// maxFixedCuts bounds the work on a name of very many words.
const maxFixedCuts = 24

type verdict uint8

const (
	fits verdict = iota
	wrong
	missing
	surplus
	wrongSeparator
	straySeparator
)

// A piece is a range of a name, and how it was read.
type piece struct {
	inventory.Range
	verdict verdict
	field   *Field
	// fix is what belongs there, unless the piece is unfixable.
	fix       string
	unfixable bool
}

// A node is the cheapest known way to reach one step at one place in the name.
type node struct {
	reached    bool
	cost, from int
	piece      piece
}

type aligner struct {
	*Convention
	name string
	// cuts are the offsets at which a piece may start or end.
	cuts  []int
	nodes []node
	limit int
	// exact allows no faults; foreign is set if the name lacks the template's separator.
	exact, foreign bool
}

// align returns the cheapest reading of a name, or nil if there is none. It is
// a shortest path over steps and cuts. The limit on cost rises, so that a name
// with one typo is not tried in every unlikely way.
func (c *Convention) align(name string, exact bool) ([]piece, int) {
	a := &aligner{Convention: c, name: name, cuts: c.cutsOf(name), exact: exact, foreign: strings.IndexByte(name, c.separator) < 0}
	a.nodes = make([]node, (len(c.steps)+1)*len(a.cuts))
	for _, a.limit = range []int{costTypo, costCount, 3 * costCount, 1 << 30} {
		clear(a.nodes)
		a.nodes[0].reached = true
		for at := range a.nodes {
			if a.nodes[at].reached {
				a.leave(at)
			}
		}
		if last := len(a.nodes) - 1; a.nodes[last].reached {
			var pieces []piece
			for at := last; at > 0; at = a.nodes[at].from {
				pieces = append(pieces, a.nodes[at].piece)
			}
			slices.Reverse(pieces)
			return pieces, a.nodes[last].cost
		}
	}
	return nil, a.limit
}

func (c *Convention) cutsOf(name string) []int {
	var cuts []int
	for i := range len(name) + 1 {
		if c.fieldsAdjoin || i == 0 || i == len(name) || isSeparator(name[i-1]) || isSeparator(name[i]) || isHump(name, i) {
			cuts = append(cuts, i)
		}
	}
	return cuts
}

// move records a way from a node to a step and a cut, if it is the cheapest.
func (a *aligner) move(from, toStep, toCut, cost int, p piece) {
	p.Start, p.End = a.cuts[from%len(a.cuts)], a.cuts[toCut]
	if p.verdict == fits {
		p.fix = a.name[p.Start:p.End]
	} else if a.exact {
		return
	}
	cost += a.nodes[from].cost
	to := &a.nodes[toStep*len(a.cuts)+toCut]
	// Of equal readings, the one that finds a field missing or surplus latest wins.
	if cost <= a.limit && (!to.reached || cost < to.cost || cost == to.cost && (p.verdict == missing || p.verdict == surplus)) {
		*to = node{true, cost, from, p}
	}
}

// leave tries every way on from a node.
func (a *aligner) leave(at int) {
	i, cut := at/len(a.cuts), at%len(a.cuts)
	offset := a.cuts[cut]
	atSeparator := offset < len(a.name) && isSeparator(a.name[offset])
	if atSeparator && (offset == 0 || isSeparator(a.name[offset-1]) || offset == len(a.name)-1) {
		a.move(at, i, cut+1, costTypo, piece{verdict: straySeparator})
	}
	if offset < len(a.name) && (offset == 0 || a.name[offset] == a.separator) {
		end := len(a.name)
		if next := strings.IndexByte(a.name[offset+1:], a.separator); next >= 0 {
			end = offset + 1 + next
		}
		if offset == 0 && end < len(a.name) {
			end++
		}
		toCut, _ := slices.BinarySearch(a.cuts, end)
		a.move(at, i, toCut, costCount, piece{verdict: surplus, unfixable: true})
	}
	if i == len(a.steps) {
		return
	}
	switch s := a.steps[i]; {
	case s.field != nil:
		a.readField(at, s.field)
		if i+1 < len(a.steps) && a.steps[i+1].separator != 0 {
			a.supply(at, i+2, s.field, s.field.Example+string(a.steps[i+1].separator))
		} else if i == 0 || a.steps[i-1].separator == 0 {
			a.supply(at, i+1, s.field, s.field.Example)
		}
	case s.separator != 0:
		a.readSeparator(at, s.separator, atSeparator)
		if i+1 < len(a.steps) && a.steps[i+1].field != nil {
			a.supply(at, i+2, a.steps[i+1].field, string(s.separator)+a.steps[i+1].field.Example)
		}
	default:
		a.move(at, i+1, cut, 0, piece{})
		a.move(at, s.skipTo, cut, 0, piece{})
	}
}

// supply treats a field as missing. Only a first version or a fixed word can be filled in.
func (a *aligner) supply(at, toStep int, field *Field, fix string) {
	p, cost := piece{verdict: missing, field: field, fix: fix}, costSupplied
	if len(field.Vocabulary) != 1 && (field != a.version || field.open) {
		p.unfixable, cost = true, costCount
	} else if field != a.version && slices.Contains(strings.Split(a.name, string(a.separator)), field.Example) {
		// The word is there, so it is more likely that something else is missing.
		p.unfixable, cost = true, costCount+1
	}
	a.move(at, toStep, at%len(a.cuts), cost, p)
}

func (a *aligner) readSeparator(at int, wanted byte, atSeparator bool) {
	i, cut := at/len(a.cuts), at%len(a.cuts)
	offset, p := a.cuts[cut], piece{verdict: wrongSeparator, fix: string(wanted)}
	// Between two open fields, a dash or a hump is more likely to be inside one of them.
	plausible := a.foreign || wanted != a.separator || slices.ContainsFunc(a.steps[max(i-1, 0):min(i+2, len(a.steps))], func(s step) bool {
		return s.field != nil && !s.field.open
	})
	switch {
	case atSeparator && a.name[offset] == wanted:
		a.move(at, i+1, cut+1, 0, piece{})
	case atSeparator && a.foreign && a.name[offset] != '-':
		a.move(at, i+1, cut+1, costOtherScheme, p)
	case atSeparator && (plausible || a.name[offset] == '_'):
		a.move(at, i+1, cut+1, costTypo+1, p)
	case plausible && isHump(a.name, offset):
		a.move(at, i+1, cut, costTypo+1, p)
	case offset == 0 || offset == len(a.name) && i == len(a.steps)-1:
		a.move(at, i+1, cut, costSupplied, p)
	}
}

func (a *aligner) readField(at int, field *Field) {
	i, cut := at/len(a.cuts), at%len(a.cuts)
	for end := cut; end < len(a.cuts); end++ {
		text, cost := a.name[a.cuts[cut]:a.cuts[end]], 0
		last := text[strings.LastIndexByte(text, a.separator)+1:]
		if _, ok := versionNumber(last); ok && field.open && a.version != nil && field != a.version {
			cost = costMisplaced
		}
		if field.matcher.matches(text) {
			a.move(at, i+1, end, cost, piece{field: field})
			continue
		}
		if a.exact || text == "" || a.nodes[at].cost+cost+costTypo > a.limit {
			continue
		}
		fix, crosses := "", last != text
		if end-cut <= maxFixedCuts && !isSeparator(text[0]) && !isSeparator(text[len(text)-1]) {
			fix = field.suggest(text, a.foreign)
		}
		// Two fields are joined into one only where that gives a word of the vocabulary.
		if crosses && fix != "" && strings.IndexByte(fix, a.separator) < 0 &&
			(len(field.Vocabulary) == 0 || strings.Join(spelling.Words(text), "") != strings.Join(spelling.Words(fix), "")) {
			fix = ""
		}
		if fix != "" {
			a.move(at, i+1, end, cost+costTypo, piece{verdict: wrong, field: field, fix: fix})
		} else if !crosses {
			a.move(at, i+1, end, cost+costWrong, piece{verdict: wrong, field: field, unfixable: true})
		}
	}
}

// isHump reports whether a word of camel case starts at an offset.
func isHump(name string, i int) bool {
	return i > 0 && i < len(name) && unicode.IsLower(rune(name[i-1])) && unicode.IsUpper(rune(name[i]))
}
