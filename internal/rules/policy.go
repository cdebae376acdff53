package rules

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

const (
	partitionsKey = "partitions"
	replicasKey   = "replicas"
	retentionKey  = "retention.ms"
)

// A Quantity is something about a topic that the config can limit.
type Quantity struct {
	// Name is the key under limits, and key the topic's count or setting.
	Name, key  string
	IsDuration bool
}

// Quantities lists them all.
var Quantities = []Quantity{
	{Name: partitionsKey, key: partitionsKey},
	{Name: replicasKey, key: replicasKey},
	{Name: "retention", key: retentionKey, IsDuration: true},
	{Name: minInSyncKey, key: minInSyncKey},
}

// Limits are by the name of a Quantity.
type Limits map[string]Limit

// Limit is the range that a quantity must be in. Either end may be nil.
type Limit struct{ Min, Max *Bound }

// Bound is one end of a Limit, and where the config states it.
type Bound struct {
	inventory.Value
	Amount int64
}

// ParseBound reads a bound as the config writes it.
func (q Quantity) ParseBound(written inventory.Value) (*Bound, error) {
	if !q.IsDuration {
		count, err := strconv.ParseInt(written.Text, 10, 64)
		return &Bound{written, count}, err
	}
	milliseconds, err := topicconfig.ParseRetention(written.Text)
	if milliseconds < 0 {
		milliseconds = math.MaxInt64
	}
	return &Bound{written, milliseconds}, err
}

// amountOf reads a topic's value. It is not known if it is left to the broker, or is one that the broker refuses.
func (q Quantity) amountOf(text string) (amount int64, known bool) {
	if !q.IsDuration {
		count, isCount := topicconfig.ParseCount(strings.TrimSpace(text))
		return int64(count), isCount && count > 0
	}
	amount, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if amount == -1 {
		return math.MaxInt64, true
	}
	return amount, err == nil && amount >= 0
}

// TopicPolicy is the rule for the config's limits.
var TopicPolicy = Rule{
	ID:       "topic-policy",
	Severity: Error,
	Remedy:   NewSetting,
	Summary:  "A topic is outside the limits that the config sets.",
	What: "Compares a declared topic's partitions, replicas, retention and min.insync.replicas with the config's limits. " +
		"A value that the declaration leaves to the broker is not known, so only audit checks it. " +
		"A finding stops apply, also with a saved plan. The baseline accepts only the value that it recorded.",
	Why: "Kafka accepts values that a shared cluster cannot afford. Partitions cannot be removed, endless retention fills " +
		"the disks, and a topic with one replica is lost with one disk.",
	Fix:      "Choose a value within the limits. For an agreed exception, add the topic to ignore in the config, with the reason.",
	Bad:      limitsExample + ordersManifest("partitions: 900"),
	Want:     `error at topics.yaml:5:17 on "900"`,
	Good:     limitsExample + ordersManifest("partitions: 12"),
	CheckAll: checkPolicy,
}

const limitsExample = "-- .topicvet.yaml --\nversion: 1\nlimits:\n  partitions: {max: 100}\n"

func checkPolicy(r *Reporter) {
	if len(r.Limits)+len(r.ClusterLimits) > 0 {
		eachResource((*Reporter).checkLimits)(r)
	}
}

func (r *Reporter) checkLimits(n *inventory.Name, d *inventory.Declaration) {
	if r.Live != nil && !r.Live.Topic(n.Text).IsChosen {
		return
	}
	limits, hasOwn := r.ClusterLimits[n.Cluster().ID]
	if !hasOwn {
		limits = r.Limits
	}
	for _, quantity := range Quantities {
		value := declaredValue(d, quantity.key)
		if r.Live != nil {
			value = n.WithText(r.Live.Topic(n.Text).valueInForce(quantity.key))
		}
		amount, known := quantity.amountOf(value.Text)
		switch limit := limits[quantity.Name]; {
		case !known:
		case limit.Min != nil && amount < limit.Min.Amount:
			r.reportLimit(n, quantity, value, "at least", limit.Min)
		case limit.Max != nil && amount > limit.Max.Amount:
			r.reportLimit(n, quantity, value, "at most", limit.Max)
		}
	}
}

// declaredValue returns a declaration's count or setting, or an unset Value.
func declaredValue(d *inventory.Declaration, key string) inventory.Value {
	switch key {
	case partitionsKey:
		return d.Partitions
	case replicasKey:
		return d.Replicas
	}
	return d.Settings.Get(key)
}

// reportLimit puts the value into the detail, so that a baseline does not accept a worse one later.
func (r *Reporter) reportLimit(n *inventory.Name, quantity Quantity, value inventory.Value, relation string, bound *Bound) {
	text := strings.TrimSpace(value.Text)
	r.Add(Finding{Subject: n.Subject(), Detail: quantity.key + "=" + text, Describe: func() Description {
		return Description{
			Message: fmt.Sprintf("%s has %s: %s, but the policy requires %s %s",
				glyph.Quote(n.Text), quantity.Name, shownValue(quantity.key, text), relation, bound.Text),
			Help: "The limit is set at " + bound.Where() + ". Change the value, or add an exception under ignore in the config.",
			At:   value.Span,
		}
	}})
}

// shownValue writes a retention as people do.
func shownValue(key, value string) string {
	if short := topicconfig.FormatRetention(value); key == retentionKey && short != "" {
		return short
	}
	if value == "" {
		return `""`
	}
	return value
}
