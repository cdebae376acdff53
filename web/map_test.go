//go:build browser

package main

import (
	"encoding/xml"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestMapShowsWhoUsesATopic(t *testing.T) {
	inEachBrowser(t, func(p *page) {
		p.click("#tab-map")
		p.sees("#map", "Try an example")
		p.look("map-empty")
		p.startCheck("Try an example")
		p.awaitFolder("example-shop")
		p.sees(".map-topic.flagged", "orders.canceled")
		if flagged := p.texts(".map-topic.flagged text"); len(flagged) != 2 {
			p.t.Errorf("a note about all the names must mark none, and the marked topics are %q", flagged)
		}
		p.look("map-example")

		p.click(`.map-topic[aria-label^="Topic orders.placed"]`)
		for _, text := range []string{"Written by", "checkout/main.py:8", "billing/main.py:4",
			"warehouse/main.py:4", "deploy/topics.yaml:8"} {
			p.sees("#map-details", text)
		}
		lit := p.texts(".map-application.lit text")
		slices.Sort(lit)
		if diff := cmp.Diff([]string{"billing", "checkout", "warehouse"}, lit); diff != "" {
			p.t.Errorf("the highlighted applications (-want +got):\n%s", diff)
		}
		p.pressKeys("ArrowLeft", "Enter")
		p.sees("#map-details .map-kind", "Application")
		p.pressKeys("Escape")
		p.sees("#map-details", "Topics with findings")

		p.click(`.map-topic[aria-label^="Topic orders.canceled"]`)
		p.sees("#map-details .finding", "orders.cancelled")
		p.look("map-topic")

		p.press("Table")
		p.look("map-table")
		p.click(".map-table tbody .map-choice")
		p.waitFor(`document.activeElement.id === "map-details"`)
		p.pressKeys("Escape")
		p.waitFor(`document.activeElement === document.querySelector(".map-table tbody .map-choice")`)
		p.set("#map-search", "PACKED ship")
		if diff := cmp.Diff([]string{"parcels.packed", "warehouse", "shipping"}, p.texts(".map-table tbody tr > *")); diff != "" {
			p.t.Errorf("the table (-want +got):\n%s", diff)
		}
	})
}

func TestMapOfALargeEstateFollowsTheChoice(t *testing.T) {
	estate := object{}
	for i := range 100 {
		code := "from confluent_kafka import Consumer, Producer\nproducer = Producer({})\nconsumer = Consumer({})\n"
		for j := range 10 {
			code += fmt.Sprintf("producer.produce('domain%d.event%d', b'')\n", i, j)
		}
		code += fmt.Sprintf("consumer.subscribe(['domain%d.event1', 'domain%d.event2'])\n", (i+1)%100, i*7%100)
		estate[fmt.Sprint("service-", i)] = object{"requirements.txt": "", "main.py": code}
	}
	p := visit(t, "#map")
	eval[bool](p, pickerOf)
	p.pick("Choose a folder", "estate", estate)
	p.awaitFolder("estate")
	p.sees("#map-view .pager", "of 1,000")
	p.look("map-large")

	p.set("#map-search", "domain42.event1")
	p.click(".map-topic")
	p.press("service-41")
	p.sees(".map-focus", "service-41")
	if drawn := len(p.texts(".map-topic")); drawn != 12 {
		t.Errorf("%d topics are drawn for an application that uses 12", drawn)
	}
	p.look("map-focus")
	p.press("Show all")
	if drawn := strings.Count(p.downloaded("SVG", "topicvet-map.svg"), `aria-label="Topic `); drawn != 1000 {
		t.Errorf("the download has %d topics", drawn)
	}
}

func TestDownloadedMapKeepsNamesAsText(t *testing.T) {
	const name = `&amp;"]]></text`
	p := visit(t, "#map")
	eval[bool](p, pickerOf)
	p.pick("Choose a folder", "top", object{"a.topics": name + "\na\x01b\ufffe\n"})
	p.sees(".map-drawing", name)
	drawing := p.downloaded("SVG", "topicvet-map.svg")
	var parsed struct {
		XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
		Names   []struct {
			Text string `xml:",chardata"`
			Font string `xml:"font-family,attr"`
		} `xml:"g>g>text"`
	}
	if err := xml.Unmarshal([]byte(drawing), &parsed); err != nil {
		t.Fatalf("%v\n%s", err, drawing)
	}
	if len(parsed.Names) != 2 || parsed.Names[0].Text != name || !strings.Contains(parsed.Names[0].Font, "monospace") {
		t.Errorf("the names are %q in:\n%s", parsed.Names, drawing)
	}
}

func TestMapOfTheBookshopHasNoCrossing(t *testing.T) {
	folder, err := filepath.Abs("../examples/bookshop")
	if err != nil {
		t.Fatal(err)
	}
	p := visit(t, "")
	p.dropFolder(folder)
	p.expectTexts(".map-topic text", "orders-canceled", "orders-placed", "orders-cancelled", "parcels")
}

func TestDerivedTopicsAreDrawnOnRequest(t *testing.T) {
	const listener = `import org.springframework.kafka.annotation.*;
		class Listener { @RetryableTopic
		@KafkaListener(topics = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k"}) void listen() {} }`
	p := visit(t, "#map")
	eval[bool](p, pickerOf)
	p.pick("Choose a folder", "top", object{"Listener.java": listener})
	p.awaitFolder("top")
	if drawn := p.texts(".map-topic text"); len(drawn) != 11 {
		t.Errorf("the drawing starts with %q", drawn)
	}
	p.look("map-derived")
	p.click(".map-switch input")
	p.sees(".map-drawing", "h-dlt")
}
