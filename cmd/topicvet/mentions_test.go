package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/cli"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```$")
	codeSpan    = regexp.MustCompile("`([^`]+)`|(?m)^    (\\S.*)$")
	shellWord   = regexp.MustCompile(`(?:'[^']*'|"[^"]*"|[^\s;])+|;`)
	// A command can start after one of these.
	starters = []string{"$", "-", "--", "|", `\|`, "&&", ";", "{", "run", "Generated:"}
	// Its arguments stop at one of these.
	stoppers = []string{"--", "|", `\|`, "&&", "&", ";", ">", "<", "#"}
)

// codeOf returns a page's code a line at a time, without what console blocks show as output.
func codeOf(page string) (lines []string) {
	for _, block := range fencedBlock.FindAllStringSubmatch(page, -1) {
		for line := range strings.Lines(block[2]) {
			if block[1] != "console" || strings.HasPrefix(strings.TrimSpace(line), "$ ") {
				lines = append(lines, line)
			}
		}
	}
	for _, span := range codeSpan.FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1) {
		lines = append(lines, span[1]+span[2])
	}
	return lines
}

// commandLines returns the arguments of each run of topicvet in a line. Prose
// often leaves the program out, as in "plan --exit-code".
func commandLines(root *cobra.Command, line string) (runs [][]string) {
	words := shellWord.FindAllString(line, -1)
	if command, _, err := root.Find(words); err == nil && command != root && words[0] == strings.Fields(command.CommandPath())[1] {
		words = append([]string{"topicvet"}, words...)
	}
	for i, word := range words {
		if (word == "topicvet" || word == "./cmd/topicvet") && (i == 0 || slices.Contains(starters, words[i-1])) {
			args := words[i+1:]
			if end := slices.IndexFunc(args, func(arg string) bool { return slices.Contains(stoppers, arg) }); end >= 0 {
				args = args[:end]
			}
			runs = append(runs, args)
		}
	}
	return runs
}

// faultOf says which command, flag or choice of a command line does not exist.
func faultOf(command *cobra.Command, args []string) error {
	for ; command.HasSubCommands() && len(args) > 0 && args[0][0] != '-'; args = args[1:] {
		i := slices.IndexFunc(command.Commands(), func(child *cobra.Command) bool { return child.Name() == args[0] })
		if i < 0 {
			return fmt.Errorf("%s has no command %s", command.CommandPath(), args[0])
		}
		command = command.Commands()[i]
	}
	command.InitDefaultHelpFlag()
	command.InitDefaultVersionFlag()
	for i := 0; i < len(args); i++ {
		if len(args[i]) < 2 || args[i][0] != '-' {
			continue
		}
		name, value, joined := strings.Cut(args[i], "=")
		flag := command.Flags().Lookup(strings.TrimPrefix(name, "--"))
		if len(name) == 2 {
			flag = command.Flags().ShorthandLookup(name[1:])
		}
		if flag == nil {
			return fmt.Errorf("%s has no flag %s", command.CommandPath(), name)
		}
		if !joined && flag.NoOptDefVal == "" && i+1 < len(args) {
			i++
			value = args[i]
		}
		if complete, ok := command.GetFlagCompletionFunc(flag.Name); ok && value != strings.ToUpper(value) {
			if choices, _ := complete(command, nil, ""); !slices.Contains(choices, value) {
				return fmt.Errorf("%s %s does not take %s", command.CommandPath(), name, value)
			}
		}
	}
	return nil
}

// faultsIn returns what is wrong with the command lines in some code, and how many there are.
func faultsIn(lines []string) (faults []string, count int) {
	root := cli.Root()
	root.InitDefaultCompletionCmd()
	for _, line := range lines {
		for _, args := range commandLines(root, line) {
			count++
			if err := faultOf(root, args); err != nil {
				faults = append(faults, fmt.Sprintf("%s: %v", strings.TrimSpace(line), err))
			}
		}
	}
	return faults, count
}

func TestDocsNameRealCommandsAndFlags(t *testing.T) {
	for _, page := range pages(t) {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		faults, _ := faultsIn(codeOf(string(text)))
		for _, fault := range faults {
			t.Errorf("%s: %s", page, fault)
		}
	}
}

func TestHelpNamesRealCommandsAndFlags(t *testing.T) {
	for commands := []*cobra.Command{cli.Root()}; len(commands) > 0; commands = append(commands[1:], commands[0].Commands()...) {
		command := commands[0]
		faults, count := faultsIn(strings.Split(command.Example, "\n"))
		if count == 0 && !command.HasSubCommands() {
			faults = append(faults, "it has no example")
		}
		for _, fault := range faults {
			t.Errorf("%s --help: %s", command.CommandPath(), fault)
		}
	}
}

func TestAWrongCommandLineIsCaught(t *testing.T) {
	for page, want := range map[string]string{
		"Run `topicvet chek`.":                               "no command chek",
		"| `topicvet mirror\nplot` |":                        "no command plot",
		"Give `plan --yes`.":                                 "no flag --yes",
		"`topicvet list --format sarif`":                     "does not take sarif",
		"```sh\ncat x | topicvet check - -z\n```":            "no flag -z",
		"```yaml\n  - topicvet check --gone > x\n```":        "no flag --gone",
		"```console\n$ topicvet sandbox -- topicvet x\n```":  "no command x",
		"    a && go run ./cmd/topicvet rules --all":         "no flag --all",
		"`topicvet check -n -x --convention PRESET | ls -l`": "",
	} {
		faults, count := faultsIn(codeOf(page))
		if got := strings.Join(faults, "\n"); count == 0 || !strings.HasSuffix(got, want) || want == "" && got != "" {
			t.Errorf("%q: %d command lines, with the faults %q; want %q", page, count, got, want)
		}
	}
}
