//go:build !noterraform

package read

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/terraform"
)

var terraformReaders = terraform.Readers

// splitTerraform sets Terraform's files apart, as they are read by the folder.
// Those that are given for one purpose form a group.
func splitTerraform(inputs []Input) (others []Input, groups [][]Input) {
	others = make([]Input, 0, len(inputs))
	for _, input := range inputs {
		if !isTerraformName(input.Path) || input.Known != nil || input.Content == nil && input.Open == nil {
			others = append(others, input)
			continue
		}
		i := slices.IndexFunc(groups, func(group []Input) bool {
			return group[0].Existing == input.Existing && group[0].Cluster == input.Cluster
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], input)
	}
	return others, groups
}

func readTerraform(group []Input, options Options) (*inventory.Inventory, error) {
	modules := make([]terraform.Source, len(group))
	for i, input := range group {
		modules[i].Place = input.Place
		modules[i].Path = input.Path
		modules[i].Environment = options.Environment
		if !input.Found || input.Place.Tree == nil {
			var err error
			if modules[i].File, err = input.decode(); err != nil {
				return nil, fmt.Errorf("cannot read %s: %w", input.Path, err)
			}
		}
	}
	inv, err := group[0].settle(terraform.Read(modules))
	if err != nil {
		return nil, fmt.Errorf("cannot read %w", err)
	}
	return inv, nil
}

func readTerraformText(file *inventory.File) (*inventory.Inventory, error) {
	return terraform.Read([]terraform.Source{{Place: format.Place{Path: file.Path}, File: file}}), nil
}
