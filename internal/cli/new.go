package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
	"github.com/topicvet/topicvet/topic"
)

type newName struct {
	in       comparing
	out      output
	within   scope
	fields   []string
	previous string
}

func newCommand() *cobra.Command {
	var n newName
	command := &cobra.Command{
		Use:   "new [FIELD=VALUE...]",
		Short: "Build a name that follows the convention, and check that it is not in use",
		Long: `Build a name from the fields of the convention, and check it against the
repository, and with -b or --cluster against a live cluster. On a terminal, new
asks for the fields that are missing. With several conventions, the fields that
you give choose one, or --for does.

--next-version raises the field named version: x, x.1, x.2, or v1, v2.

The name alone goes to stdout, and only if it passes. Findings go to stderr.`,
		Example: `  topicvet new
  topicvet new --convention recommended domain=sales subject=orders.placed version=v1
  topicvet new --next-version sales.orders.placed.v1`,
		RunE: func(command *cobra.Command, args []string) error {
			n.fields = args
			options, err := n.in.options()
			if err != nil {
				return err
			}
			chosen := n.within.choose(options.Config)
			var name string
			switch next := command.Flags().Changed("next-version"); {
			case next:
				name, err = n.nextVersion(unscoped(chosen))
			case len(chosen) == 0:
				err = n.within.noneChosen(options.Config)
			default:
				name, err = n.build(unscoped(chosen))
			}
			if err != nil {
				return err
			}
			return n.offer(command, name, chosen)
		},
	}
	command.Flags().StringVar(&n.previous, "next-version", "", "give the name that follows `NAME` after an incompatible schema change")
	n.within.register(command)
	n.in.register(command, withExclude|withConvention|withConfig|withVersion)
	n.out.registerFindings(command, "text", "json")
	return command
}

func (n *newName) nextVersion(conventions []*convention.Convention) (string, error) {
	if len(n.fields) > 0 {
		return "", usagef("--next-version takes a whole name, and no fields")
	}
	if err := topic.Validate(n.previous); err != nil {
		return "", usagef("--next-version: %w", err)
	}
	return convention.NextVersion(conventions, n.previous)
}

// build makes the name by the convention that the given fields fit.
func (n *newName) build(conventions []*convention.Convention) (string, error) {
	values := map[string]string{}
	for _, field := range n.fields {
		name, value, ok := strings.Cut(field, "=")
		if _, twice := values[name]; twice {
			return "", usagef("the field %s is given twice", glyph.Quote(name))
		} else if !ok {
			return "", usagef("%s is not a field: write FIELD=VALUE\nTo check a whole name, run: topicvet check -n %s",
				glyph.Quote(field), glyph.ShellQuote(field))
		}
		values[name] = value
	}
	var names []string
	var incomplete []*convention.Convention
	var faults []error
	for _, c := range conventions {
		name, err := c.Build(values)
		if err == nil && !slices.Contains(names, name) {
			names = append(names, name)
		} else if errors.Is(err, convention.ErrIncomplete) {
			incomplete = append(incomplete, c)
		}
		faults = append(faults, err)
	}
	switch {
	case len(names) == 1:
		return names[0], nil
	case len(names) > 1:
		return "", usagef("the fields could make %s: choose a convention with --for PATH", prose.Or(names))
	case len(incomplete) > 0 && isTerminal(os.Stdin):
		return ask(incomplete, values)
	case len(incomplete) > 0:
		faults = append(faults, errors.New("give each as FIELD=VALUE, or run new on a terminal to be asked"))
	}
	return "", usageError{errors.Join(faults...)}
}

// ask prompts for a convention, if there is a choice, and for the missing fields.
func ask(conventions []*convention.Convention, values map[string]string) (string, error) {
	lines := bufio.NewScanner(os.Stdin)
	read := func(prompt string, check func(string) error) (string, error) {
		for fmt.Fprint(stderr, glyph.Visible(prompt)+": "); lines.Scan(); fmt.Fprint(stderr, "Try again: ") {
			answer := strings.TrimSpace(lines.Text())
			err := check(answer)
			if err == nil {
				return answer, nil
			}
			notice("%v", err)
		}
		fmt.Fprintln(stderr)
		return "", errors.New("the input ended before the name was complete")
	}
	c := conventions[0]
	if len(conventions) > 1 {
		for i, choice := range conventions {
			fmt.Fprintf(stderr, "%d  %s, as in %s\n", i+1, choice.Template(), choice.Example())
		}
		if _, err := read("Template", func(answer string) error {
			i, err := strconv.Atoi(answer)
			if err != nil || i < 1 || i > len(conventions) {
				return fmt.Errorf("write a number from 1 to %d", len(conventions))
			}
			c = conventions[i-1]
			return nil
		}); err != nil {
			return "", err
		}
	}
	for _, field := range c.Fields() {
		if values[field.Name] != "" {
			continue
		}
		prompt := field.Name + " (" + field.Form
		if field.Optional {
			prompt += "; optional"
		}
		if field.Description != "" {
			fmt.Fprintln(stderr, glyph.Visible(field.Description))
		}
		var err error
		values[field.Name], err = read(prompt+")", func(answer string) error {
			if answer == "" && field.Optional {
				return nil
			}
			return field.Check(answer)
		})
		if err != nil {
			return "", err
		}
	}
	return c.Build(values)
}

// offer checks the name, and prints it if it passes.
func (n *newName) offer(command *cobra.Command, name string, chosen []config.Scoped) error {
	result, taken, err := n.judge(command, name, chosen)
	if err != nil {
		return err
	}
	threshold, err := rules.ParseSeverity(n.out.failOn.value)
	if err != nil {
		return err
	}
	var takenAt *inventory.Location
	if taken != nil {
		takenAt = new(taken.Location())
		notice("%s is taken: it is already at %s", glyph.Quote(name), taken.Where())
	}
	if !n.out.isJSON() {
		aside := report.NewPrinter(stderr, n.out.style(os.Stderr))
		aside.Findings(result.Findings)
		_ = aside.Flush() // There is nowhere left to report that stderr failed.
	}
	err = n.out.conclude(result, func(p *report.Printer) {
		if n.out.isJSON() {
			p.Document(append([]report.Field{{Key: "name", Value: name}, {Key: "taken", Value: takenAt}}, report.ResultFields(result)...)...)
		} else if taken == nil && !result.Fails(threshold) {
			p.Printf("%s\n", name)
		}
	})
	if err == nil && taken != nil {
		return exitFindings
	}
	return err
}

// judge holds the new name against the repository.
func (n *newName) judge(command *cobra.Command, name string, chosen []config.Scoped) (result *engine.Result, taken *inventory.Name, err error) {
	n.in.names = []string{name}
	sources, options, err := n.in.resolve(command, []string{n.in.project.Folder})
	if err != nil {
		return nil, nil, err
	}
	cluster := options.Config.ClusterNamed(n.in.conn.Cluster)
	if cluster == nil && n.within.path != "" {
		cluster = options.Config.ClusterFor(n.within.slashed())
	}
	return engine.Propose(sources, engine.Proposal{Name: name, Conventions: unscoped(chosen), Cluster: cluster}, options)
}
