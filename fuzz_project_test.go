package topicvet_test

import (
	"errors"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/decode"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/published"
	"github.com/topicvet/topicvet/internal/read/walk"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/support/fuzzing"
)

// openProject returns the options that a folder's own config gives, and the folder's inputs.
func openProject(files fstest.MapFS) (engine.Options, []read.Input, error) {
	choices := engine.Choices{OpenExtended: func(path string) (*inventory.File, error) {
		return decode.Open(files, path, path, read.MaxListBytes)
	}}
	if config := files[".topicvet.yaml"]; config != nil {
		choices.Config = config.Data
	}
	options, err := engine.NewOptions(choices)
	if err != nil {
		return options, nil, err
	}
	search := walk.Search{Wanted: read.WantedBy(options.Config.Extractors)}
	inputs, err := search.Folder(format.Place{Tree: &struct{ fstest.MapFS }{files}, Entry: ".", Path: "."})
	return options, inputs, err
}

func surviveProject(t *testing.T, archive string) error {
	options, inputs, err := openProject(fuzzing.Files(archive))
	if err != nil {
		return err
	}
	return surviveInputs(t, options, inputs...)
}

// FuzzProject reaches the rules that compare several files.
func FuzzProject(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	for _, rule := range rules.All() {
		if strings.HasPrefix(rule.Bad, "-- ") && rule.ID != "unreadable-file" && !strings.Contains(rule.Bad, "-- "+rules.ExampleCluster) {
			corpus.Add(rule.Bad)
		}
	}
	corpus.Fuzz(surviveProject)
}

func FuzzExtractors(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	corpus.Add(`{paths: [in], file-name: true, as: declared, name: "shop.{value}"}`, "paid.schema", "")
	corpus.Add(`{paths: [in], regex: 'on "([^"]+)"|^to (\w+)', as: read}`, "a.lua", "on \"a/b\"\nto c\n")
	corpus.Add(`{paths: [in], key: 'events.*[*].id', as: write}`, "a.yaml", "events: {out: &a [{id: a}, {id: [b, 'c d']}], late: *a}\n")
	corpus.Add(`{paths: [in], key: '[0]."a.b"', as: group}`, "a.json", `[{"a.b": "g\u00e9"}]`)
	corpus.Add(`{paths: [in], key: 'feed[*].id', name: "{value}.v1"}`, "a.toml", "[[feed]]\nid = 'a'\n")
	corpus.Add(`{call: bus.emit, argument: 2, as: write}`, "a.py", "NAME = 'a'\nbus.emit(1, f'{NAME}.b')\n")
	corpus.Fuzz(func(t *testing.T, extractor, name, text string) error {
		return surviveProject(t, fuzzing.Archive(".topicvet.yaml", "version: 1\nextractors:\n  - "+extractor, "in/"+name, text))
	})
}

func FuzzExtends(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	corpus.Add("extends: [policy/a.yaml]\nlimits: {partitions: {max: 9}}\nrules: {uppercase: error}\nclusters: {prod: {paths: [.]}}",
		"extends: [b.yaml]\nlimits: {retention: {min: 1h, max: forever}}\nconventions: [{preset: five-field, applies-to: [used]}]",
		"clusters: {prod: {max-length: 9, limits: {replicas: {min: 3}}}}\nignore: [{rule: uppercase, name: A, reason: old}]")
	corpus.Add("extends: [policy/a.yaml, policy/b.yaml]\nrules:\nexclude: [x]",
		"extends: [./b.yaml]\nvolatile-words: &w [new]\nexclude: *w\nprincipals: {shop: 'User:shop'}",
		"helm: [{chart: c, values: [v.yaml]}]\nextractors: [{call: emit}]\nrules: {metric-risk: 'off'}")
	corpus.Fuzz(func(t *testing.T, own, first, second string) error {
		const version = "version: 1\n"
		return surviveProject(t, fuzzing.Archive(
			".topicvet.yaml", version+own, "policy/a.yaml", version+first, "policy/b.yaml", version+second,
			"topics.yaml", "topicvet: 1\ntopics: [{name: A, partitions: 12, replicas: 1}, {name: shop.new.v1, retention: 1m}]"))
	})
}

// FuzzWith compares a project with the list that another repository has published.
func FuzzWith(f *testing.F) {
	stored, err := os.ReadFile("cmd/topicvet/testdata/stored/list-v1/billing.json")
	if err != nil {
		f.Fatal(err)
	}
	corpus := fuzzing.NewCorpus(f)
	corpus.Add(string(stored))
	corpus.Add(`{"version": 1, "names": [{"name": "shop_orders.v1", "kind": "topic", "role": "derived",
		"scheme": "config", "cluster": "a@b"},
{"name": "^shop.*", "kind": "pattern", "role": "used", "dialect": "librdkafka", "likely": true, "access": "read"},
{"name": "shop", "kind": "group", "role": "used", "application_id": true, "application": "till"}]}`)
	own := fuzzing.Files(fuzzing.Archive(
		"topics.yaml", "topicvet: 1\ntopics: [{name: shop.orders.v1}, {name: billing.invoices.v1}]",
		"application.properties", "spring.kafka.consumer.group-id=invoicer\nspring.kafka.template.default-topic=billing.invoice.v1"))
	corpus.Fuzz(func(t *testing.T, list string) error {
		options, inputs, err := openProject(own)
		if err != nil {
			t.Fatal(err)
		}
		file, err := decode.Read("other.json", strings.NewReader(list), read.MaxListBytes)
		if err != nil {
			return err
		}
		options.With, err = published.Read(file)
		if err != nil {
			return err
		}
		return errors.Join(fuzzing.Inspect(t, &inventory.Inventory{Names: options.With}), surviveInputs(t, options, inputs...))
	})
}
