package rules

import (
	"hash/maphash"
	"iter"
	"slices"
	"sync"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/pattern"
	"github.com/topicvet/topicvet/internal/kafka/wellknown"
	"github.com/topicvet/topicvet/internal/support/parallel"
	"github.com/topicvet/topicvet/topic"
)

// Traits are what one pass over a topic name finds out, so that no rule needs
// a pass of its own over names that are fine.
type Traits uint8

const (
	hasUpper Traits = 1 << iota
	hasDot
	hasUnderscore
	startsWithSeparator
	isLong // Long enough to be worth measuring.
	isRefused
	isGenerated
)

const longFrom = 64

// An analysis is an inventory and what is worked out once for all rules.
type analysis struct {
	*inventory.Inventory
	// These three are worked out by the first rule that asks.
	derivedTopics func() map[string][]*inventory.Name
	usage         func() *usageIndex
	nearMisses    func() nearMisses
	// nameIndex finds the Names that a pattern may match.
	nameIndex *pattern.Index
	// customScope is Settings.ScopeOf.
	customScope func(*inventory.Name) Scope
	traits      []Traits
	*similarNames
	// topicRules are those that judge one name at a time.
	topicRules []*Rule
	groups     []*inventory.Name
	// tablePrefixes start the topics of source connectors.
	tablePrefixes []string
	// longestApplicationID is by application.
	longestApplicationID map[string]*inventory.Name
}

var folded, traitsOf = func() (folded [256]byte, traits [256]Traits) {
	for i := range 256 {
		switch c := byte(i); {
		case !topic.IsLegalRune(rune(c)):
			traits[c] = isRefused
		case 'A' <= c && c <= 'Z':
			folded[c], traits[c] = c-'A'+'a', hasUpper
		case c == '.':
			folded[c], traits[c] = '_', hasDot
		case c == '_':
			folded[c], traits[c] = c, hasUnderscore
		default:
			folded[c] = c
		}
	}
	return folded, traits
}()

func newAnalysis(inv *inventory.Inventory, customScope func(*inventory.Name) Scope) *analysis {
	s := &analysis{Inventory: inv, customScope: customScope, traits: make([]Traits, len(inv.Names)),
		longestApplicationID: map[string]*inventory.Name{}}
	s.derivedTopics = sync.OnceValue(s.indexDerivedTopics)
	s.nameIndex = pattern.IndexOf(inv.Names)
	s.usage = sync.OnceValue(s.indexUsage)
	s.nearMisses = sync.OnceValue(s.findNearMisses)
	s.similarNames = &similarNames{names: inv.Names, seed: maphash.MakeSeed(), hashes: make([]uint64, len(inv.Names))}
	for _, groups := range parallel.Chunks(len(inv.Names), chunkSize, func(start, end int) (groups []*inventory.Name) {
		for i := start; i < end; i++ {
			switch n := &inv.Names[i]; n.Kind {
			case inventory.Topic:
				s.traits[i], s.hashes[i] = scan(n.Text, s.seed)
			case inventory.Group:
				groups = append(groups, n)
			case inventory.Pattern:
			}
		}
		return groups
	}) {
		s.groups = append(s.groups, groups...)
	}
	for _, id := range s.groups {
		if id.Is(inventory.ApplicationID) && s.judges(id) {
			if longest := s.longestApplicationID[id.File.ApplicationKey()]; longest == nil || len(id.Text) > len(longest.Text) {
				s.longestApplicationID[id.File.ApplicationKey()] = id
			}
		}
	}
	s.group()
	s.markUpperCaseOfTools()
	if customScope != nil || slices.ContainsFunc(inv.Names, func(n inventory.Name) bool { return n.File.IsForeign() }) {
		s.sortByBlame(s.groups)
		for _, set := range s.similarSets {
			s.sortByBlame(set)
		}
	}
	return s
}

// neighbourhood is equal for files in one folder. Stdin is in none.
func neighbourhood(file *inventory.File) string {
	if file.Virtual {
		return file.Path
	}
	return file.Folder()
}

// scan returns a name's traits, and a hash of its folded form that is 0 if the
// broker refuses it.
func scan(name string, seed maphash.Seed) (traits Traits, hash uint64) {
	if name == "" || name == "." || name == ".." || len(name) > topic.MaxLength {
		return isRefused, 0
	}
	var buffer [256]byte
	for i := range len(name) {
		buffer[byte(i)] = folded[name[i]]
		traits |= traitsOf[name[i]]
	}
	if traits&isRefused != 0 {
		return isRefused, 0
	}
	if buffer[0] == '_' || buffer[0] == '-' {
		traits |= startsWithSeparator
	}
	if len(name) >= longFrom {
		traits |= isLong
	}
	if wellknown.Tool(name) != "" {
		traits |= isGenerated
	}
	return traits, maphash.Bytes(seed, buffer[:len(name)]) | 1
}

// topics yields the topics within a scope, with their traits.
func (s *analysis) topics(scope Scope) iter.Seq2[*inventory.Name, Traits] {
	return func(yield func(*inventory.Name, Traits) bool) {
		for i := range s.Names {
			if s.isTopicWithin(i, scope) && !yield(&s.Names[i], s.traits[i]) {
				return
			}
		}
	}
}
