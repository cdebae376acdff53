package terraform

import (
	"cmp"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// Readers read Terraform's own JSON output.
var Readers = []format.Reader{{
	Name:     "Terraform",
	Plans:    true,
	Keywords: []string{`"root_module"`},
	Document: readShown,
	Claims: func(file *inventory.File) bool {
		return strings.Contains(file.Text, `"format_version"`) && few.ContainsAny(file.Text, topicKeywords...)
	},
}}

// shown is the output of terraform show -json, for a state or a plan.
type shown struct {
	*format.Input
	// providers are the keys of a plan's providers, by resource address without instance keys.
	providers map[string]string
	// pending are the fields of each resource that a plan does not know yet.
	pending map[string]*tree.Node
	taken   map[[2]string]bool
}

func readShown(root *tree.Node, in *format.Input) bool {
	module := cmp.Or(root.Get("planned_values", "root_module"), root.Get("values", "root_module"))
	if module == nil || root.Get("format_version") == nil {
		return false
	}
	s := shown{in, map[string]string{}, map[string]*tree.Node{}, map[[2]string]bool{}}
	s.noteProviders(root.Get("configuration", "root_module"), "")
	for _, change := range root.Get("resource_changes").Items() {
		s.pending[change.String("address")] = change.Get("change", "after_unknown")
	}
	first := len(in.Names)
	reason := withinLimits(func() {
		s.readModule(module)
		s.readPrior(root.Get("resource_changes").Items(), in.Names[first:])
	})
	if reason != "" {
		in.Broken(module.Span, string(reason))
	}
	return true
}

func (s shown) noteProviders(module *tree.Node, prefix string) {
	for _, resource := range module.Get("resources").Items() {
		s.providers[prefix+resource.String("address")] = resource.String("provider_config_key")
	}
	for _, call := range module.Get("module_calls").Entries() {
		s.noteProviders(call.Value.Get("module"), prefix+"module."+call.Key.Text+".")
	}
}

func (s shown) readModule(module *tree.Node) {
	for _, resource := range module.Get("resources").Items() {
		switch kind := resource.String("type"); {
		case resource.String("mode") == "data", s.Options.Planning && !isPlanned(kind):
		case schemaOf(kind) != nil:
			s.readTopic(schemaOf(kind), resource)
		case kind == manifestResource: // The reader of connectors finds their configs in any JSON.
			s.readManifest(resource)
		case isAccess(kind):
			s.readAccess(resource)
		case isUnknownTopic(kind):
			s.SkipDeclared(cmp.Or(resource.Scalar("address"), resource.Scalar("type")), unknownTopicReason(kind))
		}
	}
	for _, child := range module.Get("child_modules").Items() {
		s.readModule(child)
	}
}

func (s shown) readAccess(resource *tree.Node) {
	pending := s.pending[resource.String("address")]
	field := func(name string) *value {
		if anyTrue(resource.Get("sensitive_values", name)) || anyTrue(pending.Get(name)) {
			return newUnknown("", "its "+name+" is not shown")
		}
		return fromTree(resource.Get("values", name), false, inPlace)
	}
	accessResource{resource.String("type"), field, resource.Span}.record(s.Inventory)
}

func (s shown) readManifest(resource *tree.Node) {
	argument := documentArguments[manifestResource]
	document := resource.Get("values", argument)
	if !document.Is(tree.Map) {
		return
	}
	sensitive := resource.Get("sensitive_values", argument)
	if sensitive.String() == "true" {
		s.Skip(cmp.Or(resource.Scalar("address"), resource.Scalar("type")), "its "+argument+" is sensitive")
		return
	}
	if found := s.ReadComputed(format.Place{Path: s.File.Path}, document.Span, withoutSensitive(document, sensitive)); found != nil {
		s.Merge(found)
	}
}

// withoutSensitive puts a placeholder for each part that a mask marks.
func withoutSensitive(node, mask *tree.Node) *tree.Node {
	switch {
	case !anyTrue(mask):
		return node
	case !node.Is(tree.Map) || !mask.Is(tree.Map):
		return &tree.Node{Kind: tree.Scalar, Value: node.WithText("${sensitive}")}
	}
	masks := map[string]*tree.Node{}
	for _, pair := range mask.Pairs {
		masks[pair.Key.Text] = pair.Value
	}
	masked := &tree.Node{Kind: tree.Map, Value: node.Value}
	for _, pair := range node.Pairs {
		masked.Pairs = append(masked.Pairs, tree.Pair{Key: pair.Key, Value: withoutSensitive(pair.Value, masks[pair.Key.Text])})
	}
	return masked
}

var instanceKey = lazy.Regexp(`\[(\d+|"(\\.|[^"\\])*")\]`)

func (s shown) readTopic(schema *schema, resource *tree.Node) {
	address := cmp.Or(resource.Scalar("address"), resource.Scalar("type"))
	pending := s.pending[address.Text]
	t := topicResource{schema: schema, address: address.Text, written: func(string) inventory.Value { return address }}
	t.field = func(name string) *value {
		stated := resource.Get("values", name)
		switch {
		case anyTrue(resource.Get("sensitive_values", name)):
			return newUnknown("", "its "+name+" is sensitive")
		case name == schema.name && !stated.Is(tree.Scalar):
			return newUnknown("", "its "+name+" is known only after apply")
		}
		return fromTree(stated, false, inPlace)
	}
	key, isClear := s.providers[instanceKey().ReplaceAllString(address.Text, "")]
	for _, name := range schema.cluster {
		isClear = isClear && !anyTrue(pending.Get(name)) && t.field(name).isKnown()
	}
	alias := key
	if !strings.Contains(key, ":") { // A colon follows the module that configures the provider.
		_, alias, _ = strings.Cut(key, ".")
	}
	cluster := t.clusterID(cmp.Or(alias, defaultProvider))
	// A state does not say which provider made a topic, so a repeated name proves nothing.
	claim := [2]string{cluster, t.field(schema.name).text}
	if s.taken[claim] && !isClear {
		cluster = address.Text
	}
	s.taken[claim] = true
	t.declare(s.Inventory, cluster)
}

// anyTrue reads the masks that mark parts of a value as sensitive or unknown.
func anyTrue(mask *tree.Node) bool {
	found := mask.String() == "true"
	for _, item := range mask.Items() {
		found = found || anyTrue(item)
	}
	for _, pair := range mask.Entries() {
		found = found || anyTrue(pair.Value)
	}
	return found
}
