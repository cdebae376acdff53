//go:build conformance

package conformance

import (
	"strconv"
	"testing"
)

func TestNamesGetTheBrokersVerdict(t *testing.T) {
	admin := sharedBroker(t).MustAdmin(t)
	names := newGenerator(1).names()
	seen := map[verdict]int{}
	for i, name := range names {
		// A subtest deletes its topic, so that no name can collide with an earlier one.
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			broker := createTopic(t, admin, name)
			seen[broker]++
			if ours := predict(t, name); ours != broker {
				t.Errorf("%+q: the broker says %q, we say %q", name, broker, ours)
			}
		})
	}
	requireVerdicts(t, seen, len(names), created, emptyName, dotName, tooLong, illegalCharacter)
}

func TestPairsGetTheBrokersVerdict(t *testing.T) {
	admin := sharedBroker(t).MustAdmin(t)
	pairs := newGenerator(2).pairs(128)
	seen := map[verdict]int{}
	for i, pair := range pairs {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			first, second := pair[0], pair[1]
			mustCreateTopic(t, admin, first)
			broker := createTopic(t, admin, second)
			seen[broker]++
			if ours := predict(t, second, first); ours != broker {
				t.Errorf("%q after %q: the broker says %q, we say %q", second, first, broker, ours)
			}
		})
	}
	requireVerdicts(t, seen, len(pairs), created, collides, exists)
}

// requireVerdicts guards the generator: agreement on inputs that miss a rule proves nothing about it.
func requireVerdicts(t *testing.T, seen map[verdict]int, inputs int, want ...verdict) {
	t.Helper()
	ran := 0
	for _, n := range seen {
		ran += n
	}
	t.Logf("%d of %d inputs: %v", ran, inputs, seen)
	if ran < inputs {
		return // -run chose some of the subtests, or one has failed already
	}
	for _, v := range want {
		if seen[v] == 0 {
			t.Errorf("no input got the verdict %q", v)
		}
	}
}
