// Package audit judges what a cluster already has. It only reads. A live name
// cannot be changed, so it suggests none, and it tells apart the findings that
// someone can act on today.
package audit

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kerr"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/list"
)

// Snapshot is what a cluster showed. What an ACL hides is absent from it.
type Snapshot struct {
	ID     string
	Topics []cluster.Topic
	Groups []string
	// Caveats say why the lists may be incomplete.
	Caveats []string

	// The rest is filled by ReadSettings.
	Brokers        int
	brokerSettings map[string]string
	// topicsFailure and brokerFailure say why settings could not be read.
	topicsFailure, brokerFailure error
}

// List reads the names of a cluster's topics and groups.
func List(ctx context.Context, client *cluster.Client) (*Snapshot, error) {
	topics, err := client.Topics(ctx)
	if err != nil {
		return nil, err
	}
	groups, err := client.Groups(ctx)
	if err != nil {
		return nil, err
	}
	return &Snapshot{ID: client.ID, Topics: topics, Groups: groups, Caveats: client.Caveats}, nil
}

// ReadSettings adds the settings of the topics and of a broker. It goes on
// without those that the cluster does not give: many users may only list topics,
// and services such as MSK Serverless and Event Hubs describe no broker.
func (s *Snapshot) ReadSettings(ctx context.Context, client *cluster.Client) error {
	s.topicsFailure = client.WithSettings(ctx, s.Topics)
	if s.topicsFailure != nil && !isWithheld(s.topicsFailure) {
		return s.topicsFailure
	}
	s.Brokers, s.brokerSettings, s.brokerFailure = client.Brokers(ctx)
	if s.brokerFailure != nil && (s.Brokers == 0 || ctx.Err() != nil) {
		return s.brokerFailure
	}
	// A broker that is down is not listed, but its replicas are.
	for _, topic := range s.Topics {
		s.Brokers = max(s.Brokers, topic.Replicas)
	}
	return nil
}

// isWithheld reports whether an error means that the cluster does not give such settings, and not that it has a fault.
func isWithheld(err error) bool {
	answers := []error{kerr.TopicAuthorizationFailed, kerr.InvalidRequest, kerr.UnsupportedVersion, kerr.UnknownTopicOrPartition}
	return slices.ContainsFunc(answers, func(answer error) bool { return errors.Is(err, answer) })
}

const pathPrefix = "<cluster"

// Path is what findings and the baseline call the cluster. It holds the id,
// which is the same at every address.
func (s *Snapshot) Path() string {
	return strings.TrimSpace(pathPrefix+" "+url.PathEscape(s.ID)) + ">"
}

// Input returns the topics and then the groups as existing names on a cluster,
// which may be unknown.
func (s *Snapshot) Input(on inventory.Cluster) read.Input {
	names := make([]string, 0, len(s.Topics)+len(s.Groups))
	for _, topic := range s.Topics {
		names = append(names, topic.Name)
	}
	inv := list.Verbatim(s.Path(), append(names, s.Groups...))
	for i := range inv.Names {
		inv.Names[i].Role = inventory.Existing
		if i >= len(s.Topics) {
			inv.Names[i].Kind = inventory.Group
		}
	}
	return read.Input{Path: s.Path(), Known: inv, Virtual: true, Existing: true, Cluster: on}
}
