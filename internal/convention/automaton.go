package convention

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"sync"
	"sync/atomic"
)

// alphabet is every legal character, those that read best in a sample first.
const alphabet = "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-._"

// columns gives each legal character its own column, and all others the first.
var columns = func() (columns [256]uint8) {
	for i := range len(alphabet) {
		columns[alphabet[i]] = uint8(i + 1)
	}
	return columns
}()

// An automaton is a DFA that is built as names need it: one table look-up for
// each character. With package regexp instead, the convention benchmarks in
// bench/ take more than twice the CPU time.
type automaton struct {
	program     *syntax.Prog
	start, dead *state

	mutex  sync.Mutex
	states map[string]*state
}

type state struct {
	next    [len(alphabet) + 1]atomic.Pointer[state]
	threads []uint32
	accepts bool
}

// maxStates bounds memory. Beyond it states are made and not kept, which is
// slower and still linear.
const maxStates = 1 << 14

func newAutomaton(expression string) (*automaton, error) {
	tree, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return nil, err
	}
	program, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return nil, err
	}
	a := &automaton{program: program, states: map[string]*state{}}
	a.dead, _ = a.stateOf(nil)
	a.start, _ = a.stateOf([]uint32{uint32(program.Start)})
	return a, nil
}

func (a *automaton) matches(text string) bool {
	s := a.start
	for i := range len(text) {
		next := s.next[columns[text[i]]].Load()
		if next == nil {
			next = a.advance(s, text[i])
		}
		s = next
		if s == a.dead {
			return false
		}
	}
	return s.accepts
}

func (a *automaton) advance(from *state, b byte) *state {
	var threads []uint32
	for _, pc := range from.threads {
		if inst := &a.program.Inst[pc]; columns[b] != 0 && inst.MatchRune(rune(b)) {
			threads = append(threads, inst.Out)
		}
	}
	to, kept := a.stateOf(threads)
	if kept {
		from.next[columns[b]].Store(to)
	}
	return to
}

// stateOf follows all that consumes no character, and finds or makes the state.
func (a *automaton) stateOf(pending []uint32) (found *state, kept bool) {
	s, seen := &state{}, map[uint32]bool{}
	for len(pending) > 0 {
		pc := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if seen[pc] {
			continue
		}
		seen[pc] = true
		switch inst := &a.program.Inst[pc]; inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			pending = append(pending, inst.Out, inst.Arg)
		case syntax.InstNop, syntax.InstCapture:
			pending = append(pending, inst.Out)
		case syntax.InstMatch:
			s.accepts = true
		case syntax.InstRune, syntax.InstRune1:
			s.threads = append(s.threads, pc)
		default:
		}
	}
	slices.Sort(s.threads)
	var key []byte
	for _, pc := range s.threads {
		key = binary.BigEndian.AppendUint32(key, pc)
	}
	if s.accepts {
		key = append(key, 1)
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if known := a.states[string(key)]; known != nil {
		return known, true
	}
	kept = len(a.states) < maxStates
	if kept {
		a.states[string(key)] = s
	}
	return s, kept
}

// sample returns a short match that is not empty, or "" if there is none.
func (a *automaton) sample() string {
	type path struct {
		threads []uint32
		text    string
	}
	seen := map[uint32]bool{}
	for queue := []path{{threads: a.start.threads}}; len(queue) > 0; queue = queue[1:] {
		for _, pc := range queue[0].threads {
			inst := &a.program.Inst[pc]
			i := slices.IndexFunc([]rune(alphabet), inst.MatchRune)
			if seen[pc] || i < 0 {
				continue
			}
			seen[pc] = true
			next, _ := a.stateOf([]uint32{inst.Out})
			text := queue[0].text + alphabet[i:i+1]
			if next.accepts {
				return text
			}
			queue = append(queue, path{next.threads, text})
		}
	}
	return ""
}
