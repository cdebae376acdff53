package config

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/mirror"
	"github.com/topicvet/topicvet/topic"
)

// Parse reads a config that extends no other. An error gives the file and line of the first mistake.
func Parse(file *inventory.File) (*Config, error) { return Load(file, nil) }

// Load is Parse for a config that may extend other files. open may be nil.
func Load(file *inventory.File, open Opener) (*Config, error) {
	files := merger{open: open}
	if open == nil {
		files.open = openNothing
	}
	err := files.add(file)
	if err != nil {
		return nil, err
	}
	root := files.merged
	p := parser{Config: &Config{File: file, Extended: files.extended, Merged: root, Severities: map[string]rules.Severity{}}}
	p.Limits = p.limits(root.Get("limits"), nil)
	if version := root.Scalar("kafka-version"); version.IsSet() {
		p.KafkaVersion, err = release.Parse(version.Text)
		p.refuse(version.Span, err)
	}
	p.Exclude, p.VolatileWords = texts(root.Get("exclude")), texts(root.Get("volatile-words"))
	p.Principals = p.principals(root.Get("principals"))
	p.ReplicationPolicies = root.Get("replication-policies").Settings()
	for _, policy := range p.ReplicationPolicies {
		_, err := mirror.NewTemplate(policy.Value.Text, mirror.Settings{})
		p.refuse(policy.Value.Span, err)
	}
	for _, item := range root.Get("require-copy").Items() {
		required, err := mirroring.ParseRequirement(item.Text)
		p.refuse(item.Span, err)
		p.RequiredCopies = append(p.RequiredCopies, required)
	}
	for _, item := range root.Get("conventions").Items() {
		compiled := p.convention(item)
		if compiled != nil {
			compiled.AppliesTo = texts(item.Get("applies-to"))
		}
		p.Conventions = append(p.Conventions, Scoped{compiled, p.paths(item)})
	}
	for _, item := range root.Get("helm").Items() {
		p.Helm = append(p.Helm, p.helmEnvironment(item))
	}
	for _, item := range root.Get("extractors").Items() {
		p.Extractors = append(p.Extractors, p.extractor(item))
	}
	for _, entry := range root.Get("clusters").Entries() {
		p.Clusters = append(p.Clusters, p.clusterOf(entry.Key.Text, entry.Value))
	}
	for _, item := range root.Get("streams").Items() {
		p.Streams = append(p.Streams, Application{item.Scalar("application-id"), p.paths(item)})
	}
	for _, entry := range root.Get("rules").Entries() {
		severity := rules.Off
		if entry.Value.Text != rules.Off.String() {
			severity, _ = rules.ParseSeverity(entry.Value.Text) // The schema has checked the value.
		}
		p.Severities[entry.Key.Text] = severity
	}
	for _, item := range root.Get("ignore").Items() {
		p.Ignores = append(p.Ignores, p.ignore(item))
	}
	return p.Config, p.err
}

// document parses a file of one of our formats, and checks its version and shape.
func document(file *inventory.File, parse func(*inventory.File) ([]*tree.Node, error), wanted shape, label string) (*tree.Node, error) {
	documents, err := parse(file)
	if broken, ok := errors.AsType[*tree.Error](err); ok {
		if tree.HasTemplate(file.Text) || strings.Contains(file.Text, "template: {") || strings.Contains(file.Text, "template: [") {
			broken.Reason += "; a value that starts with { or [ needs quotes"
		}
		return nil, mistake(broken.At, "%s", broken.Reason)
	}
	if len(documents) != 1 || !documents[0].Is(tree.Map) {
		return nil, mistake(file.Span(0, 0), "%s must be one document that starts with: version: 1", label)
	}
	if version := documents[0].Scalar("version"); version.IsSet() && version.Text != "1" {
		return nil, mistake(version.Span, "%s has version %s, but this topicvet reads version 1; try a newer topicvet",
			label, glyph.Quote(version.Text))
	}
	return documents[0], wanted.check(documents[0], label)
}

type parser struct {
	*Config
	err error
}

func (p *parser) refuse(at inventory.Span, err error) {
	if p.err == nil && err != nil {
		p.err = mistake(at, "%v", err)
	}
}

func texts(list *tree.Node) []string {
	var all []string
	for _, item := range list.Items() {
		all = append(all, item.Text)
	}
	return all
}

func (p *parser) paths(owner *tree.Node) []string {
	var globs []string
	for _, item := range owner.Get("paths").Items() {
		if item.Text == "" || !doublestar.ValidatePattern(item.Text) {
			p.refuse(item.Span, fmt.Errorf("%s is not a valid glob", glyph.Quote(item.Text)))
		}
		globs = append(globs, path.Clean(strings.TrimPrefix(item.Text, "/")))
	}
	return globs
}

func (p *parser) convention(item *tree.Node) *convention.Convention {
	spec := convention.Spec{Preset: item.String("preset"), Template: item.String("template"), Fields: map[string]convention.FieldSpec{}}
	if (spec.Preset == "") == (spec.Template == "") {
		p.refuse(item.Span, errors.New("a convention needs a preset or a template, and not both"))
		return nil
	}
	places := map[string]inventory.Value{"": cmp.Or(item.Scalar("preset"), item.Scalar("template"))}
	// The config's key for a template's fields is "segments".
	for _, entry := range item.Get("segments").Entries() {
		field := entry.Value
		places[entry.Key.Text] = entry.Key
		spec.Fields[entry.Key.Text] = convention.FieldSpec{
			OneOf: texts(field.Get("one-of")), Pattern: field.String("pattern"), Description: field.String("description"),
		}
		if words := field.Get("one-of"); words != nil && len(words.List) == 0 {
			p.refuse(entry.Key.Span, errors.New("one-of is empty, so no name can follow this convention"))
		}
	}
	compiled, err := convention.Compile(spec)
	at := places[""]
	if fault, ok := errors.AsType[*convention.SpecError](err); ok {
		at = cmp.Or(places[fault.Field], at)
	}
	p.refuse(at.Span, err)
	return compiled
}

func (p *parser) clusterOf(name string, node *tree.Node) Cluster {
	cluster := Cluster{Name: name, Paths: p.paths(node), BootstrapServer: node.String("bootstrap-server"), CommandConfig: node.String("command-config")}
	cluster.Limits = p.limits(node.Get("limits"), p.Limits)
	if limit := node.Scalar("max-length"); limit.IsSet() {
		cluster.MaxLength, _ = strconv.Atoi(limit.Text)
		if cluster.MaxLength < 1 || cluster.MaxLength > topic.MaxLength {
			p.refuse(limit.Span, fmt.Errorf("max-length must be from 1 to %d", topic.MaxLength))
		}
	}
	return cluster
}

func (p *parser) ignore(item *tree.Node) Ignore {
	ignore := Ignore{item.Scalar("rule"), item.Scalar("name"), p.paths(item)}
	if !ignore.Name.IsSet() && ignore.Paths == nil {
		p.refuse(item.Span,
			errors.New(`an entry of ignore needs a name or paths; to silence a rule everywhere, set it to "off" under rules`))
	}
	if reason := item.Scalar("reason"); strings.TrimSpace(reason.Text) == "" {
		p.refuse(reason.Span, errors.New("the reason is empty"))
	}
	return ignore
}
