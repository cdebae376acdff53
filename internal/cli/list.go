package cli

import (
	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/report"
)

func listCommand() *cobra.Command {
	var in inputs
	out := output{all: true}
	command := &cobra.Command{
		Use:   "list [PATH...]",
		Short: "List every name that is found, and where",
		Example: `  topicvet list topics.txt
  topicvet list topics.txt --format csv > topics.csv`,
		RunE: func(_ *cobra.Command, paths []string) error {
			sources, options, err := in.resolve(paths)
			if err != nil {
				return err
			}
			inv, err := engine.Load(sources, options)
			if err != nil {
				return err
			}
			if len(inv.Names) == 0 {
				notice("no names found")
			}
			return out.print(func(p *report.Printer) { p.Inventory(out.format.value, inv) })
		},
	}
	in.register(command)
	out.register(command, report.InventoryFormats...)
	return command
}
