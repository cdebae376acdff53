package convention

import (
	"regexp/syntax"
	"slices"
)

// MayContain reports whether a character can occur in a name that follows the convention.
func (c *Convention) MayContain(character rune) bool {
	parsed, err := syntax.Parse(c.regex, syntax.Perl)
	if err != nil {
		return true
	}
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil {
		return true
	}
	return slices.ContainsFunc(program.Inst, func(step syntax.Inst) bool { return len(step.Rune) > 0 && step.MatchRune(character) })
}
