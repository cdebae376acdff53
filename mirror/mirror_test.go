package mirror

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var dotted = Settings{Separator: "."}

func separated(separator string) Policy { return NewDefault(Settings{Separator: separator}) }

func templated(t *testing.T, template string) Policy {
	t.Helper()
	p, err := NewTemplate(template, dotted)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestReading(t *testing.T) {
	orNull := func(text string, ok bool) string {
		if !ok {
			return "null"
		}
		return text
	}
	suffix := templated(t, "{topic}.from-{source}")
	for _, c := range []struct {
		policy      Policy
		topic, want string // source|upstream|original
	}{
		{separated("."), "", "null|null|"},
		{separated("."), "eu.us.cart", "eu|us.cart|cart"},
		{separated("."), "eu..", "null|null|eu.."},
		{separated("."), ".cart", "|cart|cart"},
		{separated("."), "eu..cart.", "eu|.cart.|cart."},
		{separated("__"), "eu___", "eu|_|_"},
		{separated(""), "cart", "c|art|t"},
		{NewIdentity("eu", dotted), "us.cart", "eu|us.cart|us.cart"},
		{NewIdentity("eu", dotted), "us.myheartbeats", "us|myheartbeats|myheartbeats"},
		{NewIdentity("eu", dotted), "heartbeats", "null|null|heartbeats"},
		{suffix, "a.cart.from-eu.from-us-1", "us-1|a.cart.from-eu|a.cart"},
		{suffix, ".from-eu", "null|null|.from-eu"},
		{suffix, "cart.from-", "null|null|cart.from-"},
		{templated(t, "dr{separator}{source}_{topic}.copy"), "dr.eu_my_cart.copy", "eu|my_cart|my_cart"},
		{templated(t, "dr.{topic}"), "dr.cart", "null|cart|cart"},
	} {
		got := orNull(c.policy.Source(c.topic)) + "|" + orNull(c.policy.Upstream(c.topic)) + "|" + c.policy.Original(c.topic)
		if got != c.want {
			t.Errorf("%q: got %s, want %s", c.topic, got, c.want)
		}
	}
}

func TestReplicatesByBehaviour(t *testing.T) {
	for topic, want := range map[string][4]bool{
		"cart":                    {true, true, true, true},
		"shop.us":                 {true, true, true, true},
		"shop.us.cart":            {},
		"shop.eu.cart":            {true, true, false, false},
		"cart-internal":           {false, true, true, true},
		"x.checkpoints.internal":  {},
		"mm2-status.far.internal": {},
		"cart.replica":            {},
		".cart":                   {},
		"ca\nrt":                  {},
	} {
		for i, b := range []Behaviour{Kafka39, Kafka40, Kafka44, 0} {
			if got := Replicates(NewDefault(Settings{Behaviour: b, Separator: "."}), b, "eu", "us", topic); got != want[i] {
				t.Errorf("%q in behaviour %d: got %t", topic, b, got)
			}
		}
	}
	if !Replicates(NewIdentity("eu", dotted), Kafka44, "eu", "us", "cart") {
		t.Error("the identity policy takes its own source for a cycle")
	}
}

func TestDefaultFilterAgreesWithItsRegexes(t *testing.T) {
	for _, b := range []Behaviour{Kafka39, Kafka40} {
		exclude := regexp.MustCompile("^(?:" + strings.Join(DefaultExclude(b), "|") + ")$")
		for _, start := range []string{"", "_", "__", "mm2", "mm2-x", "x"} {
			for _, end := range []string{"", "internal", ".internal", "-internal", "_internal", ".replica", "-replica"} {
				if name := start + end; passesDefaultFilter(b, name) == exclude.MatchString(name) {
					t.Errorf("%q in behaviour %d", name, b)
				}
			}
		}
	}
}

func TestOwnTopics(t *testing.T) {
	for keepDots, want := range map[bool]string{
		false: "eu_checkpoints_internal mm2-offset-syncs_eu_internal",
		true:  "eu.checkpoints.internal mm2-offset-syncs.eu.internal",
	} {
		p := NewDefault(Settings{Separator: "_", DottedInternalTopics: keepDots})
		if got := p.CheckpointsTopic("eu") + " " + p.OffsetSyncsTopic("eu"); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestBadTemplates(t *testing.T) {
	for template, want := range map[string]string{
		"":                           "must contain {topic} exactly once",
		"{topic}{topic}":             "must contain {topic} exactly once",
		"{source}{topic}{source}":    "only once",
		"{target}.{topic}":           `unknown field "{target}"`,
		"{topic}.{source":            `unmatched "{"`,
		"{topic}}":                   `unmatched "}"`,
		"{sou{separator}rce}{topic}": "unknown field",
	} {
		if _, err := NewTemplate(template, dotted); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", template, err, want)
		}
	}
}

type endless struct{ Policy }

func (endless) Source(string) (string, bool)         { return "far", true }
func (endless) Upstream(topic string) (string, bool) { return topic + "x", true }

func TestIsCycleEnds(t *testing.T) {
	if IsCycle(endless{}, Kafka44, "eu", "us", "cart") {
		t.Error("a chain that never meets the target is a cycle")
	}
}

type nothingInternal struct{ Policy }

func (nothingInternal) IsInternal(string) bool { return false }

type oneHopOriginal struct{ Policy }

func (p oneHopOriginal) Original(topic string) string {
	if upstream, ok := p.Upstream(topic); ok {
		return upstream
	}
	return topic
}

func TestVerify(t *testing.T) {
	for _, c := range []struct {
		policy        Policy
		aliases, want string
	}{
		{separated("."), "", ""},
		{separated("."), "us-east us-west sales orders us-east", ""},
		{separated("."), "us.east eu", "inverse[us.east] nesting[us.east] no-return[us.east]"},
		{separated("__"), "a_ b", "inverse[a_] nesting[a_] no-return[a_] heartbeats[a_]"},
		{separated("."), "__a", "internal[__a]"},
		{separated(""), "A B", "heartbeats[A B]"},
		{separated(". "), "A B", "legal[A B]"},
		{NewIdentity("A", dotted), "A B", "nesting[A B] distinct[A B] no-return[A B]"},
		{templated(t, "{topic}.from-{source}"), "us.east us-west", ""},
		{templated(t, "{topic}-{source}"), "us-east eu", "inverse[us-east] nesting[us-east] no-return[us-east]"},
		{templated(t, "dr.{topic}"), "A B", "inverse[A B] nesting[A B] distinct[A B] no-return[A B]"},
		{nothingInternal{separated(".")}, "A B", "internal[A B]"},
		{oneHopOriginal{separated(".")}, "A B", "nesting[A B]"},
	} {
		var got []string
		for _, v := range Verify(c.policy, strings.Fields(c.aliases)...) {
			got = append(got, fmt.Sprintf("%s%v", v.Law, v.Aliases))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s for %q: got %v, want %s", c.policy.RemoteName("S", "t"), c.aliases, got, c.want)
		}
	}
}

func TestMisreadingsOfIdentity(t *testing.T) {
	if got := Misreadings(NewIdentity("A", dotted), "A", "B"); len(got) > 0 {
		t.Errorf("got %v", got)
	}
}

func TestDecisionsDoNotAllocate(t *testing.T) {
	policies := []Policy{separated("."), NewIdentity("eu", dotted), templated(t, "{topic}.from-{source}")}
	allocations := testing.AllocsPerRun(10, func() {
		if slices.ContainsFunc(policies, func(p Policy) bool { return !Replicates(p, 0, "eu", "us", "a.b.from-c") }) {
			t.Error("not replicated")
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
