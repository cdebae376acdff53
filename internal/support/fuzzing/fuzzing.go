// Package fuzzing has what all fuzz targets share. Only tests import it.
package fuzzing

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
)

// A Corpus is the seeds of one fuzz target. Generated input may be refused, but a seed may not:
// a seed that does not parse never takes the fuzzer past the parser.
type Corpus struct {
	f     *testing.F
	seeds [][]any
}

// NewCorpus returns a corpus with no seeds.
func NewCorpus(f *testing.F) *Corpus { return &Corpus{f: f} }

// Add adds a seed, as [testing.F.Add] does.
func (c *Corpus) Add(args ...any) {
	c.f.Helper()
	c.f.Add(args...)
	c.seeds = append(c.seeds, args)
}

// Fuzz is like [testing.F.Fuzz], but the target returns an error if its input was refused.
func (c *Corpus) Fuzz(target any) {
	c.f.Helper()
	if len(c.seeds) == 0 {
		c.f.Fatal("the fuzz target has no seeds")
	}
	function := reflect.ValueOf(target)
	withoutResult := reflect.FuncOf(slices.Collect(function.Type().Ins()), nil, false)
	c.f.Fuzz(reflect.MakeFunc(withoutResult, func(args []reflect.Value) []reflect.Value {
		if err := c.try(function, args); err != nil {
			args[0].Interface().(*testing.T).Error(err)
		}
		return nil
	}).Interface())
}

// try calls the target, and returns an error if it refuses a seed.
func (c *Corpus) try(target reflect.Value, args []reflect.Value) error {
	refusal, isRefused := target.Call(args)[0].Interface().(error)
	if !isRefused {
		return nil
	}
	var input []any
	for _, arg := range args[1:] {
		input = append(input, arg.Interface())
	}
	if slices.ContainsFunc(c.seeds, func(seed []any) bool { return reflect.DeepEqual(seed, input) }) {
		return fmt.Errorf("the seed %q does not parse: %w", input, refusal)
	}
	return nil
}

// ErrNothingRead is the refusal of an input in which a reader found nothing.
var ErrNothingRead = errors.New("nothing was read from it")

// Inspect fails the test if an entry has no place, or any place is outside its file.
// It returns an error if a file was refused or nothing was found.
func Inspect(t *testing.T, inv *inventory.Inventory) error {
	t.Helper()
	entries := 0
	inv.EachEntrySpan(func(span *inventory.Span) {
		entries++
		if span.File == nil {
			t.Fatal("an entry has no place")
		}
	})
	inv.EachSpan(func(span *inventory.Span) {
		if span.File != nil && (span.Start < 0 || span.Start > span.End || int(span.End) > len(span.File.Text)) {
			t.Fatalf("the place %d to %d is not in the %d bytes of %s", span.Start, span.End, len(span.File.Text), span.File.Path)
		}
	})
	if len(inv.Unreadable) > 0 {
		return errors.New(inv.Unreadable[0].Reason)
	}
	if entries+len(inv.Logins)+len(inv.Connectors)+len(inv.MirrorConfigs)+len(inv.Topologies) > countSkippedFiles(inv) {
		return nil
	}
	return ErrNothingRead
}

func countSkippedFiles(inv *inventory.Inventory) (count int) {
	for _, unchecked := range inv.Unchecked {
		if unchecked.IsFile() {
			count++
		}
	}
	return count
}
