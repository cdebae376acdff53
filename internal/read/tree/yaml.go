package tree

import (
	"errors"
	"io"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// The most that a file's aliases may stand for.
const (
	maxAliasNodes = 2_000_000
	maxAliasBytes = 32 << 20
)

// ParseYAML reads the documents of a YAML file. With an error, it returns those
// that came before it.
func ParseYAML(file *inventory.File) ([]*Node, error) {
	documents, err := parseYAML(file, file.Text)
	if err == nil || !strings.Contains(file.Text, "@") {
		return documents, err
	}
	if masked := maskMavenValues(file.Text); masked != file.Text {
		return parseYAML(file, masked)
	}
	return documents, err
}

// parseYAML parses text, which is the file's own or has the same layout.
func parseYAML(file *inventory.File, text string) ([]*Node, error) {
	done, err := admit(file)
	if err != nil {
		return nil, err
	}
	defer done()
	text = maskForParser(text)
	c := converter{file: file, places: newPlaces(text)}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var documents []*Node
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return documents, c.syntaxError(err)
		}
		root, _ := c.convert(document.Content[0], 0)
		if c.err != nil {
			return documents, c.err
		}
		documents = append(documents, root)
	}
}

var yamlError = lazy.Regexp(`^yaml: (?:line (\d+): )?([^\n]*)`)

func (c *converter) syntaxError(err error) error {
	line, reason := 1, "it cannot be parsed"
	if parts := yamlError().FindStringSubmatch(err.Error()); parts != nil {
		line, _ = strconv.Atoi(parts[1])
		reason = parts[2]
	}
	if strings.HasPrefix(reason, "unknown anchor") {
		reason = "an alias has no anchor" // The name may be a password that starts with "*".
	}
	start := c.places.offset(max(line, 1), 1)
	if at, slip := c.slipNear(start); slip != "" {
		start, reason = at, slip
	}
	return errorAt(c.file, start, "it is not valid YAML: %s", reason)
}

// slips are what a paste or an editor leaves, and the parser's words do not name.
var slips = lazy.Regexp("(?m)^(?:(```)| *(\t)[ \t]*[^\\s#]|[ -]*(?:[\\w./-]+:)?(\u00a0))")

// slipNear looks in the line that starts at an offset and in its neighbours, as
// the parser may be one line out.
func (c *converter) slipNear(offset int) (at int, slip string) {
	text := c.file.Text
	offset = min(offset, len(text))
	start, end := strings.LastIndexByte(text[:max(offset-1, 0)], '\n')+1, offset
	for range 2 {
		line, _, _ := strings.Cut(text[end:], "\n")
		end = min(end+len(line)+1, len(text))
	}
	found := slips().FindStringSubmatchIndex(text[start:end])
	for i, slip := range []string{"remove the Markdown code fence", "indent with spaces, and not tabs", "a no-break space stands where a space belongs"} {
		if found != nil && found[2*i+2] >= 0 {
			return start + found[2*i+2], slip
		}
	}
	return 0, ""
}

type converter struct {
	file    *inventory.File
	places  *places
	anchors map[*yaml.Node]anchor
	aliased weight
	err     error
}

type anchor struct {
	node *Node
	size weight
}

// weight is how much a node contains, with its aliases expanded.
type weight struct{ nodes, bytes int }

func (w *weight) add(more weight) {
	w.nodes += more.nodes
	w.bytes += more.bytes
}

func (c *converter) convert(source *yaml.Node, depth int) (*Node, weight) {
	start := c.places.offset(source.Line, source.Column)
	node, size := &Node{Value: c.file.Value(start, start)}, weight{nodes: 1}
	switch {
	case c.err != nil:
		return node, size
	case depth >= MaxDepth && (source.Kind == yaml.MappingNode || source.Kind == yaml.SequenceNode):
		c.err = errorAt(c.file, start, "it nests deeper than the limit of %d levels", MaxDepth)
		return node, size
	case source.Kind == yaml.AliasNode:
		return c.follow(source, node)
	}
	switch source.Kind {
	case yaml.ScalarNode:
		c.scalar(source, node)
		size.bytes = len(node.Text)
	case yaml.SequenceNode:
		node.Kind, node.List = List, make([]*Node, len(source.Content))
		for i, item := range source.Content {
			var more weight
			node.List[i], more = c.convert(item, depth+1)
			size.add(more)
		}
	default:
		size.add(c.mapping(source, node, depth))
	}
	if source.Anchor != "" {
		if c.anchors == nil {
			c.anchors = map[*yaml.Node]anchor{}
		}
		c.anchors[source] = anchor{node, size}
	}
	return node, size
}

func (c *converter) follow(alias *yaml.Node, null *Node) (*Node, weight) {
	target := c.anchors[alias.Alias]
	if target.node == nil {
		c.err = errorAt(c.file, int(null.Start), "an alias refers to a value that contains it")
		return null, weight{}
	}
	c.aliased.add(target.size)
	if c.aliased.nodes > maxAliasNodes {
		c.err = errorAt(c.file, int(null.Start), "its aliases stand for more than the limit of %s values", prose.Number(maxAliasNodes))
	}
	if c.aliased.bytes > maxAliasBytes {
		c.err = errorAt(c.file, int(null.Start), "its aliases stand for more than the limit of %d MiB of text", maxAliasBytes>>20)
	}
	return target.node, target.size
}

func (c *converter) scalar(source *yaml.Node, node *Node) {
	if source.Tag == "!!null" {
		return
	}
	start, end := c.places.extent(int(node.Start), source)
	node.Kind, node.Value = Scalar, inventory.Value{Text: source.Value, Span: c.file.Span(start, end)}
	node.Quoted = source.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle|yaml.LiteralStyle|yaml.FoldedStyle) != 0
	if raw := node.Raw(); raw != c.places.text[start:end] {
		node.Text = strings.TrimSpace(raw) // Part of it was masked.
	} else if strings.HasPrefix(source.Tag, "!") && !strings.HasPrefix(source.Tag, "!!") && len(source.Tag) > 1 {
		node.Text = "${" + source.Tag + " " + source.Value + "}" // A tool fills it in, as with !Ref.
	}
	if source.Style&yaml.LiteralStyle == 0 { // A literal block may be a whole file.
		node.Value = node.WithoutJoinedSecret()
	}
}

func (c *converter) mapping(source *yaml.Node, node *Node, depth int) (size weight) {
	node.Kind, node.Pairs = Map, make([]Pair, 0, len(source.Content)/2)
	var merged []Pair
	for i := 0; i+1 < len(source.Content); i += 2 {
		key, keySize := c.convert(source.Content[i], depth+1)
		value, valueSize := c.convert(source.Content[i+1], depth+1)
		size.add(keySize)
		size.add(valueSize)
		switch {
		case c.err != nil:
		case source.Content[i].Tag == "!!merge":
			merged = append(merged, value.Pairs...)
			for _, item := range value.List {
				merged = append(merged, item.Pairs...)
			}
		case key.Kind == Map && strings.HasPrefix(c.places.text[node.Start:], "{{"):
			c.err = errorAt(c.file, int(key.Start), "it is a template")
		case key.Kind == Scalar:
			node.Pairs = append(node.Pairs, Pair{key.Value, value})
		}
	}
	node.Pairs = withMerged(node.Pairs, merged)
	node.indexKeys()
	return size
}

// withMerged adds the pairs of "<<", of which the first with a key wins.
func withMerged(own, merged []Pair) []Pair {
	if merged == nil {
		return own
	}
	seen := map[string]bool{}
	for _, pair := range own {
		seen[pair.Key.Text] = true
	}
	for _, pair := range merged {
		if !seen[pair.Key.Text] {
			seen[pair.Key.Text], own = true, append(own, pair)
		}
	}
	return own
}
