package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/report"
)

func listCommand() *cobra.Command {
	var in inputs
	var derived bool
	out := output{all: true}
	command := &cobra.Command{
		Use:   "list [PATH...]",
		Short: "List every name that is found, and where",
		Example: `  topicvet list . --derived
  topicvet list . --format csv > topics.csv`,
		RunE: func(_ *cobra.Command, paths []string) error {
			sources, options, err := in.resolve(paths)
			if err != nil {
				return err
			}
			inv, err := engine.Load(sources, options)
			if err != nil {
				return err
			}
			for _, text := range options.Notices {
				notice("%s", text)
			}
			for _, broken := range inv.Unreadable {
				if broken.Asked {
					return fmt.Errorf("cannot read %s: %s", broken.At.Where(), broken.Reason)
				}
				notice("%s is not fully listed: %s", broken.At.Where(), broken.Reason)
			}
			if !derived {
				inv.Names = slices.DeleteFunc(inv.Names, func(n inventory.Name) bool { return n.Role == inventory.Derived })
			}
			if len(inv.Names) == 0 {
				notice("no names found")
			}
			return out.print(func(p *report.Printer) { p.Inventory(out.format.value, inv) })
		},
	}
	in.register(command)
	command.Flags().BoolVar(&derived, "derived", false, "also list the names that Streams, Connect and MirrorMaker will make")
	out.register(command, report.InventoryFormats...)
	return command
}
