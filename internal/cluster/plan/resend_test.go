package plan

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// cutOnce closes the connection at the next request of a kind, without carrying it out.
func (r rig) cutOnce(key kmsg.Key) {
	r.fake.ControlKey(key.Int16(), func(kmsg.Request) (kmsg.Response, error, bool) { return nil, errors.New("cut"), true })
}

func (r rig) retentionOf(name string) string {
	r.Helper()
	found, err := r.client.Topics(r.Context(), name)
	r.must(err)
	r.must(r.client.WithSettings(r.Context(), found))
	return found[0].Effective[retentionMs]
}

func TestSettingIsNotResentOverAnothersValue(t *testing.T) {
	for name, fail := range map[string]func(rig){
		"lost answer": func(r rig) { r.cutOnce(kmsg.IncrementalAlterConfigs) },
		"new controller": func(r rig) {
			r.fake.Fault(kfake.Fault{Keys: keys(kmsg.IncrementalAlterConfigs), Err: kerr.NotController, Count: 1})
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.have("name: a, retention: 1d")
			p := r.plan(Options{}, "name: a, retention: 7d")
			r.have("name: a, retention: forever")
			fail(r)
			r.outcomes(r.apply(p), "a not-done")
			if got := r.retentionOf("a"); got != "-1" {
				t.Errorf("the retention is %s", got)
			}
		})
	}
}

func TestChangeIsNotResentToANewerTopic(t *testing.T) {
	r := newRig(t)
	r.have("name: a, partitions: 1")
	p := r.plan(Options{}, "name: a, partitions: 2")
	r.must(r.fake.DeleteTopic("a"))
	r.have("name: a, partitions: 1")
	r.cutOnce(kmsg.CreatePartitions)
	r.outcomes(r.apply(p), "a not-done")
}

func TestLostRequestIsResent(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	p := everyStep(r)
	for _, key := range keys(kmsg.CreateTopics, kmsg.IncrementalAlterConfigs, kmsg.CreatePartitions, kmsg.DeleteTopics) {
		r.cutOnce(key)
	}
	r.outcomes(r.apply(p), "a done", "b done", "c done", "d done")
}

func TestNothingIsResentWithoutALook(t *testing.T) {
	r := newRig(t)
	r.have("name: a, retention: 1d")
	p := r.plan(Options{}, "name: a, retention: 7d")
	r.cutOnce(kmsg.IncrementalAlterConfigs)
	r.fake.Fault(kfake.Fault{Keys: keys(kmsg.DescribeConfigs), Err: kerr.TopicAuthorizationFailed, Count: 1})
	if p.Apply(t.Context(), r.client, func() {}) == nil {
		t.Error("no error")
	}
	r.outcomes(p, "a unknown")
	if got := r.retentionOf("a"); got != "86400000" {
		t.Errorf("the retention is %s", got)
	}
}

// throttleOnce refuses the next creation of the topic a, and asks for a wait.
func (r rig) throttleOnce(wait time.Duration) {
	r.fake.ControlKey(int16(kmsg.CreateTopics), func(request kmsg.Request) (kmsg.Response, error, bool) {
		response := request.ResponseKind().(*kmsg.CreateTopicsResponse)
		response.ThrottleMillis = int32(wait.Milliseconds())
		response.Topics = []kmsg.CreateTopicsResponseTopic{{Topic: "a", ErrorCode: kerr.ThrottlingQuotaExceeded.Code}}
		return response, nil, true
	})
}

func TestControllerQuota(t *testing.T) {
	r := newRig(t)
	p := r.plan(Options{}, "name: a")
	r.throttleOnce(300 * time.Millisecond)
	r.outcomes(r.apply(p), "a done")

	r = newRig(t)
	p = r.plan(Options{}, "name: a")
	r.throttleOnce(time.Hour)
	err := p.Apply(t.Context(), r.client, func() {})
	if err == nil || !strings.Contains(err.Error(), "controller quota (THROTTLING_QUOTA_EXCEEDED), and the broker asks for a wait of ") {
		t.Errorf("error %v", err)
	}
	r.outcomes(p, "a not-done")
}
