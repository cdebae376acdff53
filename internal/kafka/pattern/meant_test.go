package pattern

import (
	"strings"
	"testing"
)

func TestMeantInEachDialect(t *testing.T) {
	for _, c := range []struct{ expr, java, librdkafka, reason string }{
		{`*.v1`, `.*\.v1`, `^.*\.v1$`, "glob"},
		{`^*.v1`, `^.*\.v1`, `^.*\.v1$`, "glob"},
		{`^*.v1$`, `^.*\.v1$`, `^.*\.v1$`, "glob"},
		{`^orders-*`, `^orders-.*`, `^orders-.*`, "glob"},
		{`{a,b}`, `(a|b)`, `^(a|b)$`, `"(a|b)"`},
		{`^eu.{1,b2}`, `^eu\.(1|b2)`, `^eu\.(1|b2)$`, `"(a|b)"`},
		{`a-*,b`, `a-.*|b`, `^(a-.*|b)$`, "glob"},
		{`orders `, `orders`, `orders`, "ends with a space"},
		{`^v[12] `, `^v[12]`, `^v[12]`, "ends with a space"},
		{` ^orders.*`, `^orders.*`, `^orders.*`, "starts with a space"},
		{`^a{1,2}`, ``, ``, ""},
		{`^orders.*`, ``, ``, ""},
	} {
		for dialect, want := range map[Dialect]string{Java: c.java, Librdkafka: c.librdkafka} {
			got := ""
			reading := Meant(c.expr, dialect)
			if reading != nil {
				got = reading.String()
			}
			if got != want || reading != nil && dialect == Java && !strings.Contains(reading.Reason, c.reason) {
				t.Errorf("in %s, %#q means %#q (%+v), want %#q", dialect, c.expr, got, reading, want)
			}
		}
	}
}

func TestSelectNamesAGlobThatSelectsTooMuch(t *testing.T) {
	for expr, want := range map[string]bool{`^orders-*`: true, `^orders-.*`: false, `^orders?`: false} {
		got, err := mustCompile(t, expr, Librdkafka).Select([]string{"orders-eu", "orders.v1"}, false)
		if err != nil || (got.Meant != nil) != want {
			t.Errorf("%#q gives %+v, %v", expr, got, err)
		}
	}
}
