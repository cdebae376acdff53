package convention

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func compiled(t testing.TB, spec Spec) *Convention {
	t.Helper()
	c, err := Compile(spec)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

var samples = map[string]Spec{
	"shop": {Template: "{domain}.{entity}.{event}[.{version}]", Fields: map[string]FieldSpec{
		"domain": {OneOf: []string{"retail", "payments", "eu1"}}, "version": {Pattern: `^v\d+$`},
	}},
	"abutting": {Template: "{env}-{team}.{entity}.v{version}[-dlq]", Fields: map[string]FieldSpec{
		"env": {OneOf: []string{"dev", "prod"}}, "version": {Pattern: `[0-9]+`},
	}},
	"snake":    {Template: "{domain}_{entity}"},
	"narrowed": {Preset: "internal", Fields: map[string]FieldSpec{"product": {OneOf: []string{"crm"}}}},
}

// named compiles presets and samples, given by name with spaces between.
func named(t testing.TB, names string) (all []*Convention) {
	for name := range strings.FieldsSeq(names) {
		spec, ok := samples[name]
		if !ok {
			spec.Preset = name
		}
		all = append(all, compiled(t, spec))
	}
	return all
}

func TestMatching(t *testing.T) {
	for _, test := range []struct{ convention, good, bad string }{
		{"recommended", "a.b a.b-c.d.v2 a.b.2", "a a_b.c A.b a..b a.b. a.-b a.b/c"},
		{"five-field", "a.b-b.c.d.v1 a.b.c.d.v10", "a.b.c.d a.b.c.d.1 a.b.c.d.e.v1"},
		{"internal", "a.b.c a.b.c.1 a.b.3ds.20", "a.b.c.0 a.b.c.v1 a.b.c.01 a.b.1"},
		{"business-process", "a.b.c.2", "a.b"},
		{"connect", "a.connect.b.c a.connect.b.c.1", "a.b.c.d"},
		{"narrowed", "crm.b.c.1", "erp.b.c crm.b.c.v1"},
		{"abutting", "dev-a-b.c.v1 prod-a.c.v12-dlq", "test-a.c.v1 dev-a.c.1"},
	} {
		c := named(t, test.convention)[0]
		for want, names := range map[bool]string{true: test.good + " " + c.Example(), false: test.bad} {
			for name := range strings.FieldsSeq(names) {
				if c.Matches(name) != want {
					t.Errorf("%s: Matches(%q) is not %v", test.convention, name, want)
				}
			}
		}
	}
}

func TestMistakesInASpec(t *testing.T) {
	field := func(s FieldSpec) Spec { return Spec{Template: "{a}", Fields: map[string]FieldSpec{"a": s}} }
	tests := map[string]Spec{
		`did you mean "five-field"`: {Preset: "five-fields"},
		"and not both":              {},
		`"{" that is never`:         {Template: "{a.{b}"},
		`"[" that is never`:         {Template: "{a}[.b"},
		`"]" with no`:               {Template: "{a}]"},
		"empty optional":            {Template: "{a}[]"},
		"twice":                     {Template: "{a}.{a}"},
		"not a valid field name":    {Template: "{a:[a-z]}"},
		"not allowed in a topic":    {Template: "{a}/{b}"},
		`did you mean "domain"`:     {Template: "{domain}", Fields: map[string]FieldSpec{"domian": {}}},
		"remove one":                field(FieldSpec{OneOf: []string{"x"}, Pattern: "x"}),
		"cannot be part":            field(FieldSpec{OneOf: []string{"x y"}}),
		"missing closing":           field(FieldSpec{Pattern: "(x"}),
		"remove ^":                  field(FieldSpec{Pattern: "^x$|^y$"}),
		"has no character":          field(FieldSpec{Pattern: "[/:]"}),
	}
	for want, spec := range tests {
		_, err := Compile(spec)
		if _, ok := errors.AsType[*SpecError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("Compile(%v) gives %v, want %q", spec, err, want)
		}
	}
	for pattern := range strings.FieldsSeq(`(?=a)a (?i)a (a)\1 a++ [[:alpha:]] [a-z&&b] \p{L} a{,2} a{01} \Qa\E []a] \bx`) {
		if _, err := Compile(field(FieldSpec{Pattern: pattern})); err == nil || !strings.Contains(err.Error(), "RE2 and Java") {
			t.Errorf("the pattern %s gives %v", pattern, err)
		}
	}
}

func TestDiagnosis(t *testing.T) {
	for _, test := range []struct{ conventions, name, marked, problem, suggestion string }{
		{"five-field", "a.CheckoutApi.c.d.v1", "CheckoutApi", "its service", "a.checkout-api.c.d.v1"},
		{"five-field", "a.b-b.c-c.done", "e", "version is missing", "a.b-b.c-c.done.v1"},
		{"five-field", "a.b-b.c.v1", "v", "event is missing", ""},
		{"five-field", "a.b.c.d.e.v1", "e", "is an extra field", ""},
		{"five-field", "a.b.c.d.2", "2", "its version", "a.b.c.d.v2"},
		{"five-field", "a.b.c.d.latest", "latest", "its version", ""},
		{"five-field", "a.b.c.d-v2", "-", `where "."`, "a.b.c.d.v2"},
		{"five-field", "a_b-b_c_d_v1", "_ _ _ _", `where "."`, "a.b-b.c.d.v1"},
		{"five-field", "a..b.c.d.v1.", ". .", "has an extra", "a.b.c.d.v1"},
		{"recommended", "orders", "s", "subject is missing", ""},
		{"recommended", "app.topic_name", "topic_name", "its subject", "app.topic-name"},
		{"recommended", "Billing_Invoices_Sent", "Billing _ Invoices_Sent", "its domain", "billing.invoices.sent"},
		{"internal", "a.b.c.v3", "v3", "bare number", "a.b.c.3"},
		{"internal", "a.b.c.0", "0", "bare number", ""},
		{"connect", "a.connect.b", "b", "event-type is missing", ""},
		{"connect", "a.b.c", "b", `"connect" is missing`, "a.connect.b.c"},
		{"connect", "a.conect.b.c", "conect", `"connect" belongs`, "a.connect.b.c"},
		{"shop", "retial.a.b", "retial", "retail, payments or eu1", "retail.a.b"},
		{"shop", "eu2.a.b", "eu2", "its domain", ""},
		{"shop", "prod.retail.a.b", "prod", "is an extra field", ""},
		{"shop", "retail-order.paid", "-", `where "."`, "retail.order.paid"},
		{"abutting", "PROD-a.b.V2", "PROD V", "its env", "prod-a.b.v2"},
		{"snake", "sales.orders", ".", `where "_"`, "sales_orders"},
		{"five-field shop", "paymnets.a.b", "paymnets", "its domain", "payments.a.b"},
		{"shop five-field", "a.B.c.d.v1", "B", "its service", "a.b.c.d.v1"},
		{"five-field", "a.b.c." + strings.Repeat("d", 243), "d", "version is missing", ""},
	} {
		d := Diagnose(named(t, test.conventions), test.name)
		var marked []string
		for _, mark := range d.Marks {
			marked = append(marked, test.name[mark.Start:mark.End])
		}
		if strings.Join(marked, " ") != test.marked || !strings.Contains(d.Problem, test.problem) || d.Suggestion != test.suggestion {
			t.Errorf("%v: marks %q, says %q and suggests %q", test, marked, d.Problem, d.Suggestion)
		}
	}
}

func TestBuild(t *testing.T) {
	for fields, want := range map[string]string{
		"domain=retail entity=a event=b":            "retail.a.b",
		"domain=retail entity=a event=b version=v2": "retail.a.b.v2",
		"domain=retail":                             "needs a value for entity and event",
		"domain=retial":                             `did you mean "retail"`,
		"entiy=a":                                   `did you mean "entity"`,
	} {
		values := map[string]string{}
		for field := range strings.FieldsSeq(fields) {
			name, value, _ := strings.Cut(field, "=")
			values[name] = value
		}
		if got, err := named(t, "shop")[0].Build(values); got != want && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %q and %v, want %q", fields, got, err, want)
		}
	}
}

func TestNextVersion(t *testing.T) {
	for _, test := range [][3]string{
		{"", "x", "x.1"}, {"", "x.1", "x.2"}, {"", "x-v9", "x-v10"}, {"", "eu-west-1", "eu-west-1.1"}, {"", "x.v09", "x.v10"},
		{"", "x.99999999999999999999", "x.100000000000000000000"},
		{"recommended", "a.b.v1", "a.b.v2"}, {"internal", "a.b.c", "a.b.c.1"}, {"shop", "retail.a.b", "retail.a.b.v1"},
		{"abutting", "dev-a.b.v1-dlq", "dev-a.b.v2-dlq"}, {"snake", "a_b", ""},
	} {
		if got, err := NextVersion(named(t, test[0]), test[1]); got != test[2] || (err != nil) != (got == "") {
			t.Errorf("%v: got %q and %v", test, got, err)
		}
	}
}

func BenchmarkMatches(b *testing.B) {
	c := named(b, "five-field")[0]
	for b.Loop() {
		c.Matches("ecomm.checkout-api.cart.abandoned.v1")
	}
}

func BenchmarkDiagnose(b *testing.B) {
	for label, name := range map[string]string{"typo": "ecomm.CheckoutApi.cart.emptied.v1",
		"far": "Legacy_Order_Events", "worst": strings.Repeat("aB_", 83)} {
		b.Run(label, func(b *testing.B) {
			for c := named(b, "five-field"); b.Loop(); {
				Diagnose(c, name)
			}
		})
	}
}
