package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/cluster/records"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// recordFlags are those that produce and consume share.
type recordFlags struct {
	standalone
	format    choice
	separator string
	partition int32
}

func (r *recordFlags) register(command *cobra.Command) {
	r.standalone.register(command)
	r.format.register(command, "format", "text", "what each line contains", "text", "json")
	command.Flags().StringVarP(&r.separator, "key-separator", "K", "", "a line is a key, this `TEXT` and a value; \\t is a tab")
	command.Flags().Int32Var(&r.partition, "partition", 0, "use only the partition with this `NUMBER`")
}

func (r *recordFlags) resolve(command *cobra.Command) (records.Format, int32, error) {
	format := records.Format{JSON: r.format.value == "json", KeySeparator: strings.ReplaceAll(r.separator, `\t`, "\t")}
	switch {
	case command.Flags().Changed("key-separator") && (format.JSON || r.separator == ""):
		return format, 0, usagef("--key-separator must not be empty, and cannot be used with --format json")
	case !command.Flags().Changed("partition"):
		return format, records.AnyPartition, nil
	case r.partition < 0:
		return format, 0, usagef("--partition counts from 0")
	}
	return format, r.partition, nil
}

func produceCommand() *cobra.Command {
	var flags recordFlags
	flags.Writes = true
	command := &cobra.Command{
		Use:   "produce TOPIC",
		Short: "Write each line of stdin to a topic",
		Long: `Write each line of stdin as a record, and wait until all in-sync replicas have it.

A key chooses the partition as it does in Java. Records without a key are spread
over the partitions. The topic must exist. produce stops at the first line that
fails, and says how many records it wrote.

With --format json, each line is an object, as consume prints it. "key" and
"value" are text or null, and any other JSON is sent as it is written. "value" is
required; null is a tombstone. For bytes that are not UTF-8, use "key_base64" and
"value_base64". "headers" is a list of such keys and values. "timestamp" is in
milliseconds since 1970 or in RFC 3339, and defaults to the current time.
"partition" and "offset" are ignored.`,
		Example: `  echo hello | topicvet produce orders -b HOST:9092
  echo ada:paid | topicvet produce orders -K :
  echo '{"key": "ada", "value": null}' | topicvet produce orders --format json`,
		Args: arguments(1, 1, "one topic, and the records on stdin"),
		RunE: func(command *cobra.Command, args []string) (err error) {
			options := records.ProduceOptions{Topic: args[0]}
			options.Format, options.Partition, err = flags.resolve(command)
			if err != nil {
				return err
			}
			client, err := flags.dial(command.Context())
			if err != nil {
				return err
			}
			defer client.Close()
			if isTerminal(os.Stdin) {
				notice("reading from the terminal; end with Ctrl-D")
			}
			var written int
			interrupted, err := windingDown(command.Context(), func(ctx context.Context) (err error) {
				written, err = records.Produce(ctx, client, os.Stdin, options)
				return err
			})
			if err == nil || written > 0 {
				fmt.Fprintf(stderr, "Wrote %s to %s.\n", prose.Count(written, "record"), glyph.Visible(args[0]))
			}
			// The input may have ended only because Ctrl-C reached its writer too.
			if interrupted {
				return cmp.Or(err, errInterrupted)
			}
			return err
		},
	}
	flags.register(command)
	return command
}
