package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/cluster/records"
)

func consumeCommand() *cobra.Command {
	var flags recordFlags
	var options records.ConsumeOptions
	var from string
	var offsets bool
	command := &cobra.Command{
		Use:   "consume TOPIC",
		Short: "Print a topic's records",
		Long: `Print a topic's records, one on each line, until Ctrl-C, --max or --exit.

Reading removes nothing. With --group, it continues from the group's offsets, and
commits what it has printed, so use --max and not head to read a few records.
--from then applies only to partitions where the group has committed nothing.
A time without a zone is local.

Records of aborted or open transactions are not shown. --exit stops where the log
ended when consume started, or at a transaction that was still open.

Plain lines show a missing key or value as null, and on a terminal they spell out
control characters. --format json keeps everything, and produce reads it back.`,
		Example: `  topicvet consume orders --exit -b HOST:9092
  topicvet consume orders --from 10m -K : --offsets
  topicvet consume orders --group billing --max 5
  topicvet consume orders --exit --format json | topicvet produce orders.copy --format json`,
		Args: arguments(1, 1, "one topic"),
		RunE: func(command *cobra.Command, args []string) (err error) {
			options.Format, options.Partition, err = flags.resolve(command)
			if err != nil {
				return err
			}
			options.Topic, options.Format.Offsets, options.Format.Visible = args[0], offsets, isTerminal(os.Stdout)
			options.From, err = records.ParsePosition(from, time.Now())
			switch given := command.Flags().Changed; {
			case err != nil:
				return usagef("--from: %w", err)
			case given("max") && options.Max < 1:
				return usagef("--max must be at least 1")
			case given("group") && options.Group == "":
				return usagef("--group must not be empty")
			case given("group") && given("partition"):
				return usagef("--partition cannot be used with --group, because a group assigns the partitions itself")
			case given("from"):
				options.Resumed = sync.OnceFunc(func() { notice("the group's offsets override --from; to replay, leave out --group") })
			}
			flags.Writes = options.Group != ""
			client, err := flags.dial(command.Context())
			if err != nil {
				return err
			}
			defer client.Close()
			// However it is stopped, a member must leave its group, or the next one waits for it.
			signal.Ignore(syscall.SIGPIPE)
			_, err = windingDown(command.Context(), func(ctx context.Context) error { return records.Consume(ctx, client, os.Stdout, options) })
			if errors.Is(err, syscall.EPIPE) {
				return nil
			}
			return err
		},
	}
	flags.register(command)
	set := command.Flags()
	set.StringVar(&from, "from", "beginning", "`WHERE` to start: beginning, end, an offset, a time (2026-01-31T09:00:00Z) or an age (10m)")
	set.StringVar(&options.Group, "group", "", "read as a member of the group with this `ID`")
	set.IntVar(&options.Max, "max", 0, "stop after `N` records")
	set.BoolVar(&options.Exit, "exit", false, "stop at the end of the log")
	set.BoolVar(&offsets, "offsets", false, "start each plain line with PARTITION@OFFSET")
	return command
}
