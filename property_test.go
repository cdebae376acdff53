package topicvet_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/topicvet/topicvet"
	"github.com/topicvet/topicvet/topic"
)

// Pieces that are legal, and others that people paste by mistake.
var (
	legalPieces   = []string{"orders", "Orders", "eu", "v1", "2", ".", ".", "_", "-", "__", "heartbeats", "consumer_offsets", strings.Repeat("long", 30)}
	illegalPieces = []string{"/", " ", ":", "é", "ß", "\u00a0", "\u200b", "\u2013", "о", "注", "😀", "e\u0301", "\t", "\x1b", "ﬁ", "Ａ", "\"", "\\", "'"}
)

func randomName(random *rand.Rand, illegalShare float64) string {
	var name strings.Builder
	for range 1 + random.IntN(6) {
		pieces := legalPieces
		if random.Float64() < illegalShare {
			pieces = illegalPieces
		}
		name.WriteString(pieces[random.IntN(len(pieces))])
	}
	return name.String()
}

func mustCheck(t *testing.T, options topicvet.Options, inputs ...topicvet.Input) *topicvet.Report {
	t.Helper()
	report, err := topicvet.Check(options, inputs...)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestASuggestionIsAlwaysLegal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	suggestions := 0
	for _, convention := range []string{"", "recommended", "five-field"} {
		for range 100 {
			names := make([]string, 20)
			for i := range names {
				names[i] = randomName(random, 0.15)
			}
			for _, finding := range mustCheck(t, topicvet.Options{Convention: convention}, topicvet.Names(names...)).Findings {
				if finding.Suggestion == "" {
					continue
				}
				suggestions++
				if err := topic.Validate(finding.Suggestion); err != nil || finding.Suggestion == finding.Name {
					t.Fatalf("%s suggests %q for %q: %v", finding.Rule, finding.Suggestion, finding.Name, err)
				}
			}
		}
	}
	if suggestions < 1000 {
		t.Errorf("only %d suggestions were tried", suggestions)
	}
}

func TestOrderAndParallelismChangeNoResult(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	inputs := []topicvet.Input{topicvet.File("mm2.properties", []byte("clusters = us, eu\nus->eu.enabled = true\neu->us.enabled = true\n"))}
	// Enough names for the rules to be run in several chunks.
	for i := range 12 {
		var list, manifest strings.Builder
		for range 3000 {
			fmt.Fprintf(&list, "%s%d\n", randomName(random, 0), random.IntN(300))
		}
		for range 20 {
			fmt.Fprintf(&manifest, "  - {name: %q, partitions: %d}\n", randomName(random, 0), random.IntN(4))
		}
		folder := []string{"us", "eu", "other"}[i%3]
		inputs = append(inputs,
			topicvet.File(fmt.Sprintf("%s/topics-%d.txt", folder, i), []byte(list.String())),
			topicvet.File(fmt.Sprintf("%s/%d.yaml", folder, i), []byte("topicvet: 1\ntopics:\n"+manifest.String())),
			topicvet.File(fmt.Sprintf("app%d/application.properties", i), fmt.Appendf(nil, "spring.kafka.consumer.group-id=Group%s\nkafka.topic=%s\n", legalPieces[i%3], randomName(random, 0))),
		)
	}
	options := topicvet.Options{Config: []byte("version: 1\nclusters: {us: {paths: [us]}, eu: {paths: [eu]}}\n")}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	first := mustCheck(t, options, inputs...)
	if len(first.Summary.ByRule) < 12 {
		t.Fatalf("the input shows too few rules: %v", first.Summary.ByRule)
	}
	want, _ := json.Marshal(first)
	for _, cores := range []int{2, 8} {
		runtime.GOMAXPROCS(cores)
		random.Shuffle(len(inputs), func(i, j int) { inputs[i], inputs[j] = inputs[j], inputs[i] })
		again := mustCheck(t, options, inputs...)
		if got, _ := json.Marshal(again); !slices.Equal(got, want) {
			i := 0
			for i < min(len(first.Findings), len(again.Findings))-1 && cmp.Equal(first.Findings[i], again.Findings[i]) {
				i++
			}
			t.Fatalf("on %d cores:\n%s%s", cores, cmp.Diff(first.Summary, again.Summary), cmp.Diff(first.Findings[i], again.Findings[i]))
		}
	}
}

// A writing puts a name into a file, with each character as spell gives it.
type writing struct {
	path, before, after string
	spell               func(r rune) string
}

func escaped(r rune) string {
	if topic.IsLegalRune(r) || r > 0xffff {
		return string(r)
	}
	return fmt.Sprintf(`\u%04x`, r)
}

func inQuotes(r rune) string {
	if r < ' ' || r == '"' || r == '\\' {
		return escaped(r)
	}
	return string(r)
}

var writings = []writing{
	{"topics.txt", "# é\r\nfine\r\n  ", "\r\n", func(r rune) string { return string(r) }},
	{"topics.json", `["fine", "`, `"]`, inQuotes},
	{"escaped.json", "[\n\t\"", `"]`, escaped},
	{"topics.csv", "owner;topic\n注😀;\"", "\"\n", func(r rune) string { return strings.ReplaceAll(string(r), `"`, `""`) }},
	{"topics.yaml", "topicvet: 1\ntopics:\n  - {partitions: 1, name: \"", "\"}\n", inQuotes},
	{"escaped.yaml", "apiVersion: kafka.strimzi.io/v1\nkind: KafkaTopic\nmetadata: {name: a}\nspec:\n  topicName: \"", "\"\n", escaped},
	{"sink.properties", "connector.class=FileStreamSink\ntopics=fine,\\\n  ", "\n", escaped},
	{"sink.json", `{"name":"😀","config":{"connector.class":"FileStreamSink","topics":"fine, `, `"}}`, inQuotes},
	{"main.tf", "resource \"kafka_topic\" \"a\" {\n  name = \"", "\"\n}\n", inQuotes},
}

func TestACaretLiesOnTheCharacterThatItNames(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, w := range writings {
		for range 200 {
			name := "a" + randomName(random, 0) + illegalPieces[random.IntN(len(illegalPieces))] + randomName(random, 0.3) + "z"
			// In a list a tab parts columns, and Terraform composes accents.
			if len(name) > topic.MaxLength || w.path == "topics.txt" && strings.Contains(name, "\t") || w.path == "main.tf" && strings.Contains(name, "\u0301") {
				continue
			}
			at := strings.IndexFunc(name, func(r rune) bool { return !topic.IsLegalRune(r) })
			var content strings.Builder
			for _, r := range name {
				content.WriteString(w.spell(r))
			}
			lead := strings.Split(w.before+name[:at], "\n")
			culprit := []rune(name[at:])[0]
			report := mustCheck(t, topicvet.Options{}, topicvet.File(w.path, []byte(w.before+content.String()+w.after)))
			i := slices.IndexFunc(report.Findings, func(f topicvet.Finding) bool { return f.Rule == "illegal-character" && f.Name == name })
			if i < 0 {
				t.Fatalf("%s: %q has no finding: %+v", w.path, name, report)
			}
			finding := report.Findings[i]
			if line, column := len(lead), len([]rune(lead[len(lead)-1]))+1; finding.Location.Line != line || finding.Location.Column != column {
				t.Fatalf("%s: %q is marked at %+v, want %d:%d", w.path, name, finding.Location, line, column)
			}
			if culprit > '~' && !strings.Contains(finding.Message, fmt.Sprintf("U+%04X", culprit)) {
				t.Fatalf("%s: %s does not name %U", w.path, finding.Message, culprit)
			}
		}
	}
}

func TestPairsAreFoundAmongManySimilarNames(t *testing.T) {
	spell := strings.NewReplacer("0", "a.", "1", "a_")
	var names []string
	for i := range 500 {
		names = append(names, spell.Replace(fmt.Sprintf("%09b", i)))
	}
	names = append(names, names[7], strings.ToUpper(names[300]))
	found := mustCheck(t, topicvet.Options{}, topicvet.Names(names...)).Summary.ByRule
	if found["duplicate-name"] != 1 || found["case-collision"] != 1 || found["metric-collision"] != 500 {
		t.Errorf("findings: %v", found)
	}
}
