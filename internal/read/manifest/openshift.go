package manifest

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/topic"
)

const openShiftGroup = "template.openshift.io"

var openShiftReader = format.Reader{
	Name:     "OpenShift Template",
	Keywords: []string{openShiftGroup, "kind: Template", `"kind": "Template"`},
	Document: readOpenShiftTemplate,
}

var (
	// parameterUse is ${NAME}, or ${{NAME}} for a value that is no string.
	parameterUse = lazy.Regexp(`\$\{(\w+)\}|^\$\{\{(\w+)\}\}$`)
	saysKafka    = lazy.Regexp(`(?i)kafka|redpanda|confluent|bootstrap.servers`)
)

// readOpenShiftTemplate gives the objects, with the parameters' defaults, to the other readers.
func readOpenShiftTemplate(root *tree.Node, in *format.Input) bool {
	group, objects := root.APIGroup(), root.Get("objects")
	if root.String("kind") != "Template" || group != openShiftGroup && group != "v1" || !objects.Is(tree.List) {
		return false
	}
	if !saysKafka().MatchString(in.File.Text) {
		return false
	}
	p := parameters{defaults: map[string]inventory.Value{}}
	for _, parameter := range root.Get("parameters").Items() {
		// One with no default is given when the template is processed, so its placeholder stays.
		if value := parameter.Scalar("value"); value.Text != "" {
			p.defaults[parameter.String("name")] = value
		}
	}
	filled := p.fill(objects)
	if p.bytes > tree.MaxRenderedBytes {
		in.Broken(objects.Span, "it expands past the limit of 32 MiB")
		return true
	}
	host := in.Place
	host.Path = in.File.Path
	found := in.ReadComputed(host, objects.Span, filled.List...)
	if found != nil {
		in.Merge(found)
	}
	return found != nil
}

type parameters struct {
	defaults map[string]inventory.Value
	// bytes counts the text that has been put in.
	bytes int
}

// fill returns a copy of a node with the parameters put in.
func (p *parameters) fill(node *tree.Node) *tree.Node {
	filled := &tree.Node{Value: p.fillText(node.Value), Kind: node.Kind, Quoted: node.Quoted}
	if filled.Text != node.Text {
		filled.Quoted = !strings.HasPrefix(node.Text, "${{")
	}
	for _, item := range node.List {
		filled.List = append(filled.List, p.fill(item))
	}
	for _, pair := range node.Pairs {
		if pair.Key.Text != "objects" { // A template within a template is only stored.
			filled.Pairs = append(filled.Pairs, tree.Pair{Key: p.fillText(pair.Key), Value: p.fill(pair.Value)})
		}
	}
	return filled
}

// fillText places the result at a parameter's default if that is all of it, or has an illegal character.
func (p *parameters) fillText(written inventory.Value) inventory.Value {
	if !strings.Contains(written.Text, "${") {
		return written
	}
	filled := written
	filled.Text = parameterUse().ReplaceAllStringFunc(written.Text, func(use string) string {
		value, known := p.defaults[strings.Trim(use, "${}")]
		p.bytes += len(value.Text)
		if !known || p.bytes > tree.MaxRenderedBytes {
			return use
		}
		if use == written.Text || !strings.ContainsAny(written.Text, " \n") && topic.Validate("x"+value.Text) != nil {
			filled.Span = value.Span
		}
		return value.Text
	})
	return filled
}
