//go:build browser

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The page of release 0.1.0 made these links. Every release must open them, so they are never edited.
func openStoredLink(t *testing.T, name string) *page {
	t.Helper()
	fragment, err := os.ReadFile(filepath.Join("testdata", "links-0.1.0", name+".txt"))
	if err != nil {
		t.Fatal(err)
	}
	p := visit(t, strings.TrimSpace(string(fragment)))
	p.settle()
	return p
}

// hasValues waits for the field of each selector to have its value.
func (p *page) hasValues(values map[string]string) {
	p.t.Helper()
	for selector, value := range values {
		p.waitFor(script(`document.querySelector(%s)?.value === %s`, selector, value))
	}
}

func TestStoredValidateLink(t *testing.T) {
	p := openStoredLink(t, "validate")
	p.hasValues(map[string]string{
		"#application-id": "parcel-counter", "#column": "new", "#setting-kafkaVersion": "4.0", "#setting-folder": "shop/topics",
		"#setting-config": "version: 1\nrules: {metric-collision: note}", "#setting-existing": "typed_name",
	})
	for _, name := range []string{"café", "from.table", "from/terraform"} {
		p.sees("#answer", name)
	}
	p.sees("[data-rule=metric-collision]", "typed_name")
	for _, file := range [][2]string{
		{"Typed", "typed.name\ncafé"}, {"plan.csv", "old,new\nleft.out,from.table\n"}, {"main.tf", terraformFile},
	} {
		p.press(file[0])
		p.holds(file[1])
	}
}

func TestStoredBuildLink(t *testing.T) {
	p := openStoredLink(t, "build")
	p.hasValues(map[string]string{
		"#setting-config": "version: 1\nconventions:\n  - preset: five-field\n  - template: '{team}.{entity}[.{version}]'",
		"#build-template": "1", "[name=team]": "payments", "[name=entity]": "refund", "[name=version]": "v2",
	})
	if got := p.copied("Copy name"); got != "payments.refund.v2" {
		t.Errorf("the name is %q", got)
	}
}

func TestStoredMirrorLinks(t *testing.T) {
	p := openStoredLink(t, "mirror-config")
	p.hasValues(map[string]string{
		"#mirror-topics-0": "prices.changed.v1\n", "#mirror-topics-1": "sales.orders.v1\n", "#mirror-topics-2": "stock.counted.v2\n",
		"#mirror-find": "sales",
	})
	config := p.value("#mirror-config")
	if !strings.HasPrefix(config, "clusters = hub, oslo, lima, pune, backup\n") || !strings.HasSuffix(config, `topics = prices\\..*`+"\n") {
		t.Errorf("the config is %q", config)
	}
	p.sees(".mirror-table", "hub.oslo.sales.orders.v1")
	p.expectFlows("lit", "hub->backup", "oslo->hub")

	p = openStoredLink(t, "mirror-route")
	p.hasValues(map[string]string{
		"#mirror-source": "oslo", "#mirror-target": "lima", "#mirror-policy": "default", "#mirror-separator": "_",
		"#mirror-on-source": "orders.v1", "#mirror-on-target": "stock.v2", "#setting-convention": "five-field",
	})
	p.sees(".mirror-table", "oslo_orders.v1")
}

func TestStoredStreamsLinks(t *testing.T) {
	p := openStoredLink(t, "streams-topology")
	p.hasValues(map[string]string{"#streams-id": "parcel-counter"})
	p.sees(".streams-topics", "parcel-counter-scans-by-depot-repartition")
	p.sees(".streams-topics", "parcel-counter-scans-by-depot-changelog")

	p = openStoredLink(t, "streams-pattern")
	p.hasValues(map[string]string{
		"#streams-pattern": `^(?!eu\.).*\.v1`,
		"#streams-names": "orders.created.v1\norders.paid.v1\norders-archive\neu.orders.created.v1\n" +
			"payments.settled.v2\n__consumer_offsets\n",
	})
	p.waitFor(`document.querySelector("#streams-internal").checked`)
	p.sees(".streams-remarks", "RE2 refuses the pattern")
}

func TestStoredReferenceLink(t *testing.T) {
	openStoredLink(t, "reference").waitFor(`document.activeElement.id === "reference-metric-collision"`)
}
