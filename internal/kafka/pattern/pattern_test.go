package pattern

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/fuzzing"
)

func mustCompile(tb testing.TB, expr string, dialect Dialect) *Pattern {
	tb.Helper()
	p, err := Compile(expr, dialect)
	if err != nil {
		tb.Fatalf("%s %#q: %v", dialect, expr, err)
	}
	return p
}

func TestMatches(t *testing.T) {
	for _, c := range []struct {
		dialect       Dialect
		expr, yes, no string
	}{
		{Java, `mm2.*\.internal|__.+`, "mm2.internal mm2-é.internal __x", "mm2 __ a.internal"},
		{Java, `ab[^.]*bc`, "abbc ab-bc", "abc ab.bc"},
		{Java, `\Qa.b\E+`, "a.b a.bb", "axb a.ba.b"},
		{Java, `[a-f&&[^c]][x[0-9]]`, "a1 fx", "c1 g1"},
		{Java, `[a-z&&[b]cd&&d]`, "b d", "a c"},
		{Java, `[[:upper:]]+`, "pure", "A"},
		{Java, `(?i)é\p{Lower}`, "éA", "Éa"},
		{Java, `(?iu)é`, "É", "e"},
		{Java, "(?x) a + # more\n b", "aab", "b"},
		{Java, `(?!tmp).*(?<!\.dlq)`, "a tm", "tmp1 a.dlq"},
		{Java, `(\w+)-\1`, "eu-eu", "eu-us"},
		{Java, `a*+a|b`, "b", "a aa"},
		{Java, `(^|a){2}`, "aa", "a"},
		{Java, `a{1,2000}`, "aaa", "b"},
		{RE2, `[[:upper:]]+`, "A", "pure"},
		{RE2, `(?P<n>a)\Q.`, "a.", "ax"},
		{RE2, `[(?<]a{`, "<a{", "a"},
		{Librdkafka, `scans.*`, "scans.*", "scans.eu"},
		{Librdkafka, `^scans|eu$`, "scans scans.us all.eu", "my-scans eu.1"},
		{Librdkafka, `^v\d[[:digit:]]`, "vd1", "v11"},
	} {
		p := mustCompile(t, c.expr, c.dialect)
		for want, names := range map[bool]string{true: c.yes, false: c.no} {
			for name := range strings.FieldsSeq(names) {
				if got, err := p.Matches(name); got != want || err != nil {
					t.Errorf("%s %#q on %q = %v, %v", c.dialect, c.expr, name, got, err)
				}
			}
		}
	}
}

func TestRefusalsPointAtTheFault(t *testing.T) {
	for _, c := range []struct {
		dialect       Dialect
		before, fault string
	}{
		{Java, ``, `*.a`}, {Java, `é`, `(a`}, {Java, `\Q(\E`, `)`}, {Java, `a`, `{b}`}, {Java, `[`, `z-a]`},
		{Java, `(?`, `P<n>a)`}, {Java, `a`, `\p{alpha}`}, {Java, `a`, `(?<=(b|c)+)`}, {Java, `(?`, ``}, {Java, `a`, `\`},
		{RE2, `a`, `(?!b)`}, {RE2, `a`, `(?<n>b)`}, {RE2, `a`, `\p{ASCII}`}, {RE2, `a`, `)b`}, {RE2, `(?P<n>a)`, `(?P<n>b)`},
		{Librdkafka, `^`, `*a`}, {Librdkafka, `^(`, `?!a)`}, {Librdkafka, `^a`, `\1`},
	} {
		_, err := Compile(c.before+c.fault, c.dialect)
		if refusal, ok := errors.AsType[*SyntaxError](err); !ok || refusal.Offset != len(c.before) {
			t.Errorf("%s %#q: %#v", c.dialect, c.before+c.fault, err)
		}
	}
}

func TestVetLeavesWhatItCannotWorkOutUnchecked(t *testing.T) {
	inv := &inventory.Inventory{}
	kept := []string{`a.*`, `*invalid`}
	for _, expr := range append(kept, `\X`, `\p{InGreek}`, `a(?<=.*b.*)`, strings.Repeat("(", 5000)) {
		inv.Add(inventory.Name{Value: inventory.Value{Text: expr}, Kind: inventory.Pattern})
	}
	inv.Add(inventory.Name{Value: inventory.Value{Text: `^v\d`}, Kind: inventory.Pattern, Flags: inventory.Librdkafka})
	Vet(inv)
	if len(inv.Unchecked) != 5 || !slices.EqualFunc(inv.Names, kept, func(n inventory.Name, text string) bool { return n.Text == text }) {
		t.Errorf("kept %v, unchecked %d", inv.Names, len(inv.Unchecked))
	}
}

func TestSlowPatternsGiveUp(t *testing.T) {
	if got, err := mustCompile(t, `(a+)+b`, Java).Matches(strings.Repeat("a", 249)); got || err != nil {
		t.Errorf("the linear engine gave %v, %v", got, err)
	}
	if _, err := mustCompile(t, `(?=a)(a|b)*`, Java).Matches(strings.Repeat("a", 1<<20)); !errors.Is(err, ErrTooSlow) {
		t.Errorf("a deep match gave %v", err)
	}
	p := mustCompile(t, `(?=a)(a+)+b`, Java)
	if _, err := p.Matches(strings.Repeat("a", 60)); !errors.Is(err, ErrTooSlow) {
		t.Errorf("one slow name gave %v", err)
	}
	slowish := strings.Repeat("a", 16)
	p.spent.Store(stepsPerPattern)
	if _, err := p.Matches(slowish); err != nil {
		t.Errorf("the last name within the budget gave %v", err)
	}
	if _, err := p.Matches(slowish); !errors.Is(err, ErrTooSlow) {
		t.Errorf("a name beyond the budget gave %v", err)
	}
}

func TestReplace(t *testing.T) {
	for _, c := range []struct{ expr, name, replacement, want string }{
		{`(\w+)\.(?<table>.*)`, "db.users", `${table}_$1\$`, "users_db$"},
		{`(a)(b)?`, "a", `$11$2`, "a1"},
		{`.*?`, "abc", "x", "xabc"},
		{`a|ab`, "ab", "x", "xb"},
		{`a`, "ab", "x", "unmatched"},
		{`a`, "a", "$1", "the pattern has no group 1"},
		{`a`, "a", "${n}", `the pattern has no group named "n"`},
		{`a`, "a", `x\`, "the replacement ends in a backslash"},
	} {
		got, matched, err := mustCompile(t, c.expr, Java).Replace(c.name, c.replacement)
		if err != nil {
			got = err.Error()
		} else if !matched {
			got = "unmatched"
		}
		if got != c.want {
			t.Errorf("%#q to %#q on %q = %q, want %q", c.expr, c.replacement, c.name, got, c.want)
		}
	}
}

func TestExample(t *testing.T) {
	compile := func(exprs string) (all []*Pattern) {
		for expr := range strings.FieldsSeq(exprs) {
			all = append(all, mustCompile(t, expr, Java))
		}
		return all
	}
	for _, c := range []struct {
		all, none, want string
		certain         bool
	}{
		{`eu\..* .*\.v\d`, ``, "eu.v1", true},
		{`eu\..*`, `.*x`, "eu.a", true},
		{`\.+`, ``, "...", true},
		{`a\b.*`, `a|a\..*`, "a-x", true},
		{`eu\..*`, `e.*`, "", true},
		{`a/b|\.\.|a{250}`, ``, "", true},
		{`(?!x).*`, ``, "a", false},
		{`(?!.).+`, ``, "", false},
		{`.*a.{30}`, `.*a.{30}`, "", false},
	} {
		name, found, certain := Example(compile(c.all), compile(c.none))
		if name != c.want || found != (c.want != "") || certain != c.certain {
			t.Errorf("all %#q, none %#q = %q, %v, %v", c.all, c.none, name, found, certain)
		}
	}
}

func TestMeant(t *testing.T) {
	for expr, want := range map[string]string{
		`eu.scans-*`: `eu\.scans-.*`, `*.{eu,us}`: `.*\.(eu|us)`, `eu.**`: `eu\..*`, `a-*, b.*`: `a-.*|b.*`,
		`"eu\\..*"`: `eu\..*`, `eu.*`: ``, `[a-z]*`: ``, `a{1,2}`: ``, `(a|b*|c)`: ``,
	} {
		got := ""
		if reading := Meant(expr, Java); reading != nil {
			got = reading.String()
		}
		if got != want {
			t.Errorf("%#q means %#q, want %#q", expr, got, want)
		}
	}
}

func TestSelect(t *testing.T) {
	got, err := mustCompile(t, `^eu\.scans`, Java).Select([]string{"EU.scans", "eu.scans", "eu.scans.v2", "eu_scans", "us"}, false)
	want := &Selection{
		Matches: []string{"eu.scans"},
		NearMisses: []NearMiss{
			{[]string{"EU.scans"}, "the case differs", `(?i)^eu\.scans`},
			{[]string{"eu_scans"}, "the separators differ", `^eu[._-]scans`},
			{[]string{"eu.scans.v2"}, "the pattern must match the whole name, and matches only its start", `^eu\.scans.*`},
		},
		Notes: []string{`librdkafka also matches "eu.scans.v2"`},
	}
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

// FuzzEnginesAgree compares the short cuts and the linear engine with the backtracker.
func FuzzEnginesAgree(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	for _, expr := range []string{`^a.+b$|c`, `(?x)[a-c&&[^b]]{2} \Qa\E`, `^(a|b)*\1[[:alpha:]]`, `(?<n>\p{L})(?<=a*)\x{61}`} {
		corpus.Add(expr, "aab")
	}
	corpus.Fuzz(func(t *testing.T, expr, name string) error {
		for _, dialect := range Dialects() {
			Meant(expr, dialect)
			p, err := Compile(expr, dialect)
			if refusal, ok := errors.AsType[*SyntaxError](err); ok && refusal.Mark(expr).End > len(expr) {
				t.Errorf("%s marks beyond the pattern", dialect)
			}
			if err != nil || p.tree == nil {
				continue
			}
			fast, fastErr := p.Matches(name)
			p.shapes, p.linear = nil, nil
			if slow, err := p.Matches(name); fast != slow && err == nil && fastErr == nil {
				t.Errorf("%s: the fast way says %v", dialect, fast)
			}
		}
		return refusalByAll(expr)
	})
}

func BenchmarkMirrorFilter(b *testing.B) {
	p := mustCompile(b, `mm2.*\.internal|.*\.replica|__.*`, Java)
	for b.Loop() {
		if matched, err := p.Matches("retail.order.placed.v1"); matched || err != nil {
			b.Fatal(matched, err)
		}
	}
}
