package plan

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
)

func sample(t *testing.T) string {
	t.Helper()
	content, err := os.ReadFile("../../../cmd/topicvet/testdata/stored/v1/plan.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestSampleOfVersionOneIsApplied(t *testing.T) {
	r := newRig(t, kfake.ClusterID("sample"))
	saved, err := Parse([]byte(sample(t)))
	r.must(err)
	written, err := saved.Bytes()
	r.must(err)
	if diff := cmp.Diff(sample(t), string(written)); diff != "" {
		t.Errorf("the format has changed, and its version has not:\n%s", diff)
	}
	r.have("name: orders, partitions: 2, retention: 30d, config: {compression.type: zstd}", "name: scratch")
	// Each cluster draws its own topic ids.
	for i, topic := range r.all() {
		saved.Changes[i+1].Before.ID = stateOf(&topic).ID
	}
	p, err := saved.Resume(t.Context(), r.client, r.all(), []string{"scratch"})
	r.must(err)
	r.outcomes(r.apply(p), "invoices done", "orders done", "scratch done")
	if p := r.plan(Options{Prune: true}, "name: invoices, partitions: 3, retention: forever", "name: orders, partitions: 4, retention: 1d"); len(p.Changes) > 0 {
		t.Errorf("left to do: %+v", p.Changes[0])
	}
}

func TestParseRefuses(t *testing.T) {
	edit := func(from, to string) string { return strings.Replace(sample(t), from, to, 1) }
	for _, c := range []struct{ content, want string }{
		{"", "not a saved plan"},
		{`{"version": 1, "changes": []}`, "not a saved plan"},
		{`{"kind": "topicvet-plan", "version": 2, "changes": {}}`, "upgrade topicvet"},
		{sample(t)[:300], "malformed"},
		{sample(t) + "{}", "malformed"},
		{edit(`"version": 1`, `"version": 0`), "malformed"},
		{edit(`"sample"`, `""`), "malformed"},
		{edit(`"partitions"`, `"partition"`), "unknown field"},
		{edit(`"create"`, `"rename"`), "change 1"},
		{edit(`"create"`, `"delete"`), "change 1"},
		{edit(`"to": "-1"`, `"to": null`), "change 1"},
		{edit(`"changes": [`, `"changes": [null,`), "change 1"},
		{edit(`"invoices"`, `"orders"`), "change 2"},
	} {
		if _, err := Parse([]byte(c.content)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("error %v, want %q, for:\n%s", err, c.want, c.content)
		}
	}
}

func TestChangedClusterIsRefused(t *testing.T) {
	for want, meddle := range map[string]func(rig){
		`"a" has been created, and not as planned`: func(r rig) { r.have("name: a") },
		`"b" has other settings`:                   func(r rig) { r.have("name: b, retention: forever") },
		`"b" is gone`:                              func(r rig) { r.must(r.fake.DeleteTopic("b")) },
		`"c" has gone from 1 to 3 partitions`:      func(r rig) { r.have("name: c, partitions: 3") },
		`"d" has other settings`:                   func(r rig) { r.have("name: d, retention: forever") },
		`"d" has been deleted and created again`: func(r rig) {
			r.must(r.fake.DeleteTopic("d"))
			r.have("name: d")
		},
	} {
		r := newRig(t)
		p := everyStep(r)
		r.have("name: unrelated")
		r.must(p.Recheck(t.Context(), r.client))
		meddle(r)
		_, err := p.Save(r.client.ID).Resume(t.Context(), r.client, r.all(), []string{"d"})
		for _, err := range []error{err, p.Recheck(t.Context(), r.client)} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("error %v, want %s", err, want)
			}
		}
	}
}

func TestHalfAppliedPlanIsFinished(t *testing.T) {
	r := newRig(t)
	r.have("name: b", "name: c")
	p := r.plan(Options{Delete: []string{"c"}}, "name: a", "name: b, partitions: 2, retention: 1d")
	saved := p.Save(r.client.ID)
	r.fake.Fault(kfake.Fault{Keys: keys(kmsg.CreatePartitions), Err: kerr.UnknownServerError})
	r.outcomes(r.apply(p), "a done", "b partial", "c not-done")
	for _, want := range [][]string{{"b done", "c done"}, nil} {
		rest, err := saved.Resume(t.Context(), r.client, r.all(), []string{"c"})
		r.must(err)
		r.outcomes(r.apply(rest), want...)
	}
}

func TestEditedPlanIsVettedAgain(t *testing.T) {
	r := newRig(t)
	saved := everyStep(r).Save(r.client.ID)
	saved.Changes[1].Settings[0] = Setting{Key: retentionMs, From: new("1"), To: new("2")}
	saved.Changes[2].Risks = nil
	saved.Changes = append(saved.Changes, &Change{Topic: "x.y", Action: Create}, &Change{Topic: "x_y", Action: Create})
	p, err := saved.Resume(t.Context(), r.client, r.all(), []string{"d"})
	r.must(err)
	if !p.Changes[1].Has(ShorterRetention) || !p.Changes[2].Has(MorePartitions) {
		t.Errorf("risks %v and %v", p.Changes[1].Risks, p.Changes[2].Risks)
	}
	r.outcomes(r.apply(p), "a done", "b done", "c done", "d not-done", "x.y not-done", "x_y not-done")

	saved.Changes[3].Topic = "_schemas"
	if _, err := saved.Resume(t.Context(), r.client, r.all(), []string{"_schemas"}); err == nil || !strings.Contains(err.Error(), "system topic") {
		t.Errorf("error %v", err)
	}
}
