package cli

import (
	"bytes"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/cluster/audit"
	"github.com/topicvet/topicvet/internal/read/manifest"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// exporting is one run of export.
type exporting struct {
	conn  standalone
	path  string
	force bool
}

func exportCommand() *cobra.Command {
	var e exporting
	command := &cobra.Command{
		Use:   "export",
		Short: "Write a cluster's topics as a topics.yaml",
		Long: `Write each topic with its partitions, its replicas and the settings that it
overrides. Kafka's own topics are left out. A plan of the file has no changes.
Nothing is written unless the settings of every listed topic can be read.

Other tools' topics are marked with a comment. You may want to remove them, and
any mirrored copies. Secret values are left out, and so are values that look like
a placeholder. A setting that check would refuse gets a suppression comment. The
names are checked like any others, so run baseline to accept old ones.`,
		Example: "  topicvet export -b HOST:9092\n  topicvet export --cluster prod --out prod/topics.yaml",
		Args:    arguments(0, 0, "no arguments: name a file to write with --out"),
		RunE:    func(command *cobra.Command, _ []string) error { return e.run(command) },
	}
	e.conn.register(command)
	flags := command.Flags()
	flags.StringVarP(&e.path, "out", "o", "", "write to a `FILE`, and not to stdout")
	flags.BoolVar(&e.force, "force", false, "replace the file if it exists")
	return command
}

func (e *exporting) run(command *cobra.Command) error {
	toFile := e.path != "" && e.path != "-"
	if _, err := os.Lstat(e.path); toFile && err == nil && !e.force {
		return fmt.Errorf("%s already exists; --force replaces it, with its comments and descriptions", e.path)
	}
	client, err := e.conn.dial(command.Context())
	if err != nil {
		return err
	}
	defer client.Close()
	entries, notices, err := audit.Export(command.Context(), client)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := manifest.Write(&text, entries); err != nil {
		return err
	}
	if toFile {
		err = writeFile(e.path, text.Bytes())
	} else {
		err = printText(text.String())
	}
	if err != nil {
		return err
	}
	for _, text := range notices {
		notice("%s", text)
	}
	fmt.Fprintf(stderr, "Exported %s.\n", prose.Count(len(entries), "topic"))
	return nil
}
