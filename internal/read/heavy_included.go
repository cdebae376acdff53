//go:build !light

package read

import (
	"slices"

	"github.com/topicvet/topicvet/internal/read/appsettings"
	"github.com/topicvet/topicvet/internal/read/code"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/helm"
	"github.com/topicvet/topicvet/internal/read/kustomize"
	"github.com/topicvet/topicvet/internal/read/terraform"
	"github.com/topicvet/topicvet/internal/read/variables"
)

var heavyReaders = slices.Concat(terraform.Readers, []format.Reader{
	{Name: "Terraform", Plans: true, Files: terraformFiles, Unit: terraform.ReadUnit},
	{Name: "Kustomize", Files: kustomize.Files(kustomizationFiles), Unit: kustomize.Read},
	{Name: "Helm", Files: format.Files{Names: []string{"Chart.yaml", "*.yaml", "*.yml", "*.tpl"}, Comments: usualComments}, Unit: helm.Read},
	helm.ValuesReader,
	{Name: "source code", Files: codeFiles, Consults: isConsultedByCode, Unit: func(unit *format.Unit) { code.Read(unit, &buildFiles) }},
}, variables.Readers(envFiles), []format.Reader{appsettings.Reader(settingsFiles)}) // Settings must come last.

func isConsultedByCode(name string) bool {
	return buildFiles.HasName(name) || appsettings.IsSettingsName(name)
}
