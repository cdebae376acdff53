package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project"
	"github.com/topicvet/topicvet/internal/report"
)

func listCommand() *cobra.Command {
	var in comparing
	var derived bool
	var repository string
	out := output{all: true}
	command := &cobra.Command{
		Use:   "list [PATH...]",
		Short: "List every name that is found, and where",
		Long: `List the topics and groups that check reads, each with its role and its place.

A PATH is a folder, a file, or "-" for stdin. The default is ".". With -b or
--cluster, a live cluster's names are listed too. Other repositories can give the
JSON to check --with.

A use belongs to its connector, Kubernetes workload or Compose service, or to the
application that an AsyncAPI, JulieOps or kafka-gitops file names. Otherwise it
belongs to its module: the nearest folder with a build file such as pom.xml, or
else the file's own folder. A module is named by spring.application.name, the same
key of Quarkus or Micronaut, or else its folder. The access is empty if the file
does not say whether the application reads or writes.`,
		Example: `  topicvet list apps/billing --derived
  topicvet list . --format csv > topics.csv`,
		RunE: func(command *cobra.Command, paths []string) error {
			inv, err := loadInventory(command, &in, paths)
			if err != nil {
				return err
			}
			if !derived {
				inv.Names = slices.DeleteFunc(inv.Names, func(n inventory.Name) bool { return n.Role == inventory.Derived })
			}
			if len(inv.Names) == 0 {
				notice("no names found; for names in a format of your own, add extractors to the config")
			}
			repository = cmp.Or(repository, project.RepositoryName(paths))
			return out.print(func(p *report.Printer) { p.Inventory(out.format.value, repository, inv) })
		},
	}
	in.register(command, toRead|withConfig|withVersion)
	command.Flags().BoolVar(&derived, "derived", false, "also list the names that Streams, Connect and MirrorMaker will make")
	command.Flags().StringVar(&repository, "repository", "", "the `NAME` that the JSON records for this repository (default: its folder's)")
	out.register(command, report.InventoryFormats...)
	return command
}

// loadInventory reads paths for a command that has no findings to say what went unread.
func loadInventory(command *cobra.Command, in *comparing, paths []string) (*inventory.Inventory, error) {
	sources, options, err := in.resolve(command, paths)
	if err != nil {
		return nil, err
	}
	inv, err := engine.Load(sources, options)
	if err != nil {
		return nil, err
	}
	for _, text := range slices.Concat(options.Notices, inv.Notices) {
		notice("%s", text)
	}
	for _, broken := range inv.Unreadable {
		if broken.Asked {
			return nil, fmt.Errorf("cannot read %s: %s", broken.At.Where(), broken.Reason)
		}
		notice("%s is not fully read: %s", broken.At.Where(), broken.Reason)
	}
	return inv, nil
}
