package terraform

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// gatherRoot records what the named files of a root module declare. A block
// that passes a limit is refused whole, and the others are still read.
func (m *instance) gatherRoot(root request) {
	config, named := m.folder.module(), root.named
	isPlanning := func(file *inventory.File) bool { return m.loader.context.Options.Planning && root.found[file] }
	for _, broken := range config.broken {
		if named[broken.At.File] {
			m.planning = isPlanning(broken.At.File)
			m.gatherBroken(broken)
		}
	}
	m.gatherMoves()
	refused := map[*inventory.File]bool{}
	for _, b := range config.declarers {
		if !named[b.at.File] {
			continue
		}
		m.planning = isPlanning(b.at.File)
		before := m.found
		if reason := withinLimits(func() { m.gather(b, nil) }); reason != "" {
			m.found, m.depth = before, 0
			if !refused[b.at.File] {
				refused[b.at.File] = true
				m.found.Unreadable = append(m.found.Unreadable, inventory.Unreadable{At: b.at, Reason: string(reason)})
			}
		}
	}
}

func (m *instance) gatherBroken(broken brokenFile) {
	if broken.hasPlanned || !m.planning {
		m.found.Unreadable = append(m.found.Unreadable, broken.Unreadable)
	}
}

// gather records what a block declares. doubt is set if the module may not exist.
func (m *instance) gather(b *block, doubt *value) {
	if b.kind == "module" {
		m.spend(1)
		m.gatherCall(b, doubt)
		return
	}
	resource := b.labels[0]
	if m.planning && !isPlanned(resource) {
		return
	}
	m.spend(1)
	if documentArguments[resource] == "" {
		m.found.Files = append(m.found.Files, b.at.File)
	}
	expanded := m.expand(b)
	doubt = cmp.Or(doubt, expanded.doubt)
	for _, one := range expanded.repetitions {
		switch {
		case schemaOf(resource) != nil:
			m.gatherTopic(b, one, doubt)
		case documentArguments[resource] != "":
			m.gatherDocument(b, one, doubt)
		case isAccess(resource):
			m.gatherAccess(b, one, doubt)
		case resource != brokerResource:
			m.found.SkipDeclared(likelyName(b, one), unknownTopicReason(resource))
		case doubt == nil:
			m.gatherAutoCreate(one.field(b, "server_properties"), b)
		}
	}
}

// likelyName returns what to show for a topic resource that has no schema.
func likelyName(b *block, one repetition) inventory.Value {
	for _, argument := range nameArguments {
		if name := one.field(b, argument); name.kind == text && name.at.File != nil {
			return inventory.Value{Text: name.text, Span: name.at}
		}
	}
	return inventory.Value{Text: b.address(), Span: b.at}
}

func (m *instance) gatherTopic(b *block, one repetition, doubt *value) {
	t := topicResource{schema: schemaOf(b.labels[0]), address: m.prefix + b.address() + one.key}
	t.field = func(name string) *value {
		v := one.field(b, name)
		// What is encoded keeps its places, and may be known in part.
		a := b.arguments[name]
		if call, ok := a.Expression.(*hclsyntax.FunctionCallExpr); ok && t.configIsJSON &&
			call.Name == "jsonencode" && len(call.Args) == 1 {
			v = one.in(a.file).evaluate(call.Args[0])
		}
		m.spend(v.nested)
		return v
	}
	t.written = func(name string) inventory.Value {
		if a, ok := b.arguments[name]; ok {
			return a.written()
		}
		return inventory.Value{Text: b.address(), Span: b.at}
	}
	if doubt != nil {
		m.found.SkipDeclared(t.written(t.name), doubt.text)
		return
	}
	provider, _, _ := strings.Cut(t.resource, "_")
	if a, ok := b.arguments["provider"]; ok {
		provider = one.in(a.file).providerName(a.Expression)
	}
	t.declare(&m.found, t.clusterID(m.alias(provider)))
}

func (m *instance) gatherCall(call *block, doubt *value) {
	source := call.literal("source")
	f := m.loader.callee(m.folder, source)
	if f == nil {
		if reason := unreadModule(call, source); reason != "" && len(m.expand(call).repetitions) > 0 {
			m.found.SkipDeclared(inventory.Value{Text: call.address(), Span: call.at}, reason)
		}
		return
	}
	if _, asked := m.relevant[f]; !asked {
		m.relevant[f] = m.loader.mayHoldTopics(f)
	}
	if !m.relevant[f] {
		return
	}
	for _, broken := range f.module().broken {
		m.gatherBroken(broken)
	}
	expanded := m.expand(call)
	for _, one := range expanded.repetitions {
		child := m.child(call, f, one)
		child.gatherMoves()
		for _, b := range f.module().declarers {
			child.gather(b, cmp.Or(doubt, expanded.doubt))
		}
	}
}

// unreadModule says why a call that looks as if it makes Kafka topics is not
// followed. It returns "" for any other call.
func unreadModule(call *block, source string) string {
	words := strings.ToLower(strings.Join(append(slices.Collect(maps.Keys(call.arguments)), source, call.labels[0]), " "))
	switch {
	case !strings.Contains(words, "topic") || few.ContainsAny(words, "sns", "pubsub", "servicebus", "service_bus", "eventgrid"):
		return ""
	case isLocal(source):
		return "its module is missing, or outside the folder being checked"
	case few.ContainsAny(words, "kafka", "confluent", "aiven", "redpanda"):
		return "its module is not local: check the output of terraform show -json"
	}
	return ""
}

// providerName spells a reference to a provider, as in "kafka.eu".
func (s *scope) providerName(e hclsyntax.Expression) string {
	switch e := e.(type) {
	case *hclsyntax.ObjectConsKeyExpr:
		return s.providerName(e.Wrapped)
	case *hclsyntax.IndexExpr: // OpenTofu's providers may have for_each.
		return s.providerName(e.Collection) + "." + s.evaluate(e.Key).label()
	case *hclsyntax.ScopeTraversalExpr:
		name := e.Traversal.RootName()
		for _, step := range e.Traversal[1:] {
			name += "." + stepKey(step).label()
		}
		return name
	}
	return s.evaluate(e).label()
}

// alias follows a provider up through the module calls to where it is configured.
func (m *instance) alias(provider string) string {
	if m.call == nil {
		local, alias, _ := strings.Cut(provider, ".")
		if alias == "" && !slices.Contains(providerNames, local) {
			return local // A second local name for a provider is configured apart.
		}
		return cmp.Or(alias, defaultProvider)
	}
	if m.folder.module().providers[provider] {
		return m.prefix + provider
	}
	passed := m.call.arguments["providers"]
	if pairs, ok := passed.Expression.(*hclsyntax.ObjectConsExpr); ok {
		caller := m.caller.in(passed.file)
		for _, pair := range pairs.Items {
			if caller.providerName(pair.KeyExpr) == provider {
				return caller.alias(caller.providerName(pair.ValueExpr))
			}
		}
	}
	return m.caller.alias(provider)
}

var autoCreate = lazy.Regexp(`(?m)(?:^|"|\\n)[ \t]*auto\.create\.topics\.enable[ \t]*[=: ][ \t]*((?i:true|false))\b`)

// gatherAutoCreate finds the switch in the properties, or in their source if
// some other part of them is unknown.
func (m *instance) gatherAutoCreate(properties *value, b *block) {
	a, ok := b.arguments["server_properties"]
	if !ok {
		return
	}
	last := func(in inventory.Value) inventory.Value {
		m.spend(len(in.Text) / 4)
		all := autoCreate().FindAllStringSubmatchIndex(in.Text, -1)
		if all == nil {
			return inventory.Value{}
		}
		return in.Slice(all[len(all)-1][2], all[len(all)-1][3])
	}
	found := last(a.written())
	if properties.kind == text && properties.at.File != nil {
		if computed := last(inventory.Value{Text: properties.text, Span: properties.at}); !strings.EqualFold(computed.Text, found.Text) {
			found = computed
		}
	} else if _, isTemplate := a.Expression.(*hclsyntax.TemplateExpr); !isTemplate || strings.Contains(a.written().Text, "%{") {
		return
	}
	if strings.EqualFold(found.Text, "true") {
		m.found.AutoCreate = append(m.found.AutoCreate, found)
	}
}
