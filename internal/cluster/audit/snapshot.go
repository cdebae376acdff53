// Package audit judges what a cluster already has. It only reads. A live name
// cannot be changed, so it suggests none, and it tells apart the findings that
// someone can act on today.
package audit

import (
	"context"
	"errors"
	"net/url"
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
	// topicsDenied and brokerDenied say that an ACL kept settings back.
	topicsDenied, brokerDenied bool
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

// ReadSettings adds the settings of the topics and of a broker. It does without
// those that an ACL denies, as many a user may list topics and no more.
func (s *Snapshot) ReadSettings(ctx context.Context, client *cluster.Client) error {
	err := client.WithSettings(ctx, s.Topics)
	s.topicsDenied = errors.Is(err, kerr.TopicAuthorizationFailed)
	if err != nil && !s.topicsDenied {
		return err
	}
	s.Brokers, s.brokerSettings, err = client.Brokers(ctx)
	s.brokerDenied = errors.Is(err, kerr.ClusterAuthorizationFailed)
	if err != nil && !s.brokerDenied {
		return err
	}
	// A broker that is down is not listed, but its replicas are.
	for _, topic := range s.Topics {
		s.Brokers = max(s.Brokers, topic.Replicas)
	}
	return nil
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
