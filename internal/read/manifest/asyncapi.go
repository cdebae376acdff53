package manifest

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

var asyncAPIReader = format.Reader{
	Name:     "AsyncAPI",
	Plans:    true,
	Keywords: []string{"asyncapi"},
	Document: readAsyncAPI,
	Claims:   format.MatchesAll(format.TopKey("asyncapi")+` *["']?[23]\.`, `\bprotocol"? *: *["']?kafka`),
}

// maxReferences is the longest chain of $ref that is followed. It ends a cycle.
const maxReferences = 32

// asyncAPI is one specification, with the files that it refers to.
type asyncAPI struct {
	in   *format.Input
	root apiNode
	// keysAreNames holds in version 2. Version 3 gives a channel an address.
	keysAreNames bool
	documents    map[string]*tree.Node
	operations   map[*tree.Node]inventory.Access
	// recorded keeps many references to one name from each costing its length.
	recorded map[channelUse]bool
}

type channelUse struct {
	name   inventory.Span
	access inventory.Access
	on     transports
}

// apiNode is a node, and the document that its references start from.
type apiNode struct {
	*tree.Node
	document *tree.Node
	place    format.Place
}

func (n apiNode) with(node *tree.Node) apiNode { return apiNode{node, n.document, n.place} }

// readAsyncAPI reads a channel if its servers speak Kafka. With no servers, or mixed ones, it needs a Kafka binding. A
// channel that has no address, or may be on another protocol, is unchecked.
func readAsyncAPI(root *tree.Node, in *format.Input) bool {
	major, _, _ := strings.Cut(root.String("asyncapi"), ".")
	if major != "2" && major != "3" {
		return false
	}
	api := asyncAPI{in, apiNode{root, root, in.Place}, major == "2", map[string]*tree.Node{in.Entry: root}, nil, map[channelUse]bool{}}
	api.operations = api.operationAccess()
	servers := api.get(api.root, "servers")
	var everywhere transports
	for _, server := range servers.Entries() {
		everywhere.add(api.resolve(servers.with(server.Value)).String("protocol"))
	}
	found := everywhere.kafka
	channels := api.get(api.root, "channels")
	if reference := root.Scalar("channels", "$ref"); found && reference.IsSet() && channels.Node == nil {
		in.Skip(reference, unfollowedReference)
	}
	in.Within(inventory.NewApplication(inventory.DescribedApplication, root.Scalar("info", "title")), func() {
		for _, channel := range channels.Entries() {
			found = api.readChannel(channel.Key, api.resolve(channels.with(channel.Value)), everywhere) || found
		}
	})
	return found
}

const unfollowedReference = "it is a reference that cannot be followed"

// transports says what a channel may be carried by.
type transports struct{ kafka, other bool }

func (t *transports) add(protocol string) {
	if strings.HasPrefix(strings.ToLower(protocol), "kafka") {
		t.kafka = true
	} else if protocol != "" {
		t.other = true
	}
}

// transportsOf goes by a channel's servers, and by its bindings where the
// servers leave doubt.
func (a *asyncAPI) transportsOf(channel apiNode, everywhere transports) transports {
	var listed, bound transports
	for _, server := range channel.Get("servers").Items() {
		if server.Is(tree.Scalar) {
			listed.add(a.get(a.root, "servers", server.Text).String("protocol"))
		} else {
			listed.add(a.resolve(channel.with(server)).String("protocol"))
		}
	}
	if listed == (transports{}) {
		listed = everywhere
	}
	if listed.kafka != listed.other {
		return listed
	}
	for _, holder := range []apiNode{channel, a.get(channel, "publish"), a.get(channel, "subscribe")} {
		for _, binding := range a.get(holder, "bindings").Entries() {
			bound.add(binding.Key.Text)
		}
	}
	if bound == (transports{}) {
		return listed
	}
	return transports{kafka: bound.kafka}
}

func (a *asyncAPI) readChannel(key inventory.Value, channel apiNode, everywhere transports) bool {
	on := a.transportsOf(channel, everywhere)
	if !on.kafka {
		return false
	}
	name := channel.Scalar("address")
	if a.keysAreNames {
		name = key
	}
	name = cmp.Or(a.get(channel, "bindings", "kafka").Scalar("topic"), name)
	use := channelUse{name.Span, a.accessTo(channel), on}
	if name.IsSet() && a.recorded[use] {
		return true
	}
	a.recorded[use] = true
	switch {
	case channel.Node == nil:
		a.in.Skip(key, unfollowedReference)
	case !name.IsSet():
		a.in.Skip(key, "the channel has no address")
	case on.other:
		a.in.Skip(name, "the channel does not say whether it is on the Kafka servers or on the others")
	case strings.Contains(name.Text, "{") && inventory.PlaceholderReason(name.Text) == "":
		a.in.Skip(name, "it contains a parameter that is filled in at run time")
	default:
		a.in.Use(inventory.Topic, use.access, name)
	}
	return true
}

// get follows keys down through maps, and references on the way.
func (a *asyncAPI) get(node apiNode, keys ...string) apiNode {
	for _, key := range keys {
		node = a.resolve(node.with(node.Get(key)))
	}
	return node
}

// resolve returns what a $ref leads to, which is nil if it cannot be followed.
func (a *asyncAPI) resolve(node apiNode) apiNode {
	for range maxReferences {
		reference := node.Scalar("$ref")
		if !reference.IsSet() {
			return node
		}
		file, fragment, isLocal := splitReference(reference.Text)
		if !isLocal {
			break
		}
		if file != "" {
			node.place = node.place.Beside(file)
			if _, opened := a.documents[node.place.Entry]; !opened {
				a.documents[node.place.Entry] = openDocument(node.place)
			}
			node.document = a.documents[node.place.Entry]
		}
		node.Node = node.document
		for _, key := range strings.Split(fragment, "/")[1:] {
			node.Node = node.Get(strings.ReplaceAll(strings.ReplaceAll(key, "~1", "/"), "~0", "~"))
		}
	}
	return apiNode{}
}

// splitReference takes apart a reference to this file or to one beside it. url.Parse
// would do, but its parser of host names makes the page's first download larger.
func splitReference(reference string) (file, fragment string, isLocal bool) {
	escapedFile, escapedFragment, _ := strings.Cut(reference, "#")
	firstPart, _, _ := strings.Cut(escapedFile, "/")
	if strings.Contains(firstPart, ":") || strings.HasPrefix(escapedFile, "//") {
		return "", "", false
	}
	file, fileErr := url.PathUnescape(escapedFile)
	fragment, fragmentErr := url.PathUnescape(escapedFragment)
	return file, fragment, fileErr == nil && fragmentErr == nil
}
