package pattern

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"

	"github.com/topicvet/topicvet/topic"
)

const (
	// exampleAlphabet is every legal character, the best stand-ins first.
	exampleAlphabet = "xabcdefghijklmnopqrstuvwyz1234567890XABCDEFGHIJKLMNOPQRSTUVWYZ.-_"
	exampleWork     = 5_000_000
)

// Example returns a short legal topic name that every pattern of all matches
// and no pattern of none does. A name that is found has been checked. The
// answer is not certain if the search gave up or a pattern is beyond RE2.
func Example(all, none []*Pattern) (name string, found, certain bool) {
	// The last form is every legal name: any but "." and "..".
	for _, form := range []string{`_*[[:alnum:]]+([._-][[:alnum:]]+)*`, `.*[^.].*|.{3,}`} {
		shaped, err := Compile(form, RE2)
		if err != nil {
			return "", false, false
		}
		s := search{exact: true}
		s.add(append([]*Pattern{shaped}, all...), true)
		s.add(none, false)
		name, found = s.run()
		if found {
			return name, true, s.exact
		}
		certain = s.exact && s.work <= exampleWork
	}
	return "", false, certain
}

// search walks the programs of several patterns in step, breadth first.
type search struct {
	demands []demand
	exact   bool
	work    int
}

type demand struct {
	*Pattern
	wanted bool
}

// position is a name so far, and the instructions that each program is at.
type position struct {
	name    string
	threads [][]uint32
}

func (s *search) add(patterns []*Pattern, wanted bool) {
	for _, p := range patterns {
		s.demands = append(s.demands, demand{p, wanted})
		s.exact = s.exact && p.program != nil
	}
}

func (s *search) run() (string, bool) {
	start := position{threads: make([][]uint32, len(s.demands))}
	for i, d := range s.demands {
		if d.program != nil {
			start.threads[i] = []uint32{uint32(d.program.Start)}
		}
	}
	seen := map[string]bool{}
	for queue := []position{start}; len(queue) > 0 && s.work <= exampleWork; queue = queue[1:] {
		from := queue[0]
		// All that an anchor can tell of the next character is whether it is in a word.
		beforeWord, beforeOther := s.ready(from, 'x'), s.ready(from, '.')
		for _, r := range exampleAlphabet {
			ready := beforeOther
			if isWord(r) {
				ready = beforeWord
			}
			to, alive := s.advance(from.name, ready, r)
			if !alive {
				continue
			}
			key := to.key()
			if (!seen[key] || !s.exact) && s.accepts(to) {
				return to.name, true
			}
			if !seen[key] && len(to.name) < topic.MaxLength {
				queue = append(queue, to)
			}
			seen[key] = true
		}
	}
	return "", false
}

// ready follows all that takes no character, given the character to come.
func (s *search) ready(at position, next rune) [][]uint32 {
	last := rune(-1)
	if at.name != "" {
		last = rune(at.name[len(at.name)-1])
	}
	context := syntax.EmptyOpContext(last, next)
	ready := make([][]uint32, len(s.demands))
	for i, d := range s.demands {
		seen := map[uint32]bool{}
		for pending := slices.Clone(at.threads[i]); len(pending) > 0; pending = pending[1:] {
			s.work++
			if seen[pending[0]] {
				continue
			}
			seen[pending[0]] = true
			switch inst := &d.program.Inst[pending[0]]; inst.Op {
			case syntax.InstAlt, syntax.InstAltMatch:
				pending = append(pending, inst.Out, inst.Arg)
			case syntax.InstNop, syntax.InstCapture:
				pending = append(pending, inst.Out)
			case syntax.InstEmptyWidth:
				if syntax.EmptyOp(inst.Arg)&^context == 0 {
					pending = append(pending, inst.Out)
				}
			default:
				ready[i] = append(ready[i], pending[0])
			}
		}
	}
	return ready
}

func (s *search) advance(name string, ready [][]uint32, r rune) (to position, alive bool) {
	to.threads = make([][]uint32, len(s.demands))
	for i, d := range s.demands {
		for _, pc := range ready[i] {
			if inst := &d.program.Inst[pc]; inst.MatchRune(r) {
				to.threads[i] = append(to.threads[i], inst.Out)
			}
		}
		s.work += 1 + len(ready[i])
		if d.wanted && d.program != nil && to.threads[i] == nil {
			return to, false
		}
		slices.Sort(to.threads[i])
		to.threads[i] = slices.Compact(to.threads[i])
	}
	to.name = name + string(r)
	return to, true
}

func (s *search) accepts(at position) bool {
	for _, d := range s.demands {
		matched, err := d.Matches(at.name)
		s.work += len(at.name)
		if err != nil {
			s.work = exampleWork + 1
		}
		if err != nil || matched != d.wanted {
			return false
		}
	}
	return true
}

// key is equal for positions that have the same future.
func (at position) key() string {
	key := []byte{0}
	if isWord(rune(at.name[len(at.name)-1])) {
		key[0] = 1
	}
	for _, threads := range at.threads {
		key = binary.AppendUvarint(key, uint64(len(threads)))
		for _, pc := range threads {
			key = binary.AppendUvarint(key, uint64(pc))
		}
	}
	return string(key)
}
