package terraform

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// inputs are the values that variable files give to a root module.
type inputs struct {
	// environment is the file that would be passed with -var-file, or "".
	environment string
	values      map[string]argument
	// broken is a file that may set any variable and cannot be read.
	broken string
	// elsewhere are the variables that other environments set.
	elsewhere map[string]bool
}

func (m *instance) variable(b *block) *value {
	name := b.labels[0]
	if b.literal("sensitive") == "true" || b.literal("ephemeral") == "true" || inventory.IsSecretKey(name) {
		secret := m.secret(b.address())
		if m.call != nil && m.call.arguments[name].file != nil {
			// Two calls that pass the same secret mean the same cluster.
			if given := m.caller.valueOf(m.call.arguments[name]); given.kind == unknown {
				secret.symbol = given.symbol
			}
		}
		return secret
	}
	var v *value
	if m.call != nil {
		if a, ok := m.call.arguments[name]; ok {
			v = m.caller.valueOf(a).within(perModule)
		}
	} else if m.inputs.broken != "" {
		return dependsOn(b.address(), "may be set in "+glyph.Visible(m.inputs.broken)+", and that cannot be read")
	} else if a, ok := m.inputs.values[name]; ok {
		v = m.top().valueOf(a)
	}
	if v == nil || v.kind == null && b.literal("nullable") == "false" {
		fallback, ok := b.arguments["default"]
		if ok {
			v = m.top().valueOf(fallback)
		}
		// An empty default that each environment fills in is no value of its own.
		if !ok || m.call == nil && m.inputs.elsewhere[name] && isBlank(v) {
			return dependsOn(b.address(), "has no value")
		}
	}
	if constraint, ok := b.arguments["type"]; ok {
		return m.top().in(constraint.file).conform(v, constraint.Expression).within(v.scope)
	}
	return v
}

// environments returns the inputs that Terraform loads by itself, and then those
// with each other variable file that sets a variable of the module.
// If the module has the chosen environment, that is the only one.
func (l *loader) environments(root *folder) []inputs {
	var first, automatic, others []string
	for _, name := range variableFiles(root) {
		switch stem := strings.TrimSuffix(name, ".json"); {
		case stem == "terraform.tfvars":
			first = append(first, name)
		case strings.HasSuffix(stem, ".auto.tfvars") && path.Dir(name) == ".":
			automatic = append(automatic, name)
		case !few.ContainsAny(strings.ToLower(name), "example", "sample", "template"):
			others = append(others, name)
		}
	}
	base := inputs{values: map[string]argument{}, elsewhere: map[string]bool{}}
	for _, name := range slices.Concat(first, automatic) {
		l.load(root, name, &base)
	}
	if l.chosen != "" && hasEnvironment(root.Place, l.chosen) {
		if l.chosen != format.DefaultEnvironment {
			l.load(root, l.chosen, &base)
		}
		return []inputs{base}
	}
	all := []inputs{base}
	for _, name := range others {
		next := inputs{environment: name, values: maps.Clone(base.values), broken: base.broken, elsewhere: base.elsewhere}
		sets := l.load(root, name, &next)
		for _, variable := range sets {
			base.elsewhere[variable] = true
		}
		if len(sets) > 0 || next.broken != base.broken {
			all = append(all, next)
		}
	}
	return all
}

// load adds a variable file to into, and returns the declared variables that it sets.
func (l *loader) load(root *folder, name string, into *inputs) (sets []string) {
	var whole *block
	if file := l.open(root.Join(name)); file != nil {
		whole, _ = parse(file)
	}
	if whole == nil {
		into.broken = name
		return nil
	}
	for variable, a := range whole.arguments {
		if root.module().blocks["var."+variable] != nil {
			into.values[variable], sets = a, append(sets, variable)
		}
	}
	return sets
}

// variableFiles lists those in a module's folder, and up to two levels below it
// in folders that are no modules themselves.
func variableFiles(root *folder) []string {
	var names []string
	var visit func(dir string, entries []fs.DirEntry, levels int)
	visit = func(dir string, entries []fs.DirEntry, levels int) {
		for _, entry := range entries {
			switch name := path.Join(dir, entry.Name()); {
			case strings.HasPrefix(entry.Name(), "."):
			case !entry.IsDir():
				if isVariableFile(name) {
					names = append(names, name)
				}
			case levels > 0:
				below, _ := fs.ReadDir(root.Tree, root.Join(name).Entry)
				if !slices.ContainsFunc(below, func(e fs.DirEntry) bool { return isConfiguration(e.Name()) }) {
					visit(name, below, levels-1)
				}
			}
		}
	}
	visit(".", root.entries, 2)
	return names
}
