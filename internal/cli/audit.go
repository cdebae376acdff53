package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/cluster/audit"
	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// auditing is the flags of a command that judges a live cluster.
type auditing struct {
	connection
	aliases   []string
	separator string
	// scope is set by audit.
	scope plan.Scope
}

func (a *auditing) register(command *cobra.Command) {
	a.connection.register(command)
	command.Flags().StringSliceVar(&a.aliases, "mirror-alias", nil, "the `ALIAS` of a cluster that topics are copied from (repeatable)")
	command.Flags().StringVar(&a.separator, "mirror-separator", "", "the `TEXT` between an alias and a copied name (default: a dot)")
}

func auditCommand() *cobra.Command {
	var in inputs
	var out output
	var live auditing
	command := &cobra.Command{
		Use:   "audit [PATH...]",
		Short: "Check the topics and groups that a cluster already has",
		Long: `Apply the rules to a live cluster. Nothing on it is changed.

Each topic is declared (in a PATH, by default "."), mirrored (its name starts
with a known alias), generated (by a well-known tool or your Streams and Connect
applications), system (Kafka's own), or else undeclared. If the files declare
topics for the cluster, each undeclared, missing or changed topic is a warning.
The files themselves are not checked: use check for that.

A declared topic must follow its file's convention, and an undeclared topic any
convention in the config. A broker's default is one finding, however many topics
inherit it. The rules metric-risk and separator-styles do not apply.

To accept the current findings, run baseline with the same -b or --cluster.`,
		Example: `  topicvet audit -b HOST:9092
  topicvet audit --cluster prod --fail-on warning
  topicvet audit -b HOST:9092 --mirror-alias eu --format json`,
		RunE: func(command *cobra.Command, paths []string) error {
			sources, options, err := in.resolve(paths)
			if err != nil {
				return err
			}
			found, err := live.audit(command.Context(), in.project, sources, options)
			if err != nil {
				return err
			}
			return out.conclude(found.Result, func(p *report.Printer) {
				switch out.format.value {
				case "text":
					writeAudit(p, found)
				case "json":
					writeAuditJSON(p, found)
				default:
					p.Result(out.format.value, found.Result)
				}
			})
		},
	}
	in.register(command, withExclude|withColumn|toJudge|withConvention)
	reword(command, "kafka-version", detectedVersion)
	live.register(command)
	live.acceptEnvironment(command)
	out.registerFindings(command, "text", "json", "markdown", "sarif")
	reword(command, "all", "show every finding and every topic")
	return command
}

// audit reads the cluster and the sources, and judges the cluster.
func (a *auditing) audit(ctx context.Context, p *project.Project, sources []read.Input, options engine.Options) (*audit.Report, error) {
	if err := a.selectEnvironment(sources, &options); err != nil {
		return nil, err
	}
	snapshot, err := a.snapshot(ctx, p, &options)
	if err != nil {
		return nil, err
	}
	on := a.selected(p)
	inv, err := engine.Load(append(sources, snapshot.Input(on)), options)
	if err != nil {
		return nil, err
	}
	name := a.clusterName(p)
	options.Config = options.Config.WithLimitsOf(name)
	a.scope = plan.Scope{Name: name, Configured: p.Config.ClusterNamed(name), Asked: map[string]bool{}}
	for _, input := range sources {
		a.scope.Asked[input.Path] = !input.Found
	}
	if err := a.scope.CheckKnown(inv); err != nil {
		return nil, err
	}
	for _, broken := range inv.Unreadable {
		if broken.Asked {
			return nil, fmt.Errorf("cannot read %s: %s", broken.At.Where(), broken.Reason)
		}
		options.Notices = append(options.Notices, fmt.Sprintf("%s is not fully read, so its topics may count as undeclared: %s", broken.At.Where(), broken.Reason))
	}
	values, files := inv.CountUnchecked()
	if files > 0 {
		options.Notices = append(options.Notices, prose.Count(files, "file")+
			" could not be read, so a topic may count as undeclared; see: topicvet list")
	}
	if values > 0 {
		options.Notices = append(options.Notices, prose.Count(values, "value")+
			" in the files could not be worked out, so a declared topic may count as undeclared; see: topicvet list")
	}
	return a.judge(inv, snapshot, on, options), nil
}

func (a *auditing) snapshot(ctx context.Context, p *project.Project, options *engine.Options) (*audit.Snapshot, error) {
	client, err := a.dial(ctx, p)
	if err != nil {
		return nil, err
	}
	defer client.Close()
	assumeVersion(options, client)
	snapshot, err := audit.List(ctx, client)
	if err != nil {
		return nil, err
	}
	return snapshot, snapshot.ReadSettings(ctx, client)
}

func (a *auditing) judge(inv *inventory.Inventory, snapshot *audit.Snapshot, on inventory.Cluster, options engine.Options) *audit.Report {
	return audit.Run(inv, snapshot, audit.Options{Engine: options, Cluster: on, Scope: a.scope, Aliases: a.aliases, Separator: a.separator})
}
