package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/topicvet/topicvet/internal/cli"
)

// A flag is shared if it has the same help in at least this many commands.
const sharedFrom = 3

type flagHelp struct{ name, syntax, usage, defaultValue string }

func commandsPage(*testing.T) []byte {
	root := cli.Root()
	commands := leafCommands(root)
	shared := sharedFlags(commands)

	page := newReferencePage("Commands", "the help texts in internal/cli")
	page.block("This page has the text that `--help` prints. [Output](output.md) describes the exit statuses and formats.")
	page.table("Command", "Purpose")
	for _, command := range commands {
		title := titleOf(command)
		page.row(fmt.Sprintf("[%s](#%s)", title, strings.ReplaceAll(title, " ", "-")), plainText(command.Short))
	}
	page.block("`topicvet completion` prints a completion script for your shell, and `topicvet --version` prints the version.")
	page.block("## Shared flags")
	page.block("Each command lists the ones that it takes.")
	page.flagTable(shared)
	for _, command := range commands {
		page.command(command, shared)
	}
	return page.Bytes()
}

func (p *referencePage) command(command *cobra.Command, shared []flagHelp) {
	p.block("## %s", titleOf(command))
	p.block("`%s`", command.UseLine())
	for paragraph := range strings.SplitSeq(cmp.Or(command.Long, command.Short+"."), "\n\n") {
		isAligned := strings.Contains(paragraph, "  ")
		if isAligned {
			p.block("```text\n%s\n```", paragraph)
		} else {
			p.block("%s", plainText(paragraph))
		}
	}
	p.block("```sh%s\n```", strings.ReplaceAll("\n"+command.Example, "\n  ", "\n"))

	var own []flagHelp
	var sharedNames []string
	for _, flag := range flagsOf(command) {
		if slices.Contains(shared, flag) {
			sharedNames = append(sharedNames, "--"+flag.name)
		} else {
			own = append(own, flag)
		}
	}
	if own != nil {
		p.flagTable(own)
	}
	if sharedNames != nil {
		p.block("[Shared flags](#shared-flags): %s.", codeList(sharedNames...))
	}
}

func (p *referencePage) flagTable(flags []flagHelp) {
	p.table("Flag", "Meaning")
	for _, flag := range flags {
		usage := flag.usage
		if flag.defaultValue != "" {
			usage += " (default: " + flag.defaultValue + ")"
		}
		p.row(codeList(flag.syntax), plainText(usage))
	}
}

func titleOf(command *cobra.Command) string {
	return strings.TrimPrefix(command.CommandPath(), "topicvet ")
}

func leafCommands(parent *cobra.Command) []*cobra.Command {
	if !parent.HasSubCommands() {
		return []*cobra.Command{parent}
	}
	var leaves []*cobra.Command
	for _, child := range parent.Commands() {
		if !child.Hidden {
			leaves = append(leaves, leafCommands(child)...)
		}
	}
	return leaves
}

func flagsOf(command *cobra.Command) []flagHelp {
	var flags []flagHelp
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		value, usage := pflag.UnquoteUsage(flag)
		if value == "string" {
			value = "VALUE"
		}
		help := flagHelp{name: flag.Name, syntax: strings.TrimSpace("--" + flag.Name + " " + value), usage: usage}
		if flag.Shorthand != "" {
			help.syntax = "-" + flag.Shorthand + ", " + help.syntax
		}
		if !slices.Contains([]string{"false", "0", "0s", "[]"}, flag.DefValue) {
			help.defaultValue = flag.DefValue
		}
		flags = append(flags, help)
	})
	return flags
}

// sharedFlags returns at most one meaning for each name: the most common one.
func sharedFlags(commands []*cobra.Command) []flagHelp {
	var all []flagHelp
	count := map[flagHelp]int{}
	for _, command := range commands {
		for _, flag := range flagsOf(command) {
			all = append(all, flag)
			count[flag]++
		}
	}
	all = slices.DeleteFunc(all, func(flag flagHelp) bool { return count[flag] < sharedFrom })
	slices.SortStableFunc(all, func(a, b flagHelp) int { return cmp.Or(cmp.Compare(a.name, b.name), count[b]-count[a]) })
	return slices.CompactFunc(all, func(a, b flagHelp) bool { return a.name == b.name })
}
