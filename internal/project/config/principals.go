package config

import (
	"errors"
	"strings"

	"github.com/topicvet/topicvet/internal/read/tree"
)

func principalsShape() shape {
	return mapOf("principals", "The principal that each application logs in as, where its files do not show that.",
		text("", "As in User:router."))
}

func (p *parser) principals(node *tree.Node) map[string]string {
	principals := map[string]string{}
	for _, entry := range node.Entries() {
		kind, name, _ := strings.Cut(entry.Value.Text, ":")
		if kind == "" || name == "" {
			p.refuse(entry.Value.Span, errors.New(`a principal has a type and a name, as in "User:router"`))
		}
		principals[entry.Key.Text] = entry.Value.Text
	}
	return principals
}
