package pattern

import (
	"errors"
	"fmt"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// Replace rewrites a name as Connect's RegexRouter does. If the pattern matches
// all of the name, the first match that a search finds is replaced, and that
// may be shorter. The error is ErrTooSlow, or says why Java would throw.
func (p *Pattern) Replace(name, replacement string) (result string, matched bool, err error) {
	if p.dialect != Java {
		return name, false, &UnsupportedError{"only a Java pattern can replace"}
	}
	matched, err = p.Matches(name)
	if !matched {
		return name, false, err
	}
	m := p.newMatcher(name)
	end, _ := m.first(p.tree.root, 0)
	if err := p.checkBudget(m, name); err != nil {
		return name, false, err
	}
	m.groups[0] = inventory.Range{End: end}
	result, err = p.tree.expand(replacement, m)
	if err != nil {
		return name, true, err
	}
	return result + string(m.text[end:]), true, nil
}

func (t *tree) expand(replacement string, m *matcher) (string, error) {
	var out strings.Builder
	for rest := replacement; rest != ""; {
		switch c := rest[0]; {
		case c == '$':
			group, after, err := t.reference(rest[1:])
			if err != nil {
				return "", err
			}
			if at := m.groups[group]; at.Start >= 0 {
				out.WriteString(string(m.text[at.Start:at.End]))
			}
			rest = after
		case rest == `\`:
			return "", errors.New("the replacement ends in a backslash")
		case c == '\\':
			out.WriteByte(rest[1])
			rest = rest[2:]
		default:
			out.WriteByte(c)
			rest = rest[1:]
		}
	}
	return out.String(), nil
}

// reference reads what follows a "$". It takes as many digits as name a group.
func (t *tree) reference(text string) (group int, rest string, err error) {
	if braced, ok := strings.CutPrefix(text, "{"); ok {
		name, rest, closed := strings.Cut(braced, "}")
		if !closed {
			return 0, "", errors.New(`the replacement has a "${" that is never closed`)
		}
		if t.names[name] == 0 {
			return 0, "", fmt.Errorf("the pattern has no group named %s", glyph.Quote(name))
		}
		return t.names[name], rest, nil
	}
	if text == "" || !isDigit(rune(text[0])) {
		return 0, "", errors.New(`the replacement has a "$" with no group after it`)
	}
	group, rest = int(text[0]-'0'), text[1:]
	if group > t.groups {
		return 0, "", fmt.Errorf("the pattern has no group %d", group)
	}
	for rest != "" && isDigit(rune(rest[0])) && group*10+int(rest[0]-'0') <= t.groups {
		group, rest = group*10+int(rest[0]-'0'), rest[1:]
	}
	return group, rest, nil
}
