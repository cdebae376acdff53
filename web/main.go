// Command web builds topicvet's page, and serves it on loopback or writes it
// out as a static site. It needs Go alone, and is run from a clone.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/topicvet/topicvet/internal/text/glyph"
)

func main() {
	if err := run(os.Args[1:]); err != nil && !errors.Is(err, pflag.ErrHelp) {
		for line := range strings.SplitSeq("web: "+err.Error(), "\n") {
			fmt.Fprintln(os.Stderr, glyph.Visible(line))
		}
		os.Exit(2)
	}
}

func run(args []string) error {
	var own company
	flags := pflag.NewFlagSet("go run ./web", pflag.ContinueOnError)
	output := flags.StringP("output", "o", "", "write a static site to `DIR`, and do not serve it")
	port := flags.Uint16("port", 8249, "the `PORT` to serve on; 0 takes any that is free")
	flags.StringVar(&own.config, "config", "", "bake in this config `FILE`, and the baseline beside it")
	flags.StringVar(&own.existing, "existing", "", "bake in this `FILE` of the topics that the cluster has")
	flags.StringVar(&own.date, "existing-date", "", "the `YYYY-MM-DD` on which they were listed (default: the file's date)")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q: to write the site there, put -o before it", flags.Arg(0))
	}
	description, err := own.describe()
	if err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "Building the engine…")
	built, err := build()
	if err != nil {
		return err
	}
	built[descriptionName] = description
	if *output == "" {
		return built.serve(*port)
	}
	if err := built.write(*output); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Wrote the site to %s.\n", glyph.Visible(*output))
	return nil
}
