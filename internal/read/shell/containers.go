package shell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/few"
)

// scriptKeys are where CI systems, task runners, Ansible and package.json have shell text.
var scriptKeys = []string{
	"run", "script", "scripts", "before_script", "after_script", "cmd", "cmds", "commands", "shell", "ansible.builtin.shell",
}

// A walker looks for commands in a YAML or JSON document.
type walker struct {
	in          *format.Input
	application *inventory.Application
	isCompose   bool
	// projectVariables are those of the .env file beside a Compose file. They are read when first needed.
	projectVariables map[string]text
	// owners are the maps around the current one that have variables.
	owners []*tree.Node
	// steps are shared by all the commands of the document.
	steps int
	found bool
}

// MayHaveCommands is a test that saves parsing the many files that only mention Kafka.
func MayHaveCommands(in *format.Input) bool {
	has := func(part string) bool { return few.ContainsAny(in.File.Text, part) }
	hasKey := has("command") || has("args") || has("entrypoint") || has("test") || slices.ContainsFunc(scriptKeys, has)
	return hasKey && (toolIndex(in.File.Text) >= 0 || has("/redpanda:") || has("curl ") || has("ksql ") || has(".sh") && has("TOPIC"))
}

// ReadCommands reads the commands of Compose services, Kubernetes containers and CI jobs.
func ReadCommands(root *tree.Node, in *format.Input) bool {
	w := walker{in: in}
	if root.String("kind") != "" {
		w.application = inventory.NewApplication(inventory.WorkloadApplication, root.Scalar("metadata", "name"))
	}
	for _, entry := range root.Entries() {
		if entry.Key.Text != "services" || !entry.Value.Is(tree.Map) {
			continue
		}
		w.isCompose = true
		for _, service := range entry.Value.Entries() {
			w.application = inventory.NewApplication(inventory.ComposeApplication, service.Key)
			w.walk(service.Value)
		}
		return w.found
	}
	w.walk(root)
	for _, item := range root.Items() { // An Ansible playbook is a list.
		w.walk(item)
	}
	return w.found
}

func (w *walker) walk(node *tree.Node) {
	if !node.Is(tree.Map) {
		return
	}
	w.owners = append(w.owners, node)
	w.readContainer(node)
	for _, entry := range node.Entries() {
		switch key := entry.Key.Text; {
		case w.isCompose && key == "test":
			w.readHealthCheck(entry.Value)
		case !w.isCompose && slices.Contains(scriptKeys, key):
			w.readScripts(entry.Value)
		}
		w.walk(entry.Value)
		for _, item := range entry.Value.Items() {
			w.walk(item)
		}
	}
	w.owners = w.owners[:len(w.owners)-1]
}

func scalars(nodes ...*tree.Node) (values []inventory.Value) {
	for _, node := range nodes {
		for _, item := range append([]*tree.Node{node}, node.Items()...) {
			if item.Is(tree.Scalar) {
				values = append(values, item.Value)
			}
		}
	}
	return values
}

// evaluate calls run with the variables of the current container or job, if the values may lead to a name.
func (w *walker) evaluate(values []inventory.Value, run func(e *evaluator)) {
	mayHaveNames := func(value inventory.Value) bool { return hasKeyword(value.Text) || strings.Contains(value.Text, ".sh") }
	if w.steps > maxSteps || !slices.ContainsFunc(values, mayHaveNames) {
		return
	}
	e := evaluatorOf(w.in)
	e.steps = w.steps
	e.mayHaveNames = true // Later commands of the document share the steps.
	e.at = values[0].Span
	if !slices.ContainsFunc(values, func(value inventory.Value) bool { return !e.fits(value) }) {
		for _, owner := range w.owners {
			w.setVariables(e, owner)
		}
		e.hasEnvironment = len(e.variables) > 0
		run(e)
		e.runUncalled()
	}
	w.steps = e.steps
	w.application.Claim(e.Names)
	w.found = e.mergeInto(w.in.Inventory) || w.found
}

func (w *walker) readScripts(node *tree.Node) {
	values := scalars(node)
	for _, entry := range node.Entries() {
		values = append(values, scalars(entry.Value)...)
	}
	w.evaluate(values, func(e *evaluator) {
		for _, value := range values {
			e.runText(textOf(value), e.script.place)
		}
	})
}

func (w *walker) readHealthCheck(test *tree.Node) {
	values := scalars(test)
	w.evaluate(values, func(e *evaluator) {
		if len(values) == 1 || values[0].Text == "CMD-SHELL" {
			e.runText(w.interpolate(e, values[len(values)-1]), e.script.place)
		} else {
			e.runExternal(w.words(e, test))
		}
	})
}

// imagePrograms has the entry points of images that are not named after theirs.
var imagePrograms = map[string]string{"redpanda": "rpk"}

func (w *walker) readContainer(node *tree.Node) {
	entryPoint, command, arguments := node.Get("entrypoint"), node.Get("command"), node.Get("args")
	values := scalars(entryPoint, command, arguments)
	if len(values) == 0 {
		return
	}
	image := node.Scalar("image")
	imageProgram := programOf(textOf(image))
	imageProgram = cmp.Or(imagePrograms[imageProgram], imageProgram)
	if len(commandsOf()[imageProgram]) > 0 {
		values = append(values, image.WithText(imageProgram))
	}
	w.evaluate(values, func(e *evaluator) {
		words := slices.Concat(w.words(e, entryPoint), w.words(e, command), w.words(e, arguments))
		keepsEntryPoint := entryPoint == nil && (w.isCompose || command == nil)
		switch {
		case !w.isCompose && command.Is(tree.Scalar) && entryPoint == nil && arguments == nil: // A CI job's command.
			e.runText(textOf(command.Value), e.script.place)
		case keepsEntryPoint && len(commandsOf()[imageProgram]) > 0 && e.runTool(imageProgram, words):
		default:
			e.runExternal(words)
		}
	})
}

// words returns a command line that is a list, or one string that Compose splits.
func (w *walker) words(e *evaluator, node *tree.Node) (words []text) {
	if node.Is(tree.Scalar) {
		return splitWords(w.interpolate(e, node.Value))
	}
	for _, value := range scalars(node) {
		words = append(words, w.interpolate(e, value))
	}
	return words
}

// splitWords knows quotes and backslashes, and nothing else of the shell.
func splitWords(line text) []text {
	var f fields
	quote := ""
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c.isOneOf(`\`) && quote != "'" && i+1 < len(line):
			i++
			if !line[i].isOneOf("\n") {
				f.add(text{line[i].spelledFrom(c)})
			}
		case c.isOneOf(quote):
			quote = ""
		case quote == "" && c.isOneOf(`"'`):
			quote = string(c.value)
			f.add(nil)
		case quote == "" && c.isOneOf(blanks):
			f.end()
		default:
			f.add(line[i : i+1])
		}
	}
	f.end()
	return f.done
}
