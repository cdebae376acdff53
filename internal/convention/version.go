package convention

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/text/glyph"
)

const decimal = "0123456789"

// versionNumber returns the digits of "2", "v2" or "V2".
func versionNumber(text string) (string, bool) {
	if text != "" && (text[0] == 'v' || text[0] == 'V') {
		text = text[1:]
	}
	return text, text != "" && strings.Trim(text, decimal) == ""
}

// AdvisesVersion reports whether a name that leaves out its version is worth a warning.
func (c *Convention) AdvisesVersion() bool { return c.advisesVersion }

// LacksVersion reports whether the convention advises a version, and a name does not end in one.
func (c *Convention) LacksVersion(name string) bool {
	return c.advisesVersion && !c.version.Accepts(name[strings.LastIndexByte(name, '.')+1:])
}

// WithVersion returns a name that LacksVersion with a first version.
func (c *Convention) WithVersion(name string) string { return name + "." + c.version.Example }

// NextVersion returns the name for an incompatible change to a topic's schema:
// x gives x.1, x.1 gives x.2 and x.v1 gives x.v2. If the name follows one of
// the conventions, so does the result.
func NextVersion(conventions []*Convention, name string) (string, error) {
	i := slices.IndexFunc(conventions, func(c *Convention) bool { return c.Matches(name) })
	if i < 0 {
		next := nextAtEnd(name)
		if versioned := name + ".v1"; next == name+".1" && !AnyMatches(conventions, next) && AnyMatches(conventions, versioned) {
			return versioned, nil
		}
		return next, nil
	}
	c, next := conventions[i], nextAtEnd(name)
	if c.version != nil && !c.advisesVersion {
		next = c.nextInField(name)
	}
	if !AnyMatches(conventions, next) {
		return "", fmt.Errorf("the template %s does not allow a later version of %s", c.template, glyph.Quote(name))
	}
	return next, nil
}

func nextAtEnd(name string) string {
	i := strings.LastIndexAny(name, "._-")
	// A bare number after a dash is part of a word, as in "eu-west-1".
	if number, ok := versionNumber(name[i+1:]); ok && i >= 0 && (name[i] == '.' || number != name[i+1:]) {
		return increment(name)
	}
	return name + ".1"
}

func (c *Convention) nextInField(name string) string {
	pieces, _ := c.align(name, true)
	values := map[string]string{}
	for _, p := range pieces {
		if p.field == c.version {
			return name[:p.Start] + increment(p.fix) + name[p.End:]
		} else if p.field != nil && p.field.Name != "" {
			values[p.field.Name] = p.fix
		}
	}
	values[c.version.Name] = c.version.Example
	next, _ := c.Build(values)
	// Build leaves out optional literals, and so would name another topic.
	if len(next) <= len(name) || slices.ContainsFunc(pieces, func(p piece) bool { return !strings.Contains(next, p.fix) }) {
		return c.WithVersion(name)
	}
	return next
}

// increment raises the last number in text, of any size. It
// keeps leading zeros, and returns "" if there is no number.
func increment(text string) string {
	end := strings.LastIndexAny(text, decimal) + 1
	if end == 0 {
		return ""
	}
	out := []byte(text)
	i := end - 1
	for ; i >= 0 && out[i] == '9'; i-- {
		out[i] = '0'
	}
	if i >= 0 && '0' <= out[i] && out[i] < '9' {
		out[i]++
		return string(out)
	}
	return string(slices.Insert(out, i+1, '1'))
}
