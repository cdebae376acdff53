//go:build light

package read

import (
	"errors"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
)

func parseTOML(*inventory.File) (*tree.Node, error) {
	return nil, errors.New("this build does not read TOML")
}
