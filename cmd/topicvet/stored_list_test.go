package main

import (
	"strings"
	"testing"
)

func TestStoredListStillOpens(t *testing.T) {
	graph := string(output(t, "testdata/stored/list-v1", "graph", "-n", "shop.refunds.v1", "--with", "billing.json", "--format", "json"))
	for _, want := range [][]string{
		{`"name":"shop.orders.v1"`, `"readers":["archive","invoicer"]`},
		{`"name":"shop.refunds.v1"`, `"readers":["archive"]`},
		{`"name":"billing.invoices.v1"`, `"cluster":"prod"`, `"writers":["invoicer"]`},
	} {
		_, rest, _ := strings.Cut(graph, want[0])
		line, _, _ := strings.Cut(rest, "\n")
		for _, member := range want[1:] {
			if !strings.Contains(line, member) {
				t.Errorf("%s lacks %s in:\n%s", want[0], member, graph)
			}
		}
	}
}
