package plan

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/cluster/sandbox"
	"github.com/topicvet/topicvet/internal/read"
)

// A rig is a sandbox and a client of it.
type rig struct {
	*testing.T
	fake   *kfake.Cluster
	client *cluster.Client
}

func newRig(t *testing.T, options ...kfake.Opt) rig {
	t.Helper()
	running, err := sandbox.Start(sandbox.Options{}, options...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(running.Close)
	client, err := cluster.Dial(t.Context(), cluster.Options{Bootstrap: running.Address(), Timeout: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return rig{t, running.Fake, client}
}

func (r rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r rig) all() []cluster.Topic {
	r.Helper()
	all, err := r.client.Topics(r.Context())
	r.must(err)
	return all
}

// plan takes topics as the insides of YAML maps.
func (r rig) plan(o Options, topics ...string) *Plan {
	r.Helper()
	text := "topicvet: 1\ntopics:\n"
	if len(topics) > 0 {
		text += "  - {" + strings.Join(topics, "}\n  - {") + "}\n"
	}
	inv, err := read.Load([]read.Input{{Path: "topics.yaml", Content: strings.NewReader(text)}}, read.Options{})
	r.must(err)
	declared, err := Declared(inv, Scope{})
	r.must(err)
	p, err := Make(r.Context(), r.client, r.all(), declared, o)
	r.must(err)
	return p
}

func (r rig) apply(p *Plan) *Plan {
	r.Helper()
	r.must(p.Apply(r.Context(), r.client, func() {}))
	return p
}

// have makes the cluster match some declarations.
func (r rig) have(topics ...string) {
	r.Helper()
	for _, c := range r.apply(r.plan(Options{}, topics...)).Changes {
		if c.Outcome != Done {
			r.Fatalf("%s: %s", c.Topic, c.Problem)
		}
	}
}

// outcomes wants each change's topic and outcome, as in "a done".
func (r rig) outcomes(p *Plan, want ...string) {
	r.Helper()
	var got []string
	for _, c := range p.Changes {
		got = append(got, c.Topic+" "+string(c.Outcome))
		if (c.Problem == "") != (c.Outcome == Done) {
			r.Errorf("%s is %s, with the problem %q", c.Topic, c.Outcome, c.Problem)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		r.Fatal(diff)
	}
}

// count returns a function that tells the requests since it was last called, by kind.
func (r rig) count() func() map[string]int {
	var mutex sync.Mutex
	counts := map[string]int{}
	r.fake.Control(func(request kmsg.Request) (kmsg.Response, error, bool) {
		r.fake.KeepControl()
		mutex.Lock()
		defer mutex.Unlock()
		if request.Key() != int16(kmsg.ApiVersions) {
			counts[kmsg.NameForKey(request.Key())]++
		}
		return nil, nil, false
	})
	return func() (since map[string]int) {
		mutex.Lock()
		defer mutex.Unlock()
		since, counts = counts, map[string]int{}
		return since
	}
}

func numbered(count int, fields string) []string {
	topics := make([]string, count)
	for i := range topics {
		topics[i] = fmt.Sprintf("name: t%04d, %s", i, fields)
	}
	return topics
}
