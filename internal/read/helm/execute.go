package helm

import (
	"slices"
	"strings"
	"text/template/parse"

	"github.com/topicvet/topicvet/internal/inventory"
)

// A template is a parsed file or definition, and the text that it was parsed from.
type template struct {
	root   *parse.ListNode
	source *scalar
}

// parseTemplates returns a text's own template, under the name "", and those that it defines.
func parseTemplates(source *scalar) (map[string]template, bool) {
	if len(source.text) > maxTemplateBytes {
		return nil, false
	}
	trees := map[string]*parse.Tree{}
	parser := parse.New("")
	parser.Mode = parse.SkipFuncCheck
	if _, err := parser.Parse(source.text, "", "", trees); err != nil {
		return nil, false
	}
	templates := make(map[string]template, len(trees))
	for name, tree := range trees {
		templates[name] = template{tree.Root, source}
	}
	return templates, true
}

// A renderer runs the templates of one chart and its subcharts.
type renderer struct {
	*budget
	// lookUp finds a template by its name.
	lookUp func(name string) (template, bool)
	// local has what the text of "tpl" defines.
	local map[string]template
}

// An execution is one run of one template.
type execution struct {
	*renderer
	template
	variables []variable
	// condition is set inside a branch that may or may not be taken.
	condition *doubt
	// certainVariables is how many variables were declared before that branch.
	certainVariables int
}

type variable struct {
	name  string
	value value
}

// A jump is how a list of nodes ends.
type jump uint8

const (
	noJump jump = iota
	breakJump
	continueJump
)

func (r *renderer) render(t template, dot value) *scalar {
	if t.root == nil {
		return plainText("")
	}
	e := execution{renderer: r, template: t, variables: []variable{{"$", dot}}}
	start := len(r.output)
	e.runList(t.root, dot)
	return r.takeOutput(start)
}

// takeOutput removes what has been printed since the output had some length, and returns it.
func (b *budget) takeOutput(start int) *scalar {
	pieces := slices.Clone(b.output[start:])
	b.output = b.output[:start]
	return joinPieces(pieces)
}

func (r *renderer) include(name string, dot value) *scalar {
	t, found := r.local[name]
	if !found {
		t, found = r.lookUp(name)
	}
	if !found {
		return unknown(name, "it needs a template that is not in the repository, perhaps one of a remote chart")
	}
	return r.render(t, dot)
}

func (e *execution) runList(nodes *parse.ListNode, dot value) jump {
	if nodes == nil {
		return noJump
	}
	e.enter()
	defer e.leave()
	for _, node := range nodes.Nodes {
		if ended := e.run(node, dot); ended != noJump {
			return ended
		}
	}
	return noJump
}

func (e *execution) run(node parse.Node, dot value) jump {
	switch node := node.(type) {
	case *parse.TextNode:
		e.spend(1 + len(node.Text)/bytesPerStep + len(e.source.pieces)/8)
		e.output = e.source.appendSlice(e.output, int(node.Pos), int(node.Pos)+len(node.Text))
	case *parse.ActionNode:
		result := e.pipeline(node.Pipe, dot)
		if len(node.Pipe.Decl) == 0 {
			e.print(result, node)
		}
	case *parse.TemplateNode:
		e.print(e.include(node.Name, e.pipeline(node.Pipe, dot)), node)
	case *parse.IfNode:
		return e.runBranch(&node.BranchNode, dot)
	case *parse.WithNode:
		return e.runBranch(&node.BranchNode, dot)
	case *parse.RangeNode:
		return e.runRange(node, dot)
	case *parse.BreakNode:
		return breakJump
	case *parse.ContinueNode:
		return continueJump
	}
	return noJump
}

// print gives the place of the action to all text that has none.
func (e *execution) print(v value, action parse.Node) {
	var text *scalar
	if v == nil {
		label, _, _ := strings.Cut(e.source.text[action.Position():], "}}")
		text = &scalar{pieces: []piece{{doubt: &doubt{label: label, reason: unsetReason, isUnset: true}}}}
	} else {
		text = e.toText(v)
	}
	e.spendOn(text)
	var at inventory.Span
	for _, p := range text.pieces {
		if p.at.File == nil || p.doubt != nil {
			if at.File == nil {
				at = e.actionAt(int(action.Position()))
			}
			p.at = at
		}
		e.output = append(e.output, p)
	}
}

// actionAt returns the place of the action around an offset.
func (e *execution) actionAt(offset int) inventory.Span {
	text := e.source.text
	start := max(strings.LastIndex(text[:offset], "{{"), 0)
	end := min(offset+max(strings.Index(text[offset:], "}}"), 0)+len("}}"), len(text))
	e.spend((end-start)/bytesPerStep + len(e.source.pieces)/8)
	if pieces := e.source.slice(start, end); len(pieces) > 0 {
		return pieces[0].at
	}
	return inventory.Span{}
}

func (e *execution) dropVariables(count int) { e.variables = e.variables[:count] }

func (e *execution) runBranch(node *parse.BranchNode, dot value) jump {
	defer e.dropVariables(len(e.variables))
	condition := e.pipeline(node.Pipe, dot)
	inner := dot
	if node.NodeType == parse.NodeWith {
		inner = condition
	}
	switch {
	case isWhollyUnknown(condition):
		e.runUncertain(node, condition, inner, dot)
		return noJump
	case isTrue(condition):
		return e.runList(node.List, inner)
	}
	return e.runList(node.ElseList, dot)
}

// runUncertain handles a branch whose condition is unknown. If it makes entries of YAML, they are kept,
// so that their names are judged. If it makes only a part of a value, that part is unknown.
func (e *execution) runUncertain(node *parse.BranchNode, condition, inner, dot value) {
	outerCondition := e.condition
	outerVariables := e.certainVariables
	e.condition = doubtOf(condition)
	e.certainVariables = len(e.variables)
	defer func() {
		e.condition = outerCondition
		e.certainVariables = outerVariables
	}()

	start := len(e.output)
	e.runList(node.List, inner)
	first := joinPieces(e.output[start:])
	e.spendOn(first)
	if hasEntries(first.text) {
		return
	}
	e.output = e.output[:start]
	e.runList(node.ElseList, dot)
	second := joinPieces(e.output[start:])
	e.spendOn(second)
	if !hasEntries(second.text) && strings.TrimSpace(first.text) != strings.TrimSpace(second.text) {
		e.output = e.output[:start]
		e.print(eitherOf(first.text, second.text, e.condition), node)
	}
}

// eitherOf stands for one of two texts. It keeps the space around them, and the API group of two apiVersions.
func eitherOf(first, second string, why *doubt) *scalar {
	const space = " \t\n"
	both := first + second
	before := both[:len(both)-len(strings.TrimLeft(both, space))]
	after := both[len(strings.TrimRight(both, space)):]
	if group, _, found := strings.Cut(strings.TrimSpace(first), "/"); found && strings.HasPrefix(strings.TrimSpace(second), group+"/") {
		before += group + "/"
	}
	return joinPieces([]piece{{text: before}, {text: why.marker(), doubt: why}, {text: after}})
}

func hasEntries(text string) bool {
	trimmed := strings.TrimSpace(text)
	return strings.Contains(text, ": ") || strings.Contains(text, ":\n") || strings.HasSuffix(trimmed, ":") ||
		strings.HasPrefix(trimmed, "- ") || strings.Contains(trimmed, "\n")
}

func (e *execution) runRange(node *parse.RangeNode, dot value) jump {
	defer e.dropVariables(len(e.variables))
	collection := e.commands(node.Pipe, dot)
	if doubtOf(collection) != nil {
		element := doubtOf(collection).value()
		e.bind(node.Pipe, element, element)
		e.runUncertain(&node.BranchNode, element, element, dot)
		return noJump
	}
	entries := e.entriesOf(collection)
	if len(entries) == 0 {
		return e.runList(node.ElseList, dot)
	}
	outer := len(e.variables)
	for _, entry := range entries {
		e.dropVariables(outer)
		e.bind(node.Pipe, entry.key, entry.value)
		if e.runList(node.List, entry.value) == breakJump {
			break
		}
	}
	return noJump
}

func (e *execution) entriesOf(collection value) []entry {
	var entries []entry
	switch collection := collection.(type) {
	case dict:
		entries = collection.sorted()
	case fileSet:
		entries = collection.contents(e.budget).sorted()
	case list:
		for i, item := range collection {
			entries = append(entries, entry{nativeScalar(i), item})
		}
	case *scalar:
		count, _ := collection.native.(int)
		e.spend(min(count, maxTemplateSteps) * numberSteps)
		for i := range count {
			number := nativeScalar(i)
			entries = append(entries, entry{number, number})
		}
	}
	e.spend(len(entries))
	return entries
}

// bind sets the variables of a pipeline: the last to the element, and one before it to the key.
func (e *execution) bind(pipe *parse.PipeNode, key, element value) {
	for i, declared := range pipe.Decl {
		v := key
		if i == len(pipe.Decl)-1 {
			v = element
		}
		name := declared.Ident[0]
		at := e.variableIndex(name)
		switch {
		case !pipe.IsAssign || at < 0:
			e.variables = append(e.variables, variable{name, v})
		case e.condition != nil && at < e.certainVariables && isScalar(v):
			e.variables[at].value = e.condition.value()
		default:
			e.variables[at].value = v
		}
	}
}

func isScalar(v value) bool {
	_, ok := v.(*scalar)
	return ok
}

func (e *execution) variableIndex(name string) int {
	e.spend(len(e.variables) / 16)
	for i, v := range slices.Backward(e.variables) {
		if v.name == name {
			return i
		}
	}
	return -1
}
