package main

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/topicvet/topicvet/internal/project"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// readConfig returns a config as one text, with the files that it extends merged in: the page has no disk.
func readConfig(path string) (string, error) {
	text, err := readText(path)
	if err != nil || !strings.Contains(text, "extends") {
		return text, err
	}
	opened, err := project.Open(path)
	if err != nil || len(opened.Config.Extended) == 0 {
		return text, err
	}
	merged, err := yaml.Marshal(yamlOf(opened.Config.Merged))
	return string(merged), err
}

func yamlOf(node *tree.Node) *yaml.Node {
	written := &yaml.Node{Kind: yaml.ScalarNode, Value: node.Text}
	switch node.Kind {
	case tree.Null:
		written.Value = "null"
	case tree.Scalar:
		if node.Quoted {
			written.Style = yaml.DoubleQuotedStyle
		}
	case tree.List:
		written.Kind = yaml.SequenceNode
		for _, item := range node.List {
			written.Content = append(written.Content, yamlOf(item))
		}
	case tree.Map:
		written.Kind = yaml.MappingNode
		for _, pair := range node.Pairs {
			key := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: pair.Key.Text}
			written.Content = append(written.Content, key, yamlOf(pair.Value))
		}
	}
	return written
}
