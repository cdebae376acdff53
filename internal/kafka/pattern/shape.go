package pattern

// shape is the short cut for the commonest patterns: a fixed start, perhaps a
// gap of any length, and a fixed end, as in mm2.*\.internal.
type shape struct {
	head, tail []asciiSet
	hasGap     bool
	gap        asciiSet
	// gapIsOpen is set if the gap takes every printable character.
	gapIsOpen bool
}

// shapesOf returns a shape for each alternative, or nil if one has none.
func shapesOf(n *node) []shape {
	switch {
	case n.op == opGroup, n.op == opSequence && len(n.subs) == 1:
		return shapesOf(n.subs[0])
	case n.op == opChoice:
		var all []shape
		for _, sub := range n.subs {
			shapes := shapesOf(sub)
			if shapes == nil {
				return nil
			}
			all = append(all, shapes...)
		}
		return all
	}
	parts := flatten(nil, n)
	if len(parts) > 0 && parts[0].anchor.linear == `\A` {
		parts = parts[1:]
	}
	if last := len(parts) - 1; last >= 0 && parts[last].anchor.linear == `\z` {
		parts = parts[:last]
	}
	var s shape
	for _, part := range parts {
		if !s.add(part) {
			return nil
		}
	}
	return []shape{s}
}

func flatten(parts []*node, n *node) []*node {
	if n.op != opGroup && n.op != opSequence {
		return append(parts, n)
	}
	for _, sub := range n.subs {
		parts = flatten(parts, sub)
	}
	return parts
}

func (s *shape) add(n *node) bool {
	switch {
	case n.op == opChar && s.hasGap:
		s.tail = append(s.tail, n.ascii)
	case n.op == opChar:
		s.head = append(s.head, n.ascii)
	case n.op == opRepeat && n.subs[0].op == opChar && n.min <= 1 && n.max == unbounded && !n.possessive && !s.hasGap:
		s.hasGap, s.gap, s.gapIsOpen = true, n.subs[0].ascii, true
		if n.min == 1 {
			s.head = append(s.head, s.gap)
		}
		for c := byte(' '); c <= '~'; c++ {
			s.gapIsOpen = s.gapIsOpen && s.gap.has(c)
		}
	default:
		return false
	}
	return true
}

func anyFits(shapes []shape, name string) bool {
	for i := range shapes {
		if shapes[i].fits(name) {
			return true
		}
	}
	return false
}

func (s *shape) fits(name string) bool {
	start, end := len(s.head), len(name)-len(s.tail)
	if start > end || start < end && !s.hasGap || !startsWith(name, s.head) || !startsWith(name[end:], s.tail) {
		return false
	}
	for i := start; i < end && !s.gapIsOpen; i++ {
		if !s.gap.has(name[i]) {
			return false
		}
	}
	return true
}

func startsWith(text string, sets []asciiSet) bool {
	for i, set := range sets {
		if !set.has(text[i]) {
			return false
		}
	}
	return true
}
