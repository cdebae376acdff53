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
	"github.com/twmb/franz-go/pkg/kmsg"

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
	tries, timeouts, lastProgress := 0, 0, time.Now()
	for {
		to, err := s.recipient(ctx)
		if err != nil {
			return err
		}
		got, unanswered := s.send(ctx, to, batch)
		if unanswered == nil && len(batch) > 1 && got.tooLarge() {
			return s.settleHalves(ctx, batch)
		}
		open, cause := s.sort(batch, got)
		if len(open) == 0 {
			return nil
		}
		failure := cmp.Or(unanswered, s.client.Explain(cause, s.step.doing))
		pause(ctx, firstPause<<min(tries, attempts-2))
		open, err = s.stillToSend(ctx, open)
		if err != nil {
			// Nothing is sent again without a look at the topic.
			return failure
		}
		if len(open) == 0 {
			return nil
		}
		if len(open) < len(batch) {
			tries, lastProgress = 0, time.Now()
		}
		tries++
		// The client has already tried an unanswered validation for the whole timeout.
		if errors.Is(unanswered, context.DeadlineExceeded) || unanswered != nil && s.validate {
			timeouts++
		}
		// A restart or an election gets the whole timeout.
		mayComeBack := (unanswered != nil || errors.Is(cause, kerr.NotController)) && time.Since(lastProgress) < s.client.Timeout
		if timeouts == 2 || tries >= attempts && !mayComeBack {
			return failure
		}
		batch = open
	}
}

// settleHalves is for a batch in which the broker's default partitions were more than was allowed for.
func (s *sender) settleHalves(ctx context.Context, batch []*Change) error {
	for half := range slices.Chunk(batch, (len(batch)+1)/2) {
		if err := s.settle(ctx, half); err != nil {
			return err
		}
	}
	return nil
}

// recipient returns where to send the next request, once a quota allows one.
// Only a validation is safe for the client to repeat by itself.
func (s *sender) recipient(ctx context.Context) (kmsg.Requestor, error) {
	if err := cmp.Or(ctx.Err(), s.client.AwaitQuota(ctx, s.step.doing)); err != nil {
		return nil, err
	}
	if s.validate {
		return s.client.Kafka, nil
	}
	return s.client.Controller(ctx)
}

func (s *sender) send(ctx context.Context, to kmsg.Requestor, batch []*Change) (got answers, err error) {
	if !s.validate {
		var cancel func()
		ctx, cancel = cluster.WithGrace(ctx)
		defer cancel()
	}
	err = s.client.Call(ctx, s.step.doing, func(ctx context.Context) (err error) {
		// The controller is to give up before the client does.
		millis := min(s.client.Timeout.Milliseconds()*4/5, math.MaxInt32)
		got, err = s.step.send(ctx, call{to, s.validate, int32(millis)}, batch)
		return err
	})
	return got, err
}

// sort acts on the answers to a batch, and returns the changes that are still open, and why.
func (s *sender) sort(batch []*Change, got answers) (open []*Change, cause error) {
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
	return open, cause
}

// stillToSend looks at the topics, and returns the open changes that are safe to
// send again. A request that got no answer may have been carried out, and
// someone else may have changed a topic since then.
func (s *sender) stillToSend(ctx context.Context, open []*Change) ([]*Change, error) {
	if s.validate {
		return open, nil
	}
	if err := s.client.AwaitQuota(ctx, s.step.doing); err != nil {
		return nil, err
	}
	live, err := readBack(ctx, s.client, open)
	if err != nil {
		return nil, err
	}
	var again []*Change
	for _, c := range open {
		switch t := live[c.Topic]; {
		case s.step.reached(c, t):
			s.take(c)
		case s.step.untouched(c, t):
			again = append(again, c)
		default:
			delete(s.inDoubt, c)
			c.Problem = "something else has changed the topic since the plan was made: plan again"
		}
	}
	return again, nil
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
