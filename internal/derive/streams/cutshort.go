package streams

import (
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
	nodeStart = lazy.Regexp(`(Source|Processor|Sink):\s+([\w.-]*)[^(\n]*\([a-z ]+:`)
	nextNodes = lazy.Regexp(`--> *([\w.-]+(?:, [\w.-]+)*)`)
	lastNodes = lazy.Regexp(`<-- *([\w.-]+(?:, [\w.-]+)*)`)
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
	if topic := t.unpairedTopic(); topic.IsSet() {
		return gap(topic, "this topic is named like an internal topic, but no sub-topology reads it")
	}
	return nil
}

// endsWhole reports whether the last element is a complete node. People also write topologies with no arrows at all.
func endsWhole(text string, last []int) bool {
	rest := text[last[1]:]
	if last[4] < 0 || !elementEnd().MatchString(rest) || strings.HasSuffix(strings.TrimSpace(rest), "-->") {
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

// unpairedTopic finds a topic that is named like Streams' own, and that is written and never read.
func (t *Topology) unpairedTopic() inventory.Value {
	internal := t.internal()
	// A source alone proves nothing, as an application may read another's internal topic.
	for _, sink := range t.sinks {
		if internalShape().MatchString(sink.Text) && !internal[sink.Text] {
			return sink
		}
	}
	return inventory.Value{}
}
