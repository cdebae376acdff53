//go:build !light

package read

import (
	"slices"

	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/terraform"
)

var heavyReaders = slices.Concat(terraform.Readers, []format.Reader{
	{Name: "Terraform", Plans: true, Files: terraformFiles, Unit: readTerraform},
})

func readTerraform(unit *format.Unit) {
	sources := make([]terraform.Source, len(unit.Sources))
	for i, source := range unit.Sources {
		source.Taken = true
		sources[i] = terraform.Source{Place: source.Place, File: source.File, Environment: unit.Options.Environment}
	}
	unit.Merge(terraform.Read(sources))
}
