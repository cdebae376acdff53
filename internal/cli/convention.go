package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/text/prose"
)

var errNoConvention = errors.New("no convention is set: give --convention PRESET, or run 'topicvet init' to write a config")

// scope is the flag that chooses among conventions by path.
type scope struct{ path string }

func (s *scope) register(command *cobra.Command) {
	command.Flags().StringVar(&s.path, "for", "", "use only the conventions that cover a `PATH`")
}

// choose returns the conventions that cover the path, or all if none is given.
func (s *scope) choose(settings *config.Config) (chosen []config.Scoped) {
	for _, scoped := range settings.Conventions {
		if s.path == "" || len(scoped.Paths) == 0 || settings.Covers(scoped.Paths, s.slashed()) {
			chosen = append(chosen, scoped)
		}
	}
	return chosen
}

func (s *scope) slashed() string { return filepath.ToSlash(filepath.Clean(s.path)) }

// noneChosen explains why choose returned nothing.
func (s *scope) noneChosen(settings *config.Config) error {
	if len(settings.Conventions) > 0 {
		return fmt.Errorf("no convention covers %s", s.path)
	}
	return errNoConvention
}

func unscoped(scoped []config.Scoped) (conventions []*convention.Convention) {
	for _, one := range scoped {
		conventions = append(conventions, one.Convention)
	}
	return conventions
}

func conventionCommand() *cobra.Command {
	return group("convention", "Share the naming convention with people and other tools", conventionExportCommand())
}

func conventionExportCommand() *cobra.Command {
	var in inputs
	var out output
	var within scope
	command := &cobra.Command{
		Use:   "export",
		Short: "Print the convention as a regex, or as a page that explains it",
		Long: `Print the convention as a regex, or as a page that explains it.

The regex means the same in Java and RE2. With several conventions, it matches
a name that follows any of them.`,
		Example: `  topicvet convention export --convention five-field
  topicvet convention export --format markdown > NAMING.md`,
		Args: arguments(0, 0, "no arguments"),
		RunE: func(*cobra.Command, []string) error {
			in.noBaseline = true
			options, err := in.options()
			if err != nil {
				return err
			}
			chosen := within.choose(options.Config)
			if len(chosen) == 0 {
				return within.noneChosen(options.Config)
			}
			return out.print(func(p *report.Printer) {
				switch regex := convention.Regex(unscoped(chosen)...); out.format.value {
				case "json":
					p.Document(report.Field{Key: "regex", Value: regex}, report.Field{Key: "conventions", Value: report.StreamOf(chosen, conventionJSON)})
				case "markdown":
					conventionPage(p, chosen, options.Config.VolatileWords)
				default:
					p.Printf("%s\n", regex)
				}
			})
		},
	}
	in.register(command, withConvention|withConfig)
	within.register(command)
	out.register(command, "regex", "markdown", "json")
	return command
}

func conventionJSON(c *config.Scoped) any {
	return struct {
		Preset   string             `json:"preset,omitempty"`
		Template string             `json:"template"`
		Paths    []string           `json:"paths"`
		Regex    string             `json:"regex"`
		Example  string             `json:"example"`
		Fields   []convention.Field `json:"fields"`
	}{c.Spec.Preset, c.Template(), append([]string{}, c.Paths...), convention.Regex(c.Convention), c.Example(), c.Fields()}
}

func conventionPage(p *report.Printer, chosen []config.Scoped, volatileWords []string) {
	list := func(words []string) string {
		var quoted []string
		for _, word := range words {
			quoted = append(quoted, "`"+strings.Join(strings.Fields(strings.ReplaceAll(word, "`", "'")), " ")+"`")
		}
		return prose.Or(quoted)
	}
	p.Printf("# Topic names\n\nA topic cannot be renamed, so choose its name with care. `topicvet new` builds one that passes.\n")
	if len(chosen) > 1 {
		p.Printf("A name must follow one of the templates that cover its file.\n")
	}
	for i, c := range chosen {
		if len(chosen) > 1 {
			p.Printf("\n## Template %d\n", i+1)
		}
		if len(c.Paths) > 0 {
			p.Printf("\nFor topics declared in %s.\n", list(c.Paths))
		}
		p.Printf("\n%s", c.Markdown())
	}
	if len(volatileWords) > 0 {
		p.Printf("\n## Words to avoid\n\nDo not use %s: they are likely to become outdated.\n", list(volatileWords))
	}
}
