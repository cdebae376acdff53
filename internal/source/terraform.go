//go:build !noterraform

package source

import (
	"fmt"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/source/format"
	"github.com/topicvet/topicvet/internal/source/terraform"
)

var terraformReaders = terraform.Readers

// splitTerraform sets Terraform's files apart, as they are read by the folder.
func splitTerraform(inputs []Input) (others []Input, modules []terraform.Source, err error) {
	others = make([]Input, 0, len(inputs))
	for _, input := range inputs {
		if !isTerraformName(input.Path) || input.Existing {
			others = append(others, input)
			continue
		}
		module := terraform.Source{Place: input.Place}
		module.Path = input.Path
		if !input.Found || input.Place.Tree == nil {
			if module.File, err = input.decode(); err != nil {
				return nil, nil, fmt.Errorf("cannot read %s: %w", input.Path, err)
			}
		}
		modules = append(modules, module)
	}
	return others, modules, nil
}

func readTerraform(modules []terraform.Source) *inventory.Inventory { return terraform.Read(modules) }

func readTerraformText(file *inventory.File) (*inventory.Inventory, error) {
	return terraform.Read([]terraform.Source{{Place: format.Place{Path: file.Path}, File: file}}), nil
}
