package terraform

import (
	"cmp"
	"path"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/topicvet/topicvet/internal/inventory"
)

// run is one evaluation of a root module, with one set of variable files.
type run struct {
	*budget
	loader    *loader
	root      *folder
	inputs    inputs
	templates map[*inventory.File]hclsyntax.Expression
	documents map[document]*value
	relevant  map[*folder]bool
	found     inventory.Inventory
	lookups
	// planning is set while a file is gathered from which only the planned resources are taken.
	planning bool
}

// instance is one use of a module. It works out only what is asked of it.
type instance struct {
	*run
	folder *folder
	// prefix is the module's address and a dot; path is path.module.
	prefix, path string
	// call is the block that made the instance, in the scope of caller.
	call   *block
	caller *scope
	level  int

	values     map[string]*value
	expansions map[*block]*expansion
	children   map[*scope]*instance
}

func newInstance(r *run, f *folder) *instance {
	return &instance{
		run: r, folder: f, path: ".",
		values: map[string]*value{}, expansions: map[*block]*expansion{}, children: map[*scope]*instance{},
	}
}

// child returns the instance that one repetition of a module call makes.
func (m *instance) child(call *block, f *folder, one repetition) *instance {
	if m.children[one.scope] == nil {
		limit(m.level+1, maxModuleDepth, "levels of modules")
		child := newInstance(m.run, f)
		child.prefix, child.path = m.prefix+call.address()+one.key+".", path.Join(m.path, call.literal("source"))
		child.call, child.caller, child.level = call, one.scope, m.level+1
		m.children[one.scope] = child
	}
	return m.children[one.scope]
}

func (m *instance) top() *scope { return &scope{instance: m} }

func (s *scope) valueOf(a argument) *value { return s.in(a.file).evaluate(a.Expression) }

// remember works out a named value once, and notices a cycle.
func (m *instance) remember(name string, compute func() *value) *value {
	if v, started := m.values[name]; started {
		return cmp.Or(v, dependsOn(name, "refers to itself"))
	}
	m.values[name] = nil
	defer func() {
		if m.values[name] == nil { // A limit was passed.
			delete(m.values, name)
		}
	}()
	m.values[name] = compute()
	return m.values[name]
}

// opaque is something that only Terraform knows, such as another resource.
func (m *instance) opaque(name string) *value {
	v := dependsOn(name, "is known only when Terraform runs")
	v.symbol = m.prefix + name
	return v
}

func (m *instance) onDemand(name string, attribute func(string) *value) *value {
	v := m.opaque(name)
	v.attribute = attribute
	return v
}

// reference resolves the first word of a reference.
func (m *instance) reference(root string) *value {
	return m.remember(root, func() *value {
		return m.onDemand(root, func(name string) *value {
			address := root + "." + name
			return m.remember(address, func() *value { return m.resolve(root, name, address) })
		})
	})
}

func (m *instance) resolve(root, name, address string) *value {
	config := m.folder.module()
	b := config.blocks[address]
	switch {
	case address == "path.module":
		return newText(m.path, inventory.Span{})
	case address == "path.root":
		return newText(".", inventory.Span{})
	case root == "data":
		return m.onDemand(address, func(label string) *value { return m.opaque(address + "." + label) })
	case root == "local" && inventory.IsSecretKey(name):
		return m.secret(address)
	case root == "local" && config.locals[name].file != nil:
		return m.top().valueOf(config.locals[name])
	case root == "var" && b != nil:
		return m.variable(b)
	case root == "var" || root == "local":
		return dependsOn(address, "is not declared in any file that was read")
	case root == "module" && b != nil:
		if f := m.loader.callee(m.folder, b.literal("source")); f != nil {
			return m.expand(b).collect(func(one repetition) *value { return m.onDemand(address+one.key, m.child(b, f, one).output) })
		}
	case schemaOf(root) != nil && b != nil:
		return m.expand(b).collect(func(one repetition) *value { return m.resource(b, one) })
	}
	return m.opaque(address)
}

func (m *instance) output(name string) *value {
	address := "output." + name
	b := m.folder.module().blocks[address]
	switch {
	case b == nil || b.arguments["value"].file == nil:
		return m.opaque(address)
	case b.literal("sensitive") == "true":
		return m.secret(address)
	}
	return m.remember(address, func() *value { return m.top().valueOf(b.arguments["value"]) })
}

func (m *instance) secret(name string) *value {
	v := dependsOn(name, "is sensitive")
	v.symbol = m.prefix + name
	return v
}

func (m *instance) resource(b *block, one repetition) *value {
	address := b.address() + one.key
	return m.onDemand(address, func(name string) *value {
		return m.remember(address+"."+name, func() *value {
			if v := one.field(b, name); v.kind != null {
				return v
			}
			return m.opaque(address + "." + name)
		})
	})
}
