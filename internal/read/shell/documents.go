package shell

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

var (
	manifestLine = lazy.Regexp(`(?m)^\s*apiVersion:`)
	sqlStatement = lazy.Regexp(`(?im)^\s*(create|insert|set)\s`)
	// topicsEndpoint is where the REST API of Confluent's brokers and proxy creates a topic.
	topicsEndpoint = lazy.Regexp(`/v3/clusters/[^/]+/topics/?$`)
)

// readDocument gives JSON, a manifest or SQL that a script contains to the readers of those.
// A file that the script only passes on is read for itself.
func (e *evaluator) readDocument(document text) {
	const parseSteps = 4
	if len(document) == 0 || !e.spend(parseSteps*len(document)) || document.has(data) {
		return
	}
	name := ""
	switch source := strings.TrimSpace(document.masked()); {
	case strings.HasPrefix(source, "{"):
		name = "script.json"
		document = asJSON(document)
	case manifestLine().MatchString(source):
		name = "script.yaml"
		document = document.withPlaceholders()
	case sqlStatement().MatchString(source):
		name = "script.sql"
		document = document.withPlaceholders()
	default:
		return
	}
	source := document.trim(blanks).String()
	if !e.isNew(inventory.Name{Value: inventory.Value{Text: source, Span: document[0].Span}, Role: inventory.Derived}) {
		return
	}
	found, err := e.ReadEmbedded(format.Embedded{
		Name: name, Text: document.String(), Host: format.Place{Path: e.script.place.Path}, Locate: document.locate,
	})
	if err != nil && (strings.Contains(source, "connector.class") || strings.Contains(source, "kind: KafkaTopic")) {
		e.skip(inventory.Value{Text: document[0].File.Path, Span: document[0].Span}, "a document in the script cannot be parsed", false)
	}
	if found == nil {
		return
	}
	for i := range found.Names {
		if d := found.Names[i].Declaration(); d != nil {
			d.IfAbsent = true // Scripts are run one at a time, so two of them are no rivals for a topic.
		}
	}
	e.Merge(found)
}

func (t text) locate(r inventory.Range) inventory.Span {
	if r.Start < r.End {
		return t[r.Start:r.End].place()
	}
	at := t[min(r.Start, len(t)-1)].Span
	at.End = at.Start
	return at
}

// asJSON puts quotes around each placeholder that is outside a string, as in "tasks.max": $TASKS.
func asJSON(document text) (out text) {
	document = document.withPlaceholders()
	inString := false
	for i := 0; i < len(document); i++ {
		c := document[i]
		isBare := !inString && c.marks&unknown != 0
		if isBare && c.value == '$' {
			out = append(out, made(`"`, c.Span)...)
		}
		out = append(out, c)
		switch {
		case isBare && c.value == '}':
			out = append(out, made(`"`, c.Span)...)
		case c.isOneOf(`\`) && i+1 < len(document):
			i++
			out = append(out, document[i])
		case c.isOneOf(`"`):
			inString = !inString
		}
	}
	return out
}

// curl reads the body of a request, and reports whether there is one.
func (e *evaluator) curl(words []text) (hasBody bool) {
	createsTopic := slices.ContainsFunc(words, func(word text) bool { return topicsEndpoint().MatchString(word.masked()) })
	for _, o := range parseArguments(words, nil, []string{"-s", "-S", "-f", "-i", "-k", "-L", "-v"}).options {
		if !slices.Contains([]string{"-d", "--data", "--data-raw", "--data-binary", "--json"}, o.flag) || len(o.value) == 0 {
			continue
		}
		hasBody = true
		body := o.value
		if body[0].isOneOf("@") {
			body = e.contents([]text{body[1:]}).text
		}
		if createsTopic {
			e.createByRequest(body, o.value)
		} else {
			e.readDocument(body)
		}
	}
	return hasBody
}

func (e *evaluator) createByRequest(body, argument text) {
	body = asJSON(body)
	file := &inventory.File{Text: body.String()}
	// YAML also reads the templates of jq, whose keys need no quotes.
	documents, err := tree.ParseYAML(file)
	if err != nil || len(documents) != 1 || documents[0].String("topic_name") == "" {
		e.skip(inventory.Value{Text: e.at.File.Path, Span: argument.place()}, "a request creates a topic, and its body is not known", true)
		return
	}
	placed := func(value inventory.Value) text {
		if !value.IsSet() {
			return nil
		}
		return body[value.Start:value.End]
	}
	request := documents[0]
	call := invocation{declaration: inventory.Declaration{Format: "REST request", IfAbsent: true}}
	call.take(partitionCount, placed(request.Scalar("partitions_count")), e.at)
	call.take(replicaCount, placed(request.Scalar("replication_factor")), e.at)
	for _, setting := range request.Get("configs").Items() {
		call.addSetting(join([]text{placed(setting.Scalar("name")), placed(setting.Scalar("value"))}, "="))
	}
	e.declareTopic(placed(request.Scalar("topic_name")), call.declaration)
}
