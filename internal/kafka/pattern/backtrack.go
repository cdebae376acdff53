package pattern

import "github.com/topicvet/topicvet/internal/inventory"

// matcher tries a tree's choices in the order that Java does. It counts steps,
// because a timer needs a second thread, which a browser does not have.
type matcher struct {
	text []rune
	// groups are in characters, and start at -1 while unset.
	groups       []inventory.Range
	steps, limit int
	depth        int
}

// maxDepth keeps a long name from exhausting the stack.
const maxDepth = 20_000

func (p *Pattern) newMatcher(name string) *matcher {
	m := &matcher{text: []rune(name), groups: make([]inventory.Range, p.tree.groups+1), limit: stepsPerName}
	for i := range m.groups {
		m.groups[i].Start = -1
	}
	if p.spent.Load() > stepsPerPattern {
		m.limit = allowance(name)
	}
	return m
}

// checkBudget charges a match to the pattern, and returns ErrTooSlow if it went over its limit.
func (p *Pattern) checkBudget(m *matcher, name string) error {
	p.charge(m.steps, name)
	if m.steps > m.limit {
		return ErrTooSlow
	}
	return nil
}

// match reports whether n matches at a place, such that then accepts its end.
func (m *matcher) match(n *node, at int, then func(end int) bool) bool {
	m.steps++
	if m.depth > maxDepth {
		m.steps = m.limit + 1
	}
	if m.steps > m.limit {
		return false
	}
	m.depth++
	matched := m.step(n, at, then)
	m.depth--
	return matched
}

func (m *matcher) step(n *node, at int, then func(int) bool) bool {
	switch n.op {
	case opChar:
		return m.takes(n, at) && then(at+1)
	case opSequence:
		return m.sequence(n.subs, at, then)
	case opChoice:
		for _, sub := range n.subs {
			if m.match(sub, at, then) {
				return true
			}
		}
		return false
	case opRepeat:
		return m.repeat(n, at, then)
	case opGroup:
		return m.group(n, at, then)
	case opAtomic:
		end, ok := m.first(n.subs[0], at)
		return ok && then(end)
	case opAhead:
		_, ok := m.first(n.subs[0], at)
		return ok != n.negated && then(at)
	case opBehind:
		return m.behind(n, at) != n.negated && then(at)
	case opAnchor:
		return n.anchor.matches(m.text, at) && then(at)
	default:
		return m.backreference(n, at, then)
	}
}

func (m *matcher) takes(n *node, at int) bool { return at < len(m.text) && n.takes(m.text[at]) }

// first returns the end of the first way that n matches.
func (m *matcher) first(n *node, at int) (end int, ok bool) {
	ok = m.match(n, at, func(at int) bool {
		end = at
		return true
	})
	return end, ok
}

func (m *matcher) sequence(subs []*node, at int, then func(int) bool) bool {
	for ; len(subs) > 0 && subs[0].op == opChar; subs, at = subs[1:], at+1 {
		m.steps++
		if !m.takes(subs[0], at) {
			return false
		}
	}
	if len(subs) == 0 {
		return then(at)
	}
	return m.match(subs[0], at, func(end int) bool { return m.sequence(subs[1:], end, then) })
}

func (m *matcher) group(n *node, at int, then func(int) bool) bool {
	if n.group == 0 {
		return m.match(n.subs[0], at, then)
	}
	return m.match(n.subs[0], at, func(end int) bool {
		earlier := m.groups[n.group]
		m.groups[n.group] = inventory.Range{Start: at, End: end}
		if then(end) {
			return true
		}
		m.groups[n.group] = earlier
		return false
	})
}

func (m *matcher) repeat(n *node, at int, then func(int) bool) bool {
	switch {
	case n.possessive:
		return m.possess(n, at, then)
	case n.subs[0].op != opChar:
		return m.loop(n, 0, at, then)
	}
	most := 0
	for most < n.max && m.takes(n.subs[0], at+most) {
		most++
	}
	m.steps += most
	for i := 0; i <= most-n.min && m.steps <= m.limit; i++ {
		count := most - i
		if n.lazy {
			count = n.min + i
		}
		if then(at + count) {
			return true
		}
	}
	return false
}

// loop goes on with a repeat that has had count rounds. An empty round ends it.
func (m *matcher) loop(n *node, count, at int, then func(int) bool) bool {
	enough := count >= n.min
	return enough && n.lazy && then(at) ||
		count < n.max && m.match(n.subs[0], at, func(end int) bool {
			if end == at {
				return then(end)
			}
			return m.loop(n, count+1, end, then)
		}) ||
		enough && !n.lazy && then(at)
}

// possess takes all the rounds that it can, and reconsiders none of them.
func (m *matcher) possess(n *node, at int, then func(int) bool) bool {
	for count := 0; count < n.max; count++ {
		end, ok := m.first(n.subs[0], at)
		if !ok && count < n.min {
			return false
		}
		if !ok || end == at && count >= n.min {
			break
		}
		at = end
	}
	return then(at)
}

func (m *matcher) behind(n *node, at int) bool {
	for length := n.min; length <= min(n.max, at); length++ {
		if m.match(n.subs[0], at-length, func(end int) bool { return end == at }) {
			return true
		}
	}
	return false
}

func (m *matcher) backreference(n *node, at int, then func(int) bool) bool {
	if n.group >= len(m.groups) || m.groups[n.group].Start < 0 {
		return false
	}
	for _, r := range m.text[m.groups[n.group].Start:m.groups[n.group].End] {
		m.steps++
		if at == len(m.text) || n.fold(m.text[at]) != n.fold(r) {
			return false
		}
		at++
	}
	return then(at)
}
