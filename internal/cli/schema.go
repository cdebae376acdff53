package cli

import (
	"encoding/json"
	"slices"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/report"
)

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "schema config|topics",
		Short:     "Print the JSON Schema of .topicvet.yaml or topics.yaml, for an editor",
		Example:   "  topicvet schema config > topicvet.schema.json",
		ValidArgs: config.Schemas,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || !slices.Contains(config.Schemas, args[0]) {
				return usagef("schema takes config or topics")
			}
			return new(output).print(func(p *report.Printer) {
				encoder := json.NewEncoder(p)
				encoder.SetIndent("", "  ")
				_ = encoder.Encode(config.Schema(args[0])) // The Printer keeps any error.
			})
		},
	}
}
