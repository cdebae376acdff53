package streams

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// Gap is a sign that a part of the description is missing.
type Gap struct {
	At     inventory.Value
	Reason string
}

// A node's name may contain spaces, so nodes are compared by their first word.
var (
	nodeStart = lazy.Regexp(`(Source|Processor|Sink):\s+([\w.-]*)[^\n]*?\([a-z ]+:`)
	nextNodes = lazy.Regexp(`--> *([\w.-]+(?:, [\w.-]+)*)`)
	lastNodes = lazy.Regexp(`<-- *([\w.-]+(?:, [\w.-]+)*)`)
	// openArrow is the end of a node, and an arrow that names nothing. The "-->" that ends a comment comes later.
	openArrow = lazy.Regexp(`^[^)]*\)\s*-->\s*$`)
	// generatedTopic matches names that only Streams gives, whereas anyone may call a topic "x-repartition".
	generatedTopic = lazy.Regexp(`^K(STREAM|TABLE)-[A-Z-]+-\d{10}-|-subscription-(registration|response)-topic$`)
	// topicNode captures a node, its only topic, and any arrow from a step that Streams puts before a repartition.
	topicNode = lazy.Regexp(`(?:Source|Sink):\s+(\S+) ?\(topics?: \[?([\w.-]+)\]?\)(\s*<-- *(?:KTABLE-SELECT|KSTREAM-FILTER)-)?`)
)

// gapIn returns the first sign that the description was cut short, or nil. A cut between
// two sub-topologies that share no internal topic leaves no sign.
func (t *Topology) gapIn(file *inventory.File, elements [][]int) *Gap {
	gap := func(at inventory.Value, sign string) *Gap {
		return &Gap{at, "the topology seems cut short, so topics may be missing: " + sign}
	}
	last := elements[len(elements)-1]
	if !endsWhole(file.Text, last) {
		return gap(file.Value(last[0], last[1]).Trim(), "the text ends in the middle of this part")
	}
	if node := undescribedNode(file, elements); node.IsSet() {
		return gap(node, "an arrow names this node, but the text does not describe it")
	}
	if topic := t.unpairedTopic(file.Text); topic.IsSet() {
		return gap(topic, "this is an internal topic, but the text does not show both its writer and its reader")
	}
	return nil
}

// endsWhole reports whether the last element is a complete node. People also write topologies with no arrows at all.
func endsWhole(text string, last []int) bool {
	rest := text[last[1]:]
	if last[4] < 0 || !elementEnd().MatchString(rest) || openArrow().MatchString(rest) {
		return false
	}
	kind := text[last[4]:last[5]]
	hasArrow := strings.Contains(rest, "-->") || strings.Contains(rest, "<--")
	return hasArrow || kind == "Sink" || kind == "Processor" && !strings.Contains(text[:last[0]], "-->")
}

func undescribedNode(file *inventory.File, elements [][]int) inventory.Value {
	described := map[string]bool{"none": true}
	for _, node := range nodeStart().FindAllStringSubmatch(file.Text, -1) {
		described[node[2]] = true
	}
	for i, at := range elements {
		end := len(file.Text)
		if i+1 < len(elements) {
			end = elements[i+1][0]
		}
		for _, node := range neighbours(file.Value(at[0], end)) {
			if !described[node.Text] {
				return node
			}
		}
	}
	return inventory.Value{}
}

// neighbours takes only the arrows that the kind of node has, as other lines of a log may follow it.
func neighbours(node inventory.Value) []inventory.Value {
	var names []inventory.Value
	take := func(at []int) {
		if at != nil {
			names = append(names, node.Slice(at[2], at[3]).Split(",")...)
		}
	}
	isProcessor := strings.HasPrefix(node.Text, "Processor")
	if isProcessor || strings.HasPrefix(node.Text, "Source") {
		take(nextNodes().FindStringSubmatchIndex(node.Text))
	}
	if isProcessor || strings.HasPrefix(node.Text, "Sink") {
		take(lastNodes().FindStringSubmatchIndex(node.Text))
	}
	return names
}

// unpairedTopic finds one of Streams' own topics that is only written or only read.
// Another application's internal topic is not taken for one, as its name starts with that application's id.
func (t *Topology) unpairedTopic(text string) inventory.Value {
	hasGeneratedNode := map[string]bool{}
	for _, found := range topicNode().FindAllStringSubmatch(text, -1) {
		node, topic, arrow := found[1], found[2], found[3]
		if node == topic+"-sink" || node == topic+"-source" || arrow != "" {
			hasGeneratedNode[topic] = true
		}
	}
	internal := t.internal()
	for _, topic := range slices.Concat(t.sinks, t.sources) {
		isGenerated := hasGeneratedNode[topic.Text] || generatedTopic().MatchString(topic.Text)
		if isGenerated && internalShape().MatchString(topic.Text) && !internal[topic.Text] {
			return topic
		}
	}
	return inventory.Value{}
}
