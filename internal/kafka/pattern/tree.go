package pattern

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// tree is a parsed pattern, with its flags already applied.
type tree struct {
	root *node
	// groups counts the capturing groups, and names gives their numbers.
	groups int
	names  map[string]int
}

type op uint8

const (
	opChar op = iota
	opSequence
	opChoice
	opRepeat
	opGroup
	opAtomic
	opAhead
	opBehind
	opAnchor
	opBackreference
)

const unbounded = math.MaxInt32

type node struct {
	op   op
	subs []*node
	// class is what an opChar takes, and ascii the same as a table.
	class class
	ascii asciiSet
	// min and max bound an opRepeat's count, or the length that an opBehind sees.
	min, max         int
	lazy, possessive bool
	negated          bool
	// group is the number of an opGroup (0 if it does not capture) or of the
	// group that an opBackreference repeats, with fold applied to both.
	group  int
	fold   func(rune) rune
	anchor anchor
}

func char(c class) *node {
	n := &node{op: opChar, class: c}
	for r := range rune(128) {
		if c(r) {
			n.ascii[r/64] |= 1 << (r % 64)
		}
	}
	return n
}

func sequence(subs ...*node) *node { return &node{op: opSequence, subs: subs} }

func repeat(sub *node, least, most int) *node {
	return &node{op: opRepeat, subs: []*node{sub}, min: least, max: most}
}

func (n *node) takes(r rune) bool {
	if r < 128 {
		return n.ascii.has(byte(r))
	}
	return n.class(r)
}

// contains reports whether the node or any below it passes a test.
func (n *node) contains(test func(*node) bool) bool {
	return test(n) || slices.ContainsFunc(n.subs, func(sub *node) bool { return sub.contains(test) })
}

// width returns the least and the most characters that the node can take.
func (n *node) width() (least, most int) {
	switch n.op {
	case opChar:
		return 1, 1
	case opAhead, opBehind, opAnchor:
		return 0, 0
	case opBackreference:
		return 0, unbounded
	}
	for i, sub := range n.subs {
		low, high := sub.width()
		if n.op == opChoice && i > 0 {
			least, most = min(least, low), max(most, high)
		} else {
			least, most = capped(int64(least)+int64(low)), capped(int64(most)+int64(high))
		}
	}
	if n.op == opRepeat {
		return capped(int64(least) * int64(n.min)), capped(int64(most) * int64(n.max))
	}
	return least, most
}

func capped(n int64) int { return int(min(n, unbounded)) }

// translate writes Go syntax that matches the same printable names, if there is any.
func (n *node) translate(out *strings.Builder) bool {
	switch n.op {
	case opChar:
		n.ascii.translate(out)
		return true
	case opAnchor:
		out.WriteString(n.anchor.linear)
		return n.anchor.linear != ""
	case opAtomic, opAhead, opBehind, opBackreference:
		return false
	}
	if n.possessive || n.min > 1 && n.endsEarly() {
		return false
	}
	out.WriteString("(?:")
	for i, sub := range n.subs {
		if n.op == opChoice && i > 0 {
			out.WriteByte('|')
		}
		if !sub.translate(out) {
			return false
		}
	}
	out.WriteByte(')')
	if n.op == opRepeat && n.max == unbounded {
		fmt.Fprintf(out, "{%d,}", n.min)
	} else if n.op == opRepeat {
		fmt.Fprintf(out, "{%d,%d}", n.min, n.max)
	}
	return true
}

// endsEarly reports whether it shows that Java leaves a loop after an empty
// round, even with rounds still owed: (^|a){2} does not match "a".
func (n *node) endsEarly() bool {
	least, _ := n.subs[0].width()
	return least == 0 && n.contains(func(sub *node) bool { return sub.op == opAnchor })
}

type asciiSet [2]uint64

func (s asciiSet) has(c byte) bool { return s[c/64%2]&(1<<(c%64)) != 0 }

func (s asciiSet) translate(out *strings.Builder) {
	if s == (asciiSet{}) {
		out.WriteString(`[^\s\S]`)
		return
	}
	out.WriteByte('[')
	for c := byte(0); c < 128; c++ {
		if s.has(c) {
			first := c
			for c < 127 && s.has(c+1) {
				c++
			}
			fmt.Fprintf(out, `\x%02x-\x%02x`, first, c)
		}
	}
	out.WriteByte(']')
}
