package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/topicvet/topicvet/internal/cluster/plan"
	"github.com/topicvet/topicvet/internal/cluster/records"
	"github.com/topicvet/topicvet/internal/project"
	"github.com/topicvet/topicvet/internal/report"
	"github.com/topicvet/topicvet/internal/rules"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// topicUse is what a person needs to know before they delete a topic.
type topicUse struct {
	records.Activity
	// Files is nil if they could not be searched.
	Files []project.Mention `json:"files"`
}

// shownMentions is how many places the text names. JSON has all.
const shownMentions = 10

// newTopicUse joins what the cluster and the files say. searchFailure is why there are no mentions, or nil.
func newTopicUse(topic string, activity records.Activity, mentions *project.Mentions, searchFailure error) *topicUse {
	use := &topicUse{Activity: activity}
	if searchFailure != nil {
		use.Caveats = append(use.Caveats, "the files were not searched: "+searchFailure.Error())
		return use
	}
	use.Files = mentions.ByTopic[topic]
	if mentions.Unchecked > 0 {
		use.Caveats = append(use.Caveats,
			prose.Count(mentions.Unchecked, "value")+" in the files could not be worked out; see: topicvet list")
	}
	return use
}

// findUses looks at each topic that a plan deletes. Nothing that it finds, or fails to find, stops the plan.
func (r *planning) findUses(ctx context.Context, p *plan.Plan) {
	var topics []string
	for _, change := range p.Where(func(c *plan.Change) bool { return c.Action == plan.Delete }) {
		topics = append(topics, change.Topic)
	}
	if len(topics) == 0 {
		return
	}
	mentions, err := r.in.project.FindMentions(topics, r.conn.selected(r.in.project), r.in.exclude, r.sources)
	r.uses = map[string]*topicUse{}
	for topic, activity := range records.Activities(ctx, r.planner.Client, topics) {
		r.uses[topic] = newTopicUse(topic, *activity, mentions, err)
	}
}

func (u *topicUse) lastRecord() string {
	switch {
	case u.Empty:
		return "none, the topic is empty"
	case u.LastRecord == nil:
		return "not known"
	}
	return u.LastRecord.Format(time.RFC3339)
}

func (u *topicUse) places() []string {
	var places []string
	for _, mention := range u.Files {
		as := mention.As
		if mention.Application != "" {
			as = mention.Application + ": " + as
		}
		places = append(places, fmt.Sprintf("%s:%d (%s)", mention.Path, mention.Line, as))
	}
	return prose.Few(places, shownMentions)
}

// writeForDeletion writes the lines below a deletion in a plan.
func (u *topicUse) writeForDeletion(p *report.Printer) {
	warn := func(label, text string) {
		p.Printf("    %s %s\n", p.Severity(rules.Warning, label), glyph.Visible(text))
	}
	p.Line("    last record: %s", u.lastRecord())
	for _, group := range u.Groups {
		warn("still read by:", "the group "+glyph.Quote(group.Group)+", with a lag of "+lagOf(group))
	}
	if u.Groups != nil && len(u.Groups) == 0 {
		p.Line("    no group has committed an offset in it")
	}
	for _, place := range u.places() {
		warn("still named in:", place)
	}
	if u.Files != nil && len(u.Files) == 0 {
		p.Line("    no file here names it")
	}
	for _, caveat := range u.Caveats {
		p.Line("    unchecked: %s", caveat)
	}
}

// lagOf also names the partitions that may contain more for a group than its lag says.
func lagOf(group records.Group) string {
	var unknown []string
	for _, partition := range group.Uncounted {
		unknown = append(unknown, fmt.Sprint(partition))
	}
	if len(unknown) == 0 {
		return prose.Number(group.Lag)
	}
	return fmt.Sprintf("%s, and not known in %s %s",
		prose.Number(group.Lag), prose.ForCount(len(unknown), "partition", "partitions"), prose.And(prose.Few(unknown, 5)))
}
