package plan

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
)

const (
	// attempts is how often in a row a batch may get nowhere.
	attempts   = 5
	firstPause = 200 * time.Millisecond
	// topicsPerChange keeps a real request short, so that progress shows and an
	// interruption takes effect soon.
	topicsPerChange = 500
)

// A sender takes changes through one step. A change that the broker refuses
// gets a Problem; an error means that the cluster cannot be worked with.
type sender struct {
	client   *cluster.Client
	step     *step
	validate bool
	// taken, if set, is told of each change once the step is sure to be made.
	taken func(*Change)
	// inDoubt holds the changes that were sent and may or may not have been made.
	inDoubt map[*Change]bool
}

func (s *sender) run(ctx context.Context, changes []*Change) error {
	s.inDoubt = map[*Change]bool{}
	most := topicsPerChange
	if s.validate {
		most = topicconfig.MaxRecords
	}
	for _, batch := range batches(changes, s.step.records, most) {
		if err := s.settle(ctx, batch); err != nil {
			return err
		}
	}
	return nil
}

// batches splits changes so that none passes the controller's limit, unless one
// change does so alone. It leaves out those that write no records.
func batches(changes []*Change, records func(*Change) int, most int) [][]*Change {
	var all [][]*Change
	room := 0
	for _, c := range changes {
		needed := records(c)
		if needed == 0 {
			continue
		}
		if needed > room || len(all[len(all)-1]) == most {
			all, room = append(all, nil), topicconfig.MaxRecords
		}
		all[len(all)-1], room = append(all[len(all)-1], c), room-needed
	}
	return all
}

// settle sends a batch until each change is made or refused.
func (s *sender) settle(ctx context.Context, batch []*Change) error {
	for tries, unanswered := 0, 0; ; {
		if err := ctx.Err(); err != nil {
			return err
		}
		got, err := s.send(ctx, batch)
		if err == nil && len(batch) > 1 && got.tooLarge() {
			// The broker's default partitions were more than was allowed for.
			for half := range slices.Chunk(batch, (len(batch)+1)/2) {
				if err := s.settle(ctx, half); err != nil {
					return err
				}
			}
			return nil
		}
		open, cause := s.sort(ctx, batch, got)
		if len(open) == 0 {
			return nil
		}
		tries++
		if len(open) < len(batch) {
			tries = 1
		}
		// The client has already tried an unanswered request for the whole timeout.
		if err != nil {
			unanswered++
		}
		if tries == attempts || unanswered == 2 {
			return cmp.Or(err, s.client.Explain(cause, s.step.doing))
		}
		batch = open
		pause(ctx, firstPause<<(tries-1))
	}
}

func (s *sender) send(ctx context.Context, batch []*Change) (got answers, err error) {
	if !s.validate {
		var cancel func()
		ctx, cancel = cluster.WithGrace(ctx)
		defer cancel()
	}
	err = s.client.Call(ctx, s.step.doing, func(ctx context.Context) (err error) {
		// The controller is to give up before the client does.
		millis := min(s.client.Timeout.Milliseconds()*4/5, math.MaxInt32)
		got, err = s.step.send(ctx, call{s.client.Kafka, s.validate, int32(millis)}, batch)
		return err
	})
	return got, err
}

// sort acts on the answers to a batch, and returns the changes to send again, and why.
func (s *sender) sort(ctx context.Context, batch []*Change, got answers) (open []*Change, cause error) {
	for _, c := range batch {
		a, answered := got[c.Topic]
		err := kerr.TypedErrorForCode(a.code)
		switch {
		case !answered:
			s.inDoubt[c], open, cause = true, append(open, c), errors.New("the answer leaves out some topics")
		case err == nil:
			s.take(c)
		case err == kerr.RequestTimedOut || !s.validate && slices.Contains(s.step.repeated, err):
			s.inDoubt[c], open, cause = true, append(open, c), err
		case err.Retriable && err != kerr.UnknownTopicOrPartition:
			open, cause = append(open, c), err
		default:
			s.refuse(c, a)
		}
	}
	doubted := filter(open, func(c *Change) bool { return s.inDoubt[c] })
	if s.validate || len(doubted) == 0 {
		return open, cause
	}
	// A request that got no answer may have been carried out, and the client may
	// itself have sent one twice. Only the cluster's state can tell.
	live, err := readBack(ctx, s.client, doubted)
	if err != nil {
		return open, cause
	}
	return filter(open, func(c *Change) bool {
		switch t := live[c.Topic]; {
		case !s.inDoubt[c]:
			return true
		case s.step.reached(c, t):
			s.take(c)
		case c.Action == Create && t != nil, s.step == &growth && t != nil && t.Partitions > c.Partitions:
			delete(s.inDoubt, c)
			c.Problem = "something else has changed the topic since the plan was made: plan again"
		default:
			return true
		}
		return false
	}), cause
}

func (s *sender) take(c *Change) {
	delete(s.inDoubt, c)
	if s.taken != nil {
		s.taken(c)
	}
}

func (s *sender) refuse(c *Change, a answer) {
	err := kerr.TypedErrorForCode(a.code)
	reason := err.Description
	switch {
	case err == kerr.TopicAuthorizationFailed || err == kerr.ClusterAuthorizationFailed:
		reason = "this user lacks the " + s.step.acl + " ACL on the topic"
	case err == kerr.TopicAlreadyExists:
		reason = "the topic exists and is not listed, so an ACL hides it or the broker does not know it yet"
	case a.message != nil && *a.message != "":
		reason = *a.message
	}
	c.Problem = fmt.Sprintf("the broker refuses it: %s (%s)", strings.TrimSuffix(reason, "."), err.Message)
}

// tooLarge reports whether the controller refused a whole request for its size.
func (got answers) tooLarge() bool {
	for _, a := range got {
		if a.code == 0 {
			return false
		}
	}
	for _, a := range got {
		if a.code == kerr.PolicyViolation.Code && a.message != nil && strings.Contains(strings.ToLower(*a.message), "excessively large") {
			return true
		}
	}
	return false
}

// readBack returns the topics of some changes as they are now.
func readBack(ctx context.Context, client *cluster.Client, changes []*Change) (topics, error) {
	names, needed := make([]string, len(changes)), map[string]bool{}
	for i, c := range changes {
		names[i], needed[c.Topic] = c.Topic, len(c.Settings) > 0
	}
	found, err := client.Topics(ctx, names...)
	if err != nil {
		return nil, err
	}
	return indexTopics(ctx, client, found, needed)
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}
