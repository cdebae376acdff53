package ops

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
)

// meshOf is a config in which every cluster is copied to every other.
func meshOf(aliases ...string) string {
	config := "clusters = " + strings.Join(aliases, ", ") + "\n"
	for _, source := range aliases {
		config += source + ".bootstrap.servers = " + source + ".example:9092\n"
		for _, target := range aliases {
			if source != target {
				config += source + "->" + target + ".enabled = true\n"
			}
		}
	}
	return config
}

func mustMirror(t *testing.T, request mirrorRequest) mirrorAnswer {
	t.Helper()
	answer, err := planMirror(request)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func expectJourneys(t *testing.T, answer mirrorAnswer, want ...string) {
	t.Helper()
	got := each(answer.Rows, func(row journeyRow) string {
		line := drawn(row.Topic)
		for _, cell := range row.Cells {
			line += "|" + cell.Skipped + strings.Join(each(cell.Copies, func(c journeyCopy) string {
				return map[bool]string{true: "refused "}[c.Refused] + drawn(c.Name)
			}), " ")
		}
		return line + "|" + row.Subscription
	})
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestMirrorAndHopAgree(t *testing.T) {
	const onSource, onTarget = "a.b\norders\nsales.eu.orders", "us_a_b"
	want := []string{"a.b||refused us.a.b|", `orders||us.orders|(us\.)?orders`, "sales.eu.orders||it looks like a copy from eu|"}
	planned := mustMirror(t, mirrorRequest{
		Config: strings.Replace(meshOf("us", "eu"), "eu->us.enabled = true", "", 1), Topics: map[string]string{"us": onSource, "eu": onTarget, "gone": "x"},
	})
	planned.Rows = slices.DeleteFunc(planned.Rows, func(row journeyRow) bool { return row.Origin != 0 })
	hopped, err := followHop(hopRequest{Source: "us", Target: "eu", Policy: "default", Separator: ".", OnSource: onSource, OnTarget: onTarget})
	if err != nil {
		t.Fatal(err)
	}
	for _, answer := range []mirrorAnswer{planned, hopped} {
		expectJourneys(t, answer, want...)
		if f := answer.Flows[answer.Rows[2].Skipping[0]]; f.Source != 0 || f.Target != 1 || answer.Judgement.Tone != "error" {
			t.Errorf("it is skipped by %+v, and judged as %+v", f, answer.Judgement)
		}
	}
}

func TestMirrorMarksLoops(t *testing.T) {
	for alias, loops := range map[string]bool{"us.": true, "us-": false} {
		for _, f := range mustMirror(t, mirrorRequest{Config: meshOf(alias+"east", alias+"west")}).Flows {
			if f.Loops != loops {
				t.Errorf("with %seast: %+v", alias, f)
			}
		}
	}
}

func TestMirrorAccountsForEveryListedTopic(t *testing.T) {
	request := mirrorRequest{Config: meshOf("us", "eu"), Topics: map[string]string{"us": "orders, __consumer_offsets", "eu": "us.orders"}}
	answer := mustMirror(t, request)
	expectJourneys(t, answer, `orders||us.orders|(us\.)?orders`)
	if answer.LeftOut != 2 {
		t.Errorf("%d are left out", answer.LeftOut)
	}
	request.Topics["us"] = "orders\nTimed out waiting for a node"
	if _, err := planMirror(request); err == nil || !strings.Contains(err.Error(), "not a listing") {
		t.Errorf("a message in a listing gives the error %v", err)
	}
}

func TestMirrorBoundsAMesh(t *testing.T) {
	var names strings.Builder
	for i := range 60 {
		fmt.Fprintf(&names, "topic-%02d\n", i)
	}
	request := mirrorRequest{Config: meshOf(strings.Fields("a b c d e f g h i j")...), Topics: map[string]string{"a": names.String()}}
	request.Offset = 50
	answer := mustMirror(t, request)
	if !answer.CutShort || answer.Judgement.Tone == "fine" || answer.Window != (window{50, shownOrigins, 60}) || len(answer.Rows) != 10 {
		t.Errorf("cut short: %v, judged as %s, with %d rows in %+v", answer.CutShort, answer.Judgement.Tone, len(answer.Rows), answer.Window)
	}
	if cell := answer.Rows[0].Cells[1]; len(cell.Copies) != shownCopies || cell.More == 0 {
		t.Errorf("the cell is %+v", cell)
	}
	request.Config, request.Find = meshOf("a", "b"), " TOPIC-07"
	expectJourneys(t, mustMirror(t, request), `topic-07||a.topic-07|(a\.)?topic-07`)
}

func TestMirrorReadsConnectorsAndStrimzi(t *testing.T) {
	for _, config := range []string{
		`{"name": "m", "config": {"connector.class": "org.apache.kafka.connect.mirror.MirrorSourceConnector", "source.cluster.alias": "us", "target.cluster.alias": "eu"}}`,
		"apiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaMirrorMaker2\nmetadata: {name: m}\nspec:\n  connectCluster: eu\n" +
			"  clusters: [{alias: us, bootstrapServers: 'us.example:9092'}, {alias: eu, bootstrapServers: 'eu.example:9092'}]\n" +
			"  mirrors: [{sourceCluster: us, targetCluster: eu, sourceConnector: {}}]\n",
	} {
		rows := mustMirror(t, mirrorRequest{Config: config, Topics: map[string]string{"us": "orders"}}).Rows
		if len(rows) != 1 || rows[0].Subscription != `(us\.)?orders` {
			t.Errorf("got %+v from\n%s", rows, config)
		}
	}
}

func TestHopRefusesWhatItCannotFollow(t *testing.T) {
	for _, test := range []struct {
		request hopRequest
		want    error
	}{
		{hopRequest{Source: "us", Policy: "default"}, errAliases},
		{hopRequest{Source: "us", Target: "us", Policy: "default"}, errAliases},
		{hopRequest{Source: "us", Target: "eu", Policy: "com.example.Own"}, mirroring.ErrUnknownPolicy},
	} {
		test.request.OnSource = "orders"
		if _, err := followHop(test.request); !errors.Is(err, test.want) {
			t.Errorf("got %v, want %v", err, test.want)
		}
	}
}
