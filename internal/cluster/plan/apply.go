package plan

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"

	"github.com/topicvet/topicvet/internal/cluster"
)

// Outcome is what became of a change.
type Outcome string

// The outcomes. All but Done come with a Problem.
const (
	Done Outcome = "done"
	// Skipped is a change to a topic that another tool owns.
	Skipped Outcome = "skipped"
	NotDone Outcome = "not-done"
	// Partial is a topic that has its new settings and not its new partitions.
	Partial Outcome = "partial"
	// Unknown is a change that was sent, with no word of whether it was made.
	Unknown Outcome = "unknown"
)

// SkipOwned leaves alone the topics that another tool manages.
func (p *Plan) SkipOwned() {
	for _, c := range p.Changes {
		if c.Owner != "" {
			c.Outcome, c.Problem = Skipped, c.Owner+" owns it"
		}
	}
}

// Abandon gives every change that has no outcome that of not being done.
func (p *Plan) Abandon(reason string) {
	for _, c := range p.Changes {
		if c.Ready() {
			c.Problem = reason
		}
		if c.Outcome == "" {
			c.Outcome = NotDone
		}
	}
}

// Apply makes the changes that are ready, calls progress for each that is done,
// and leaves every change with an outcome. One topic's failure does not stop
// the others; the error is for a run that was cut short.
func (p *Plan) Apply(ctx context.Context, client *cluster.Client, progress func()) error {
	var err error
	altered, inDoubt := map[*Change]bool{}, map[*Change]bool{}
	for _, s := range []*step{&creation, &alteration, &growth, &deletion} {
		// A deletion may count on the rest, as on a topic's replacement.
		if s == &deletion && slices.ContainsFunc(p.Changes, func(c *Change) bool { return c.Action != Delete && c.Outcome != Done }) {
			break
		}
		send := &sender{client: client, step: s, taken: func(c *Change) {
			if s == &alteration && growth.records(c) > 0 {
				altered[c] = true
				return
			}
			c.Outcome = Done
			progress()
		}}
		err = send.run(ctx, p.Where((*Change).Ready))
		for c := range send.inDoubt {
			inDoubt[c] = true
		}
		if err != nil {
			break
		}
	}
	if err != nil && ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	if err == nil {
		p.Abandon("nothing is deleted while another change is not done")
	} else {
		p.Abandon("the run stopped first")
	}
	for _, c := range p.Changes {
		if inDoubt[c] {
			c.Outcome, c.Problem = Unknown, "it was sent, and the cluster did not say whether it was made"
		} else if altered[c] && c.Outcome != Done {
			c.Outcome, c.Problem = Partial, "it has its settings and not its partitions: "+c.Problem
		}
	}
	return err
}

// AwaitVisible gives a broker until the timeout to learn what the controller
// has committed, so that the user's next command finds it. It returns how many
// of the changes that were made it could not see.
func (p *Plan) AwaitVisible(ctx context.Context, client *cluster.Client) int {
	ctx, cancel := context.WithTimeout(ctx, client.Timeout)
	defer cancel()
	hidden := p.Where(func(c *Change) bool { return c.Outcome == Done })
	for wait := 25 * time.Millisecond; len(hidden) > 0 && ctx.Err() == nil; wait = min(2*wait, time.Second) {
		live, err := readBack(ctx, client, hidden)
		if errors.Is(err, kerr.TopicAuthorizationFailed) {
			break
		} else if err == nil {
			hidden = filter(hidden, func(c *Change) bool { return !c.holds(live[c.Topic]) })
		}
		if len(hidden) > 0 {
			pause(ctx, wait)
		}
	}
	return len(hidden)
}
