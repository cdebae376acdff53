package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/cluster/route"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/project"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// connection holds the flags of a command that talks to a cluster.
type connection struct {
	route.Request
	timeout time.Duration
	// environment is what --cluster has after its "@".
	environment string
	// route is set by dial.
	route route.Route
}

func (c *connection) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVarP(&c.Bootstrap, "bootstrap-server", "b", "", "the cluster, as `HOST:PORT`[,HOST:PORT...]")
	flags.StringVar(&c.CommandConfig, "command-config", "", "a Java client.properties `FILE`, for TLS and SASL")
	flags.StringVar(&c.Cluster, "cluster", "", "the `NAME` of a cluster in the config")
	flags.DurationVar(&c.timeout, "timeout", cluster.DefaultTimeout, "the longest `TIME` to wait for each answer from the cluster")
}

// acceptEnvironment lets --cluster end with an environment, as in prod@envs/prod.tfvars.
func (c *connection) acceptEnvironment(command *cobra.Command) {
	reword(command, "cluster", "the `NAME` of a cluster in the config; NAME@FILE also selects a tfvars file or a chart's values file")
	command.PreRunE = func(*cobra.Command, []string) error {
		c.Cluster, c.environment = plan.SplitEnvironment(c.Cluster)
		c.DeclaredNames = c.DeclaredNames || c.environment != ""
		if c.Cluster == "" && c.environment != "" {
			return usagef(`--cluster has no name before its "@"`)
		}
		return nil
	}
}

// selectEnvironment makes a run read only the environment that --cluster names, if it names one.
func (c *connection) selectEnvironment(sources []read.Input, options *engine.Options) error {
	options.Source.Environment = c.environment
	return plan.CheckEnvironmentExists(sources, c.environment)
}

// given reports whether the command line itself asks for a cluster.
func (c *connection) given() bool {
	return c.Bootstrap != "" || c.Cluster != "" || c.CommandConfig != ""
}

// dial connects, and says to what.
func (c *connection) dial(ctx context.Context, p *project.Project) (*cluster.Client, error) {
	if c.timeout <= 0 {
		return nil, usagef("--timeout must be more than zero, such as 30s")
	}
	var err error
	c.route, err = c.Choose(p)
	if err != nil {
		return nil, err
	}
	if c.route.Notice != "" {
		notice("%s", c.route.Notice)
	}
	endProgress() // An AWS profile's credential_process may ask a question on the terminal.
	client, err := cluster.Dial(ctx, cluster.Options{
		Bootstrap: c.route.Address, Properties: c.route.Properties, Timeout: c.timeout,
		Warn: func(text string) { fmt.Fprintln(stderr, "warning: "+glyph.Visible(text)) },
	})
	if errors.Is(err, cluster.ErrNoAddress) {
		return nil, usagef("%v: give -b HOST:PORT or --cluster NAME, or set %s", err, route.BootstrapVariable)
	} else if err != nil {
		return nil, err
	}
	// The line guards against the wrong cluster, which one's own sandbox cannot be.
	if c.given() || !strings.HasPrefix(client.ID, "sandbox-") {
		fmt.Fprintf(stderr, "Connected to %s (%s).\n", glyph.Visible(client.Address), client.VersionText)
	}
	return client, nil
}

// clusterName returns the name of the cluster that was dialled: by --cluster, or by its address in the config. It may be "".
func (c *connection) clusterName(p *project.Project) string {
	if at := route.ClustersAt(p, c.route.Address); c.Cluster == "" && len(at) == 1 {
		return at[0]
	}
	return c.Cluster
}

// standalone is the connection of a command that reads the config for nothing else.
type standalone struct {
	connection
	config string
}

func (s *standalone) register(command *cobra.Command) {
	s.connection.register(command)
	registerConfig(command, &s.config)
}

func (s *standalone) dial(ctx context.Context) (*cluster.Client, error) {
	p, err := project.Open(s.config)
	if err != nil {
		return nil, err
	}
	return s.connection.dial(ctx, p)
}
