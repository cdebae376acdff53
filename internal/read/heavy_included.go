//go:build !light

package read

import (
	"slices"

	"github.com/topicvet/topicvet/internal/read/appsettings"
	"github.com/topicvet/topicvet/internal/read/code"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/helm"
	"github.com/topicvet/topicvet/internal/read/kustomize"
	"github.com/topicvet/topicvet/internal/read/manifest"
	"github.com/topicvet/topicvet/internal/read/security"
	"github.com/topicvet/topicvet/internal/read/shell"
	"github.com/topicvet/topicvet/internal/read/sql"
	"github.com/topicvet/topicvet/internal/read/terraform"
	"github.com/topicvet/topicvet/internal/read/variables"
)

var heavyReaders = slices.Concat(manifest.OperatorReaders, security.Readers, terraform.Readers, []format.Reader{
	{Name: "Terraform", Plans: true, Files: terraformFiles, Unit: terraform.ReadUnit},
	{Name: "Kustomize", Files: kustomize.Files(kustomizationFiles), Unit: kustomize.Read},
	{Name: "Helm", Files: format.Files{Names: []string{"Chart.yaml", "*.yaml", "*.yml", "*.tpl"}, Comments: usualComments},
		Unit: helm.Read},
	helm.ValuesReader,
	{Name: "source code", Files: codeFiles, Consults: isConsultedByCode, ExtractsCalls: true, Unit: readCode},
}, commandReaders, variables.Readers(envFiles), []format.Reader{appsettings.Reader(settingsFiles)}) // Settings must come last.

var commandReaders = []format.Reader{
	{Name: "shell", Files: scriptFiles, Keywords: shell.Keywords, Unit: shell.ReadScripts, Text: shell.ReadScript},
	{Name: "shell", Keywords: []string{"#!"}, Text: shell.ReadIfScript},
	{Name: "make", Files: makeFiles, Keywords: shell.Keywords, Text: shell.ReadMakefile},
	{Name: "Dockerfile", Files: dockerFiles, Keywords: shell.Keywords, Text: shell.ReadDockerfile},
	{Name: "commands", Keywords: shell.Keywords, Wants: shell.MayHaveCommands, Document: shell.ReadCommands},
	{Name: "SQL", Files: sqlFiles, Keywords: sql.Keywords, Text: sql.ReadFile},
	{Name: "SQL", Keywords: sql.Keywords, Wants: sql.MayHaveStatements, Document: sql.ReadStrings},
}

func readCode(unit *format.Unit) { code.Read(unit, &buildFiles) }

func isConsultedByCode(name string) bool {
	return buildFiles.HasName(name) || appsettings.IsSettingsName(name)
}
