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
	want := []string{
		"a.b||refused us.a.b|", `orders||us.orders|(us\.)?orders`, "sales.eu.orders||it looks like a copy from eu|", "us_a_b|||",
	}
	planned := mustMirror(t, mirrorRequest{
		Config: strings.Replace(meshOf("us", "eu"), "eu->us.enabled = true", "", 1), Topics: map[string]string{"us": onSource, "eu": onTarget, "gone": "x"},
	})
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
	expectJourneys(t, answer,
		`orders||us.orders|(us\.)?orders`, `__consumer_offsets||its prefix "__" makes it look internal|`,
		"us.orders|it looks like a copy from us||")
	if answer.Judgement.Tally != "1 topic not copied" || answer.Rows[2].CopyOf != "orders from us" {
		t.Errorf("the tally is %q, and the copy is of %q", answer.Judgement.Tally, answer.Rows[2].CopyOf)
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
	if cell := answer.Rows[0].Cells[1]; len(cell.Copies) < 10 {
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

func TestMirrorSaysNoProblemsOnlyIfTopicsAreCopied(t *testing.T) {
	const oneWay = "clusters = us, eu\nus->eu.enabled = true\n"
	for _, test := range []struct{ config, onSource, onTarget, want string }{
		{oneWay, "orders", "local", "No problems"},
		{meshOf("us", "eu"), "orders", "us.orders", "No problems"},
		{oneWay, "", "", "No topics to check"},
		{oneWay, "", "local", "No topic is copied"},
		{oneWay + "topics = a", "a\nb\nc", "", "2 topics not copied"},
		{"clusters = us, eu\nus->eu.enabled = false", "orders", "", "No flow copies topics"},
	} {
		answer := mustMirror(t, mirrorRequest{Config: test.config, Topics: map[string]string{"us": test.onSource, "eu": test.onTarget}})
		if answer.Judgement.Tally != test.want {
			t.Errorf("%+v: got %q", test, answer.Judgement.Tally)
		}
	}
}

func TestMirrorAndHopApplyMaxLength(t *testing.T) {
	name := strings.Repeat("a", 38)
	refused, copied := name+"||refused us."+name+"|", name+"||us."+name+`|(us\.)?`+name
	for clusters, want := range map[string]string{
		"{eu: {max-length: 40}}": refused, "{prod: {max-length: 40}}": refused,
		"{eu: {max-length: 41}}": copied, "{us: {max-length: 40}}": copied,
	} {
		settings := Settings{Config: "version: 1\nclusters: " + clusters}
		hop := hopRequest{Settings: settings, Source: "us", Target: "eu", Policy: "default", Separator: ".", OnSource: name}
		hopped, err := followHop(hop)
		if err != nil {
			t.Fatal(err)
		}
		planned := mustMirror(t, mirrorRequest{Settings: settings, Config: meshOf("us", "eu"), Topics: map[string]string{"us": name}})
		for _, answer := range []mirrorAnswer{planned, hopped} {
			expectJourneys(t, answer, want)
			tone, remarks := answer.Judgement.Tone, strings.Join(answer.Judgement.Remarks, " ")
			if (tone == "error") != (want == refused) || strings.Contains(remarks, "is assumed") != strings.Contains(clusters, "prod") {
				t.Errorf("with %s, the tone is %s and the remarks are %q", clusters, tone, remarks)
			}
		}
	}
}
