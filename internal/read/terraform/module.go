package terraform

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// module is the parsed configuration of one folder.
type module struct {
	// blocks are by address, as in "var.env", "module.orders" and "kafka_topic.orders".
	blocks map[string]*block
	locals map[string]argument
	// declarers are the resources of interest and the module calls, in order.
	declarers []*block
	// moves are the moved and removed blocks.
	moves []*block
	// providers are the aliases that the module configures itself.
	providers map[string]bool
	broken    []brokenFile
}

// A brokenFile cannot be parsed, and has resources that make topics.
type brokenFile struct {
	inventory.Unreadable
	hasPlanned bool
}

var resourceHeader = lazy.Regexp(`(?m)^\s*resource\s+"?(\w+)|"(\w+)"\s*:`)

func (m *module) noteBroken(file *inventory.File, cause inventory.Unreadable) {
	hasTopics, hasPlanned := false, false
	for _, found := range resourceHeader().FindAllStringSubmatch(file.Text, -1) {
		if s := schemaOf(found[1] + found[2]); s != nil {
			hasTopics = true
			hasPlanned = hasPlanned || s.plans
		}
	}
	if hasTopics {
		m.broken = append(m.broken, brokenFile{cause, hasPlanned})
	}
}

func newModule(files []*inventory.File) *module {
	m := &module{blocks: map[string]*block{}, locals: map[string]argument{}, providers: map[string]bool{}}
	for _, overriding := range []bool{false, true} {
		for _, file := range files {
			if isOverride(file.Path) != overriding {
				continue
			}
			whole, broken := parse(file)
			if broken != nil {
				m.noteBroken(file, *broken)
				continue
			}
			for _, b := range whole.blocks {
				m.add(b, overriding)
			}
		}
	}
	return m
}

func isOverride(name string) bool {
	stem := strings.TrimSuffix(path.Base(name), ".json")
	return strings.HasSuffix("_"+strings.TrimSuffix(stem, path.Ext(stem)), "_override")
}

func (m *module) add(b *block, overriding bool) {
	switch earlier := m.blocks[b.address()]; {
	case b.kind == "moved", b.kind == "removed":
		m.moves = append(m.moves, b)
	case len(b.labels) != labelCount(b.kind):
	case b.kind == "locals":
		maps.Copy(m.locals, b.arguments)
	case b.kind == "provider":
		// A block with nothing but an alias only stands for the caller's provider.
		if alias := b.literal("alias"); alias == "" && len(b.arguments)+len(b.blocks) > 0 {
			m.providers[b.labels[0]] = true
		} else if len(b.arguments)+len(b.blocks) > 1 {
			m.providers[b.labels[0]+"."+alias] = true
		}
	case overriding && earlier != nil:
		maps.Copy(earlier.arguments, b.arguments)
		earlier.blocks = append(slices.DeleteFunc(earlier.blocks, func(old *block) bool {
			return slices.ContainsFunc(b.blocks, func(nested *block) bool { return nested.kind == old.kind })
		}), b.blocks...)
	default:
		m.blocks[b.address()] = b
		if b.kind == "module" || b.kind == "resource" && isRead(b.labels[0]) {
			m.declarers = append(m.declarers, b)
		}
	}
}

func (b *block) address() string {
	labels := strings.Join(b.labels, ".")
	switch b.kind {
	case "resource":
		return labels
	case "variable":
		return "var." + labels
	}
	return b.kind + "." + labels
}
