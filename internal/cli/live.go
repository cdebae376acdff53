package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/cluster/audit"
	"github.com/topicvet/topicvet/internal/engine"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/project"
	"github.com/topicvet/topicvet/internal/read"
)

// comparing is inputs that are held against what a cluster has: by --existing, or live.
type comparing struct {
	inputs
	conn connection
}

func (in *comparing) register(command *cobra.Command, wanted inputFlags) {
	in.inputs.register(command, wanted|withExisting)
	in.conn.register(command)
}

// resolve adds what the cluster has, if the command line names one.
func (in *comparing) resolve(command *cobra.Command, paths []string) ([]read.Input, engine.Options, error) {
	sources, options, err := in.inputs.resolve(paths)
	if err != nil {
		return nil, options, err
	}
	if wanted, err := in.conn.wanted(command); !wanted {
		return sources, options, err
	}
	client, err := in.conn.dial(command.Context(), in.project)
	if err != nil {
		return nil, options, err
	}
	defer client.Close()
	assumeVersion(&options, client)
	live, err := liveInput(command.Context(), client, in.conn.selected(in.project))
	return append(sources, live), options, err
}

// liveInput returns a cluster's topics and groups as existing names. With the
// zero Cluster for on, they are compared with the names of every cluster.
func liveInput(ctx context.Context, client *cluster.Client, on inventory.Cluster) (read.Input, error) {
	snapshot, err := audit.List(ctx, client)
	if err != nil {
		return read.Input{}, err
	}
	return snapshot.Input(on), nil
}

// assumeVersion has a run judged on a cluster's version, unless the user has stated one.
func assumeVersion(options *engine.Options, client *cluster.Client) {
	if !options.Version().Stated() {
		options.KafkaVersion = client.Version
	}
}

// selected returns the cluster that --cluster names, or else the zero Cluster.
func (c *connection) selected(p *project.Project) inventory.Cluster {
	if named := p.Config.ClusterNamed(c.Cluster); named != nil {
		return named.ID()
	}
	return inventory.Cluster{}
}

// wanted reports whether a command that also works offline is to connect. A
// flag that would be silently ignored is an error.
func (c *connection) wanted(command *cobra.Command) (bool, error) {
	if c.given() {
		return true, nil
	}
	for _, name := range []string{"timeout", "mirror-alias", "mirror-separator"} {
		if command.Flags().Changed(name) {
			return false, usagef("--%s needs -b HOST:PORT or --cluster NAME", name)
		}
	}
	return false, nil
}
