package tree

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// Settings returns a map as flat keys and values. The keys of nested maps are
// joined with dots, a list of scalars is joined with commas, and nulls are left out.
func (n *Node) Settings() inventory.Settings {
	settings := make(inventory.Settings, 0, len(n.Entries()))
	n.flatten("", &settings)
	return settings
}

func (n *Node) flatten(prefix string, into *inventory.Settings) {
	for _, pair := range n.Entries() {
		key := pair.Key.WithText(prefix + pair.Key.Text)
		switch pair.Value.Kind {
		case Scalar:
			*into = append(*into, inventory.Setting{Key: key, Value: pair.Value.Value})
		case List:
			*into = append(*into, inventory.Setting{Key: key, Value: pair.Value.joined()})
		case Map:
			pair.Value.flatten(key.Text+".", into)
		case Null:
		}
	}
}

// joined is placed at the list's first scalar.
func (n *Node) joined() inventory.Value {
	joined := n.Value
	var texts []string
	for _, item := range n.List {
		if item.Kind == Scalar {
			texts = append(texts, item.Text)
			if len(texts) == 1 {
				joined = item.Value
			}
		}
	}
	return joined.WithText(strings.Join(texts, ","))
}

// Variables returns a container's environment, which is a map, a list of
// KEY=value, or a list of names and values.
func (n *Node) Variables() inventory.Settings {
	variables := n.Settings()
	for _, item := range n.Items() {
		if at := strings.IndexByte(item.Text, '='); at > 0 {
			variables = append(variables, inventory.Setting{Key: item.Slice(0, at), Value: item.Slice(at+1, len(item.Text))})
		} else if value := item.Scalar("value"); value.IsSet() {
			variables = append(variables, inventory.Setting{Key: item.Scalar("name"), Value: value})
		}
	}
	return variables
}

// APIGroup returns a Kubernetes resource's apiVersion without the version.
func (n *Node) APIGroup() string {
	group, _, _ := strings.Cut(n.String("apiVersion"), "/")
	return group
}
