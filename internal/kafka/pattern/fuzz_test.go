package pattern

import (
	"errors"
	"testing"

	"github.com/topicvet/topicvet/internal/support/fuzzing"
)

// FuzzTranslation checks that every text is a pattern or a clear refusal, and
// that an example made from a pattern is one that it matches.
func FuzzTranslation(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	for _, seed := range []string{`orders\..*`, `(?i)\Qa.b\E++`, `[a-z&&[^x]]{1,2}\p{Alpha}`,
		`(?<n>a)\k<n>(?<!b)(?>c|d)`, `^[[:alpha:]]+$`, `(?x) a # b`} {
		corpus.Add(seed, "orders.v1")
	}
	corpus.Fuzz(func(t *testing.T, expr, name string) error {
		for _, dialect := range Dialects() {
			Meant(expr, dialect)
			compiled, err := Compile(expr, dialect)
			if refusal, ok := errors.AsType[*SyntaxError](err); ok {
				if mark := refusal.Mark(expr); mark.Start < 0 || mark.Start > mark.End || mark.End > len(expr) {
					t.Fatalf("%s marks %v in %q", dialect, mark, expr)
				}
				continue
			} else if _, ok := errors.AsType[*UnsupportedError](err); ok {
				continue
			} else if err != nil {
				t.Fatalf("%s on %q: %v", dialect, expr, err)
			}
			if _, err := compiled.Select([]string{name}, true); err != nil && !errors.Is(err, ErrTooSlow) {
				t.Fatalf("%s: %q on %q: %v", dialect, expr, name, err)
			}
			if example, found, _ := Example([]*Pattern{compiled}, nil); found {
				if matches, err := compiled.Matches(example); err == nil && !matches {
					t.Fatalf("%s: %q does not match its example %q", dialect, expr, example)
				}
			}
		}
		return refusalByAll(expr)
	})
}

// refusalByAll returns an error if no dialect compiles the pattern.
func refusalByAll(expr string) (err error) {
	for _, dialect := range Dialects() {
		_, err = Compile(expr, dialect)
		if err == nil {
			break
		}
	}
	return err
}
