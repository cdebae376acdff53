//go:build !light

package read

import (
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/shell"
	"github.com/topicvet/topicvet/internal/read/sql"
)

var commandReaders = []format.Reader{
	{Name: "shell", Files: scriptFiles, Keywords: shell.Keywords, Unit: shell.ReadScripts, Text: shell.ReadScript},
	{Name: "shell", Keywords: []string{"#!"}, Text: shell.ReadIfScript},
	{Name: "make", Files: makeFiles, Keywords: shell.Keywords, Text: shell.ReadMakefile},
	{Name: "Dockerfile", Files: dockerFiles, Keywords: shell.Keywords, Text: shell.ReadDockerfile},
	{Name: "commands", Keywords: shell.Keywords, Wants: shell.MayHaveCommands, Document: shell.ReadCommands},
	{Name: "SQL", Files: sqlFiles, Keywords: sql.Keywords, Text: sql.ReadFile},
	{Name: "SQL", Keywords: sql.Keywords, Wants: sql.MayHaveStatements, Document: sql.ReadStrings},
}
