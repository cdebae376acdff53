package cli

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/sandbox"
)

func sandboxCommand() *cobra.Command {
	var in inputs
	var options sandbox.Options
	command := &cobra.Command{
		Use:   "sandbox [PATH...]",
		Short: "Run a cluster in memory, to try things on",
		RunE: func(command *cobra.Command, paths []string) error {
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			running, err := sandbox.Start(options)
			if err != nil {
				return err
			}
			defer running.Close()
			if len(paths) > 0 {
				result, err := checkAll(&in, paths)
				if err != nil {
					return err
				}
				if _, err := running.Create(result.Inventory); err != nil {
					return err
				}
			}
			fmt.Println(running.Address())
			<-ctx.Done()
			return nil
		},
	}
	command.Flags().IntVar(&options.Port, "port", 0, "the first broker's `PORT` (default: any that is free)")
	return command
}
