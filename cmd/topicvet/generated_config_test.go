package main

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

// A list of choices that is longer than this is left to its own page, as the rule ids are.
const mostChoices = 10

// jsonSchema is the part of JSON Schema that topicvet's schemas use.
type jsonSchema struct {
	Description          string
	Type                 any
	Enum, Required       []string
	Items                *jsonSchema
	Properties           map[string]*jsonSchema
	AdditionalProperties *jsonSchema
}

// UnmarshalJSON reads the schemas true and false as ones that say nothing.
func (s *jsonSchema) UnmarshalJSON(text []byte) error {
	if text[0] != '{' {
		return nil
	}
	type withoutMethods jsonSchema
	return json.Unmarshal(text, (*withoutMethods)(s))
}

func configPage(t *testing.T) []byte {
	t.Helper()
	example, err := os.ReadFile(repository + "/internal/project/config/testdata/every-key.yaml")
	if err != nil {
		t.Fatal(err)
	}
	page := newReferencePage("Config keys", "the schemas in internal/project/config")
	page.block("In a key, `[]` stands for each item of a list, and `NAME` for a name that you choose.\n" +
		"[Adopting topicvet](../guides/adopting.md) shows how to start a config.")
	page.schema(t, ".topicvet.yaml", "config")
	page.block("### An example with every key")
	page.block("```yaml\n%s```", example)
	page.schema(t, "topics.yaml", "topics")
	return page.Bytes()
}

func (p *referencePage) schema(t *testing.T, file, name string) {
	t.Helper()
	var schema jsonSchema
	if err := json.Unmarshal(output(t, t.TempDir(), "schema", name), &schema); err != nil {
		t.Fatal(err)
	}
	p.block("## %s", file)
	p.block("%s", plainText(schema.Description))
	p.table("Key", "Type", "Default", "Meaning")
	p.keys(&schema, "")
}

// keys adds a row for each key below a schema, with the required keys first.
func (p *referencePage) keys(schema *jsonSchema, path string) {
	switch {
	case schema.Items != nil:
		p.keys(schema.Items, path+"[]")
	case schema.mapValue() != nil:
		p.keys(schema.mapValue(), path+".NAME")
	default:
		optional := slices.Sorted(maps.Keys(schema.Properties))
		optional = slices.DeleteFunc(optional, func(key string) bool { return slices.Contains(schema.Required, key) })
		for _, key := range slices.Concat(schema.Required, optional) {
			p.key(schema.Properties[key], strings.TrimPrefix(path+"."+key, "."), slices.Contains(schema.Required, key))
		}
	}
}

func (p *referencePage) key(schema *jsonSchema, path string, isRequired bool) {
	meaning, defaultValue, _ := strings.Cut(schema.Description, " The default is ")
	if isRequired {
		defaultValue = "(required)"
	}
	for _, inner := range []*jsonSchema{schema.Items, schema.mapValue()} {
		if inner != nil && inner.Description != "" {
			meaning += " " + inner.Description
		}
	}
	p.row(codeList(path), schema.typeName(), plainText(strings.TrimSuffix(defaultValue, ".")), plainText(meaning))
	// The description of a cluster's limits refers to the general ones.
	if !strings.HasSuffix(path, ".limits") {
		p.keys(schema, path)
	}
}

// mapValue returns the schema of the values of a map whose keys are free, or all alike as the rule ids are.
func (s *jsonSchema) mapValue() *jsonSchema {
	if s.AdditionalProperties != nil && s.AdditionalProperties.Type != nil {
		return s.AdditionalProperties
	}
	for _, property := range s.Properties {
		if property.Description == "" {
			return property
		}
	}
	return nil
}

func (s *jsonSchema) typeName() string {
	switch {
	case len(s.Enum) > mostChoices:
		return "string"
	case s.Enum != nil:
		return codeList(s.Enum...)
	case s.Items != nil:
		return "list of " + s.Items.typeName()
	case s.mapValue() != nil:
		return "map to " + s.mapValue().typeName()
	}
	if types, ok := s.Type.([]any); ok {
		return types[0].(string)
	}
	return s.Type.(string)
}
