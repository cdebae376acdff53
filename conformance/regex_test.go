//go:build conformance

package conformance

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/kafka/pattern"
)

func (g generator) oneOf(choices string) string {
	fields := strings.Fields(choices)
	return fields[g.IntN(len(fields))]
}

// regex is mostly valid, and now and then has a stray piece of syntax.
func (g generator) regex(depth int) string {
	var out strings.Builder
	for range g.between(1, 3) {
		switch kind := g.IntN(20); {
		case kind < 8:
			out.WriteString(g.oneOf(`a a b b A . . . \. - _ 1 é \w \W \d \D \s \S \h \V \x61 \x{62} \u0041 \0141 \Qa.\E \Q1\E`))
		case kind < 10:
			out.WriteString(g.characterClass(1))
		case kind < 15 && depth > 0:
			out.WriteString(g.oneOf(`( ( ( ( (?: (?: (?<n> (?> (?= (?! (?<= (?<! (?i: (?-i:`) + g.regex(depth-1) + ")")
		case kind < 16:
			out.WriteString(g.oneOf(`^ $ \A \z \Z \G \1 \1 \2 \k<n> (?i) (?iu) (?s) (?m) (?d) (?x)`))
		case kind < 17:
			out.WriteString(g.oneOf(`\p{Alpha} \p{Lower} \P{Upper} \p{Punct} \pL \p{Lu} \p{IsLatin} \p{javaLowerCase} \p{IsAlphabetic} \p{gc=Nd}`))
		case kind < 18 && g.IntN(3) == 0:
			out.WriteString(g.text([]rune(`()[]{}\*+?^-&,# 1EQpkx<>`), g.between(1, 3)))
		default:
			out.WriteString(g.oneOf(`| | .* .+`))
			continue
		}
		if g.IntN(3) == 0 {
			out.WriteString(g.oneOf(`* * + + ? ? *? +? ?? *+ ++ ?+ {2} {0,1} {0,2} {1,} {1,2}? {2}+`))
		}
	}
	return out.String()
}

func (g generator) characterClass(depth int) string {
	class := g.oneOf(`[ [ [^`)
	for range g.between(1, 4) {
		if depth > 0 && g.IntN(5) == 0 {
			class += g.characterClass(depth - 1)
		} else {
			class += g.oneOf(`a b A . _ - ^ a-z A-Z 0-9 \w \d \W &&a-b &&[^a] \p{Lower} \Q.-\E [:alpha:]`)
		}
	}
	return class + "]"
}

func TestPatternsAnswerAsJavaDoes(t *testing.T) {
	g := newGenerator(9)
	var inputs, cases, ours []string
	matches := 0
	const patterns = 20_000
	for range patterns {
		expr, replacement := g.regex(2), g.oneOf(`<$0> <$0> <$1> $1$2 $11 ${n} \$x $`)
		names := make([]string, 12)
		for i := range names {
			names[i] = g.text([]rune([]string{"ab", "aabbA1._-", "aAbéÉ \r\n"}[i%3]), g.between(0, 4))
		}
		compiled, err := pattern.Compile(expr, pattern.Java)
		if _, ok := errors.AsType[*pattern.UnsupportedError](err); ok {
			continue
		}
		input, answer := fmt.Sprintf("%x:%x", expr, replacement), "invalid"
		for _, name := range names {
			input += fmt.Sprintf(":%x", name)
		}
		if err == nil {
			answer = routed(compiled, replacement, names)
			matches += len(names) - strings.Count(answer, "-")
		}
		inputs, ours = append(inputs, input), append(ours, answer)
		cases = append(cases, fmt.Sprintf("%#q to %#q on %q", expr, replacement, names))
	}
	if len(inputs) < patterns*9/10 || matches < patterns/2 {
		t.Fatalf("too weak a test: %d patterns, %d matches", len(inputs), matches)
	}

	javas := askJava(t, "testdata/Regexes.java", inputs)
	for i := range inputs {
		if javas[i] != ours[i] {
			t.Errorf("%s: Java says %s, we say %s", cases[i], javas[i], ours[i])
		}
	}
}

func routed(p *pattern.Pattern, replacement string, names []string) string {
	var out strings.Builder
	for _, name := range names {
		switch result, matched, err := p.Replace(name, replacement); {
		case err != nil:
			out.WriteString("throws,")
		case matched:
			out.WriteString(hex.EncodeToString([]byte(result)) + ",")
		default:
			out.WriteString("-,")
		}
	}
	return out.String()
}
