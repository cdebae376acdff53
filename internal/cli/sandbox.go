package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/cluster/route"
	"github.com/topicvet/topicvet/internal/cluster/sandbox"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

func sandboxCommand() *cobra.Command {
	var in inputs
	var options sandbox.Options
	var environment string
	command := &cobra.Command{
		Use:   "sandbox [PATH...] [-- COMMAND...]",
		Short: "Run a test cluster in memory",
		Long: `Run a simulated Kafka cluster for development. It listens only on the loopback
address, and keeps its data in memory.

It starts with the topics that each PATH declares, for whichever cluster. If check
finds errors in them, it shows those and exits with status 1. A Helm chart gives
the topics of its default values, unless you choose an --environment.

If you give a COMMAND, it runs the command with TOPICVET_BOOTSTRAP_SERVER and
TOPICVET_SANDBOX set, and exits with the same status. While TOPICVET_SANDBOX is
set, the sandbox replaces any --cluster, and topicvet changes no other cluster.
Without a COMMAND, it prints how to set both variables, and runs until Ctrl-C.`,
		Example: `  topicvet sandbox --port 9092 topics.yaml
  topicvet sandbox -- topicvet apply --yes topics.yaml
  topicvet sandbox -n orders -- "$SHELL"`,
		RunE: func(command *cobra.Command, args []string) error {
			paths, program := args, []string(nil)
			if dash := command.ArgsLenAtDash(); dash == len(args) {
				return usagef(`"--" must be followed by a command`)
			} else if dash >= 0 {
				paths, program = args[:dash], args[dash:]
			}
			if options.Port < 0 || options.Port > math.MaxUint16 {
				return usagef("--port must be from 0 to %d", math.MaxUint16)
			}
			if command.Flags().Changed("brokers") && (options.Brokers < 1 || options.Brokers > sandbox.MaxBrokers) {
				return usagef("--brokers must be from 1 to %d", sandbox.MaxBrokers)
			}
			declared, err := sandboxTopics(&in, paths, environment)
			if err != nil {
				return err
			}
			if options.Brokers == 0 {
				options.Brokers = declared.Brokers()
			}
			running, err := sandbox.Start(options)
			if errors.Is(err, syscall.EADDRINUSE) {
				return fmt.Errorf("port %d is in use: choose another, or leave out --port", options.Port)
			} else if err != nil {
				return err
			}
			defer running.Close()
			if err := running.Create(command.Context(), declared); err != nil {
				return err
			}
			signals := make(chan os.Signal, 1)
			signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
			defer signal.Stop(signals)
			if program != nil {
				return runBeside(running.Address(), program, signals)
			}
			if err := printText(running.Address() + "\n"); err != nil {
				return err
			}
			notice("the sandbox has %s and %s, in memory; Ctrl-C stops it. In another terminal:",
				prose.Count(options.Brokers, "broker"), prose.Count(declared.Len(), "topic"))
			notice("export %s", strings.Join(sandboxVariables(running.Address()), " "))
			<-signals
			return nil
		},
	}
	in.register(command, toRead|toJudge|withConvention)
	flags := command.Flags()
	flags.IntVar(&options.Port, "port", 0, "the first broker's `PORT` (default: any that is free)")
	flags.IntVar(&options.Brokers, "brokers", 0, "the `NUMBER` of brokers (default: 3, or as many as the replicas need)")
	flags.StringVar(&environment, "environment", "", "a chart's values `FILE` or a module's variable file, as a path from that folder")
	flags.BoolVar(&options.EagerCleanup, "eager-cleanup", false, "apply retention and compaction before each reader starts, not every five minutes")
	return command
}

// sandboxTopics returns what the paths declare, unless check finds errors in them.
func sandboxTopics(in *inputs, paths []string, environment string) (*sandbox.Declared, error) {
	if len(paths)+len(in.names) == 0 {
		return &sandbox.Declared{}, plan.CheckEnvironmentExists(nil, environment)
	}
	sources, options, err := in.resolve(paths)
	if errors.Is(err, fs.ErrNotExist) && len(paths) > 0 && isProgram(paths[0]) {
		return nil, usagef(`to run %s beside the sandbox, put "--" before it`, glyph.Quote(paths[0]))
	} else if err != nil {
		return nil, err
	}
	err = plan.CheckEnvironmentExists(sources, environment)
	if err != nil {
		return nil, err
	}
	options.Source.Environment = environment
	options.Source.Planning = true
	result, err := engine.Check(sources, options)
	if err != nil {
		return nil, err
	}
	if result.Fails(rules.Error) {
		printer := report.NewPrinter(stderr, report.Style{})
		printer.Result("text", result)
		_ = printer.Flush()
		notice("the sandbox was not started: fix the errors first, or accept them with topicvet baseline")
		return nil, exitFindings
	}
	declared := sandbox.Declare(result.Inventory)
	for _, text := range slices.Concat(result.Notices, declared.Notices) {
		notice("%s", text)
	}
	if declared.Len() == 0 {
		notice("no declared topics found")
	}
	return declared, nil
}

// isProgram reports whether an argument is no file here, but a command on the PATH.
func isProgram(argument string) bool {
	_, notHere := os.Stat(argument)
	_, notFound := exec.LookPath(argument)
	return notHere != nil && notFound == nil
}

func sandboxVariables(address string) []string {
	return []string{route.BootstrapVariable + "=" + address, route.SandboxVariable + "=" + address}
}

// runBeside runs a program against the sandbox, and ends as it does.
func runBeside(address string, program []string, signals <-chan os.Signal) error {
	endProgress()
	child := exec.Command(program[0], program[1:]...)
	child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, os.Stderr
	child.Env = append(os.Environ(), sandboxVariables(address)...)
	if err := child.Start(); err != nil {
		return fmt.Errorf("cannot run %s: %w", glyph.Quote(program[0]), errors.Unwrap(err))
	}
	go func() {
		for received := range signals {
			// A terminal sends its keys' signals to the child too, and a second Ctrl-C often means "give up".
			if byKey := received == os.Interrupt || received == syscall.SIGQUIT; !byKey || !inForeground() {
				_ = child.Process.Signal(received)
			}
		}
	}()
	err := child.Wait()
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok {
		return err
	}
	if status, ok := exit.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return exitStatus(128 + int(status.Signal()))
	}
	return exitStatus(exit.ExitCode())
}
