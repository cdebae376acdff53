package cli

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/cluster/audit"
	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project/atomicfile"
	"github.com/topicvet/topicvet/internal/project/config"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/list"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// adoption is one run of init.
type adoption struct {
	in            inputs
	out           output
	live          auditing
	force, dryRun bool
	configPath    string
	// oldConfig and oldBaseline are the files as this run found them.
	oldConfig, oldBaseline atomicfile.Snapshot
	// snapshot is set if a cluster is studied too.
	snapshot *audit.Snapshot
}

func initCommand() *cobra.Command {
	var a adoption
	command := &cobra.Command{
		Use:   "init [PATH...]",
		Short: "Write a config and a baseline from the names that you have",
		Long: `Study your topic names, and propose the convention that most of them follow.

It goes into ` + config.FileNames[0] + ` in the working directory. Current findings go into
` + config.BaselineName + `, so that check passes now and fails on new findings.

It studies declared names, or used ones if none are declared, and skips the names
that tools generate. If no convention fits 40% of them, it proposes the preset
recommended. If another run writes one of the files meanwhile, init writes nothing.

With -b, the topics of a live cluster are studied too, and their findings go into
the baseline.`,
		Example: `  topicvet init --dry-run
  topicvet init --convention five-field
  topicvet init -b HOST:9092
  kafka-topics.sh --bootstrap-server HOST:9092 --list | topicvet init -`,
		RunE: func(command *cobra.Command, paths []string) error {
			connects, err := a.live.wanted(command)
			if err != nil {
				return err
			}
			if err := a.choosePath(); err != nil {
				return err
			}
			sources, options, err := a.in.resolve(paths)
			if err != nil {
				return err
			}
			if connects {
				// The detected version is not kept: check must pass offline too.
				a.snapshot, err = a.live.snapshot(command.Context(), a.in.project, &engine.Options{Config: options.Config})
				if err != nil {
					return err
				}
			}
			return a.run(sources, options)
		},
	}
	a.in.register(command, toRead|withExisting|withConvention|withVersion)
	a.live.register(command)
	reword(command, "convention", "a `PRESET` in place of the proposal: "+prose.Or(convention.Presets()))
	flags := command.Flags()
	flags.BoolVar(&a.force, "force", false, "replace the config and the baseline if they exist")
	flags.BoolVar(&a.dryRun, "dry-run", false, "print the config, and write nothing")
	a.out.register(command, "text", "json")
	return command
}

// run proposes a config for some inputs, and writes it with its baseline.
func (a *adoption) run(sources []read.Input, options engine.Options) error {
	old := options.Config
	options.Config, options.Baseline = &config.Config{Rebase: old.Rebase}, nil
	inv, err := engine.Load(sources, options)
	if err != nil {
		return err
	}
	proposal, err := config.Propose(a.studied(inv, options), a.in.preset)
	if err != nil {
		return err
	}
	// What the search left out must stay out, or the baseline would not cover it.
	proposal.KafkaVersion, proposal.Exclude = a.in.kafkaVersion, slices.Compact(slices.Concat(old.Exclude, a.in.exclude))
	text := proposal.Text()
	options.Config, err = config.Parse(&inventory.File{Path: a.configPath, Text: text})
	if err != nil {
		return err
	}
	options.Config.Rebase = old.Rebase
	result := engine.Judge(inv, options)
	baseline := result.NewBaseline(engine.Update{})
	var audited []rules.Finding
	if a.snapshot != nil {
		found := a.live.judge(inv, a.snapshot, inventory.Cluster{}, options)
		maps.Copy(baseline, found.NameEntries())
		audited = found.Findings
	}
	for _, text := range result.Notices {
		notice("%s", text)
	}
	show := func(p *report.Printer) {
		if a.out.isJSON() {
			p.Document(report.Field{Key: "names", Value: proposal.Studied}, report.Field{Key: "fitting", Value: proposal.Fitting()},
				report.Field{Key: "config", Value: text}, report.Field{Key: "baseline_entries", Value: len(baseline)},
				report.Field{Key: "written", Value: !a.dryRun})
			return
		}
		printProposal(p, proposal)
		a.printOutcome(p, result, audited, len(baseline))
		if a.dryRun {
			p.Printf("\n%s", text)
		}
	}
	if a.dryRun {
		return a.out.print(show)
	}
	return a.write([]byte(text), baseline.Bytes(), func() error { return a.out.print(show) })
}

// studied adds to the files' names those that people chose on the cluster.
func (a *adoption) studied(inv *inventory.Inventory, options engine.Options) *inventory.Inventory {
	if a.snapshot == nil {
		return inv
	}
	studied := inv.Clone()
	studied.Merge(list.Verbatim(a.snapshot.Path(), a.live.judge(inv, a.snapshot, inventory.Cluster{}, options).ChosenNames()))
	return studied
}

func printProposal(p *report.Printer, proposal *config.Proposal) {
	spec := proposal.Convention
	p.Line("Convention: %s", cmp.Or(spec.Template, "the preset "+spec.Preset))
	for _, name := range proposal.FieldNames() {
		field := spec.Fields[name]
		p.Line("  %s: %s", name, cmp.Or(field.Pattern, prose.Or(prose.Few(field.OneOf, 8))))
	}
	p.Line("%s", proposal.Remark)
	if len(proposal.Misfits) > 0 {
		p.Line("%s not:", prose.ForCount(len(proposal.Misfits), "This one does", "These do"))
	}
	for _, name := range prose.Few(proposal.Misfits, 5) {
		p.Line("  %s", glyph.Shorten(name, 100))
	}
	if len(proposal.AppliesTo) > 0 {
		p.Line("No topic is declared here, so the convention has applies-to: [%s].", strings.Join(proposal.AppliesTo, ", "))
	}
}

func (a *adoption) printOutcome(p *report.Printer, result *engine.Result, audited []rules.Finding, entries int) {
	verb := "Wrote"
	if a.dryRun {
		verb = "Would write"
	}
	p.Printf("\n")
	p.Line("%s %s, and %s with %s.", verb, a.configPath, config.BaselineName, prose.Count(entries, "entry"))
	values, files := result.Inventory.CountUnchecked()
	if values > 0 {
		p.Line("%s could not be worked out, and went unchecked. See: topicvet list", prose.Count(values, "value"))
	}
	if files > 0 {
		p.Line("%s could not be read. See: topicvet list", prose.Count(files, "file"))
	}
	if count := seriousAmong(result.Findings); count > 0 {
		p.Line("The baseline hides %s from rules other than the convention. See: topicvet check --no-baseline", prose.Count(count, "error"))
	}
	if count := seriousAmong(audited); count > 0 {
		p.Line("The baseline hides %s on the cluster from rules other than the convention. See: topicvet audit --no-baseline",
			prose.Count(count, "error"))
	}
	if !a.dryRun {
		p.Line("Read the config, commit both files, and run topicvet check in CI.")
	}
}

func seriousAmong(findings []rules.Finding) (count int) {
	for _, finding := range findings {
		if finding.Severity == rules.Error && finding.Rule.ID != "convention" {
			count++
		}
	}
	return count
}
