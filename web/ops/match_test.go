package ops

import (
	"slices"
	"strings"
	"testing"
)

func mustMatch(t *testing.T, request matchRequest) matchAnswer {
	t.Helper()
	answer, err := matchPattern(request)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestMatchAnswersInEachDialect(t *testing.T) {
	const topics = "audit\norders.v1\n__consumer_offsets"
	for _, c := range []struct {
		request matchRequest
		first   string
	}{
		{matchRequest{Pattern: "^orders", Topics: topics}, "orders.v1: near near selected"},
		{matchRequest{Pattern: "^orders", Settings: Settings{Existing: topics}}, "orders.v1: near near selected"},
		{matchRequest{Pattern: "^audit", Topics: "orders", Settings: Settings{Existing: topics}}, "orders: missed missed missed"},
		{matchRequest{Pattern: "^_.*", Topics: topics}, "__consumer_offsets: hidden selected selected"},
		{matchRequest{Pattern: "^_.*", Topics: topics, IncludeInternal: true}, "__consumer_offsets: selected selected selected"},
		{matchRequest{Pattern: "^(?=o).*", Topics: topics}, "orders.v1: selected unanswered unanswered"},
	} {
		row := mustMatch(t, c.request).Rows[0]
		if got := drawn(row.Name) + ": " + strings.Join(row.Outcomes, " "); got != c.first {
			t.Errorf("%+v: the first row is %q, want %q", c.request, got, c.first)
		}
	}
}

func TestMatchPointsAtASyntaxError(t *testing.T) {
	java := mustMatch(t, matchRequest{Pattern: "a|*.v1"}).Dialects[0]
	if java.Refusal == nil || java.Refusal.Text != "a|*.v1" || strings.TrimRight(java.Refusal.Carets, " ") != "  ^" {
		t.Errorf("got %+v", java.Refusal)
	}
	hints := mustMatch(t, matchRequest{Pattern: "*.v1"}).Dialects[0].Hints
	if got := each(hints, func(h hint) string { return h.Pattern }); !slices.Equal(got, []string{`.*\.v1`}) {
		t.Errorf("it offers %q", got)
	}
}

func TestMatchLeavesASlowPatternUnchecked(t *testing.T) {
	answer := mustMatch(t, matchRequest{Pattern: `(a|aa)+\1b`, Topics: strings.Repeat("a", 200)})
	if java := answer.Dialects[0]; !strings.Contains(java.Unchecked, "too long") || answer.Rows[0].Outcomes[0] != isUnanswered {
		t.Errorf("got %+v", java)
	}
}
