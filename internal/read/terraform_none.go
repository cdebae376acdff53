//go:build noterraform

// The page's first engine leaves Terraform out, which is a third of its size.

package read

import (
	"errors"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
)

var terraformReaders []format.Reader

func splitTerraform(inputs []Input) (others []Input, groups [][]Input) { return inputs, nil }

func readTerraform([]Input, Options) (*inventory.Inventory, error) { return readTerraformText(nil) }

func readTerraformText(*inventory.File) (*inventory.Inventory, error) {
	return nil, errors.New("this build does not read Terraform")
}
