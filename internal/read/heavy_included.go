//go:build !light

package read

import (
	"slices"

	"github.com/topicvet/topicvet/internal/read/appsettings"
	"github.com/topicvet/topicvet/internal/read/code"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/helm"
	"github.com/topicvet/topicvet/internal/read/terraform"
	"github.com/topicvet/topicvet/internal/read/variables"
)

var heavyReaders = slices.Concat(terraform.Readers, []format.Reader{
	{Name: "Terraform", Plans: true, Files: terraformFiles, Unit: readTerraform},
	{Name: "Helm", Files: format.Files{Names: []string{"Chart.yaml", "*.yaml", "*.yml", "*.tpl"}, Comments: usualComments}, Unit: helm.Read},
	helm.ValuesReader,
	{Name: "source code", Files: codeFiles, Consults: isConsultedByCode, Unit: func(unit *format.Unit) { code.Read(unit, &buildFiles) }},
}, variables.Readers(envFiles), []format.Reader{appsettings.Reader(settingsFiles)}) // Settings must come last.

func isConsultedByCode(name string) bool {
	return buildFiles.HasName(name) || appsettings.IsSettingsName(name)
}

func readTerraform(unit *format.Unit) {
	sources := make([]terraform.Source, len(unit.Sources))
	for i, source := range unit.Sources {
		source.Taken = true
		sources[i] = terraform.Source{Place: source.Place, File: source.File, Environment: unit.Options.Environment}
	}
	unit.Merge(terraform.Read(sources))
}
