package sandbox

import (
	"context"
	"fmt"
	"math"
	"reflect"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// Declared is the topics that some files declare, ready to be created.
type Declared struct {
	topics []newTopic
	// Notices say what the sandbox cannot take over from the files.
	Notices []string
}

// Declare collects the declared topics of an inventory, whatever their clusters.
// A chart's environments are alternatives, so only its defaults count.
func Declare(inv *inventory.Inventory) *Declared {
	d := &Declared{}
	index, detailed := map[string]int{}, map[string]bool{}
	leftOut := false
	for i := range inv.Names {
		name := &inv.Names[i]
		if name.Kind != inventory.Topic || name.Role != inventory.Declared {
			continue
		}
		if environment := name.Environment(); environment.Sort == inventory.ValuesFile && environment.Name != format.DefaultEnvironment {
			leftOut = true
			continue
		}
		t, hasDetails := requestFor(name), name.Declaration() != nil
		switch at, seen := index[name.Text]; {
		case !seen:
			index[name.Text] = len(d.topics)
			d.topics = append(d.topics, t)
		case !detailed[name.Text]:
			d.topics[at] = t
		case hasDetails && !reflect.DeepEqual(d.topics[at], t):
			d.Notices = append(d.Notices, fmt.Sprintf("%s is declared again in %s; the sandbox uses the first declaration",
				glyph.Quote(name.Text), name.File.Path))
		}
		detailed[name.Text] = detailed[name.Text] || hasDetails
	}
	if leftOut {
		d.Notices = append(d.Notices,
			"a chart declares other topics or settings with other values; choose a values file with --environment")
	}
	values, files := inv.CountUnchecked()
	if values > 0 {
		d.Notices = append(d.Notices, prose.Count(values, "value")+
			" could not be resolved and cannot be used in the sandbox; 'topicvet list' shows which")
	}
	if count := files + len(inv.Unreadable); count > 0 {
		d.Notices = append(d.Notices, prose.Count(count, "file")+" could not be read; 'topicvet check' says why")
	}
	return d
}

func requestFor(name *inventory.Name) newTopic {
	t := newTopic{Topic: name.Text, NumPartitions: -1, ReplicationFactor: -1}
	d := name.Declaration()
	if d == nil {
		return t
	}
	if count, ok := topicconfig.ParseCount(d.Partitions.Text); ok {
		t.NumPartitions = int32(count)
	}
	if count, ok := topicconfig.ParseCount(d.Replicas.Text); ok {
		t.ReplicationFactor = int16(max(min(count, math.MaxInt16), math.MinInt16))
	}
	for _, setting := range d.Settings.Effective() {
		t.Configs = append(t.Configs, kmsg.CreateTopicsRequestTopicConfig{Name: setting.Key.Text, Value: &setting.Value.Text})
	}
	return t
}

// Len returns the number of topics.
func (d *Declared) Len() int { return len(d.topics) }

// Brokers returns a number of brokers that is enough for every topic's replicas.
func (d *Declared) Brokers() int {
	brokers := defaultBrokers
	for _, t := range d.topics {
		brokers = max(brokers, int(t.ReplicationFactor))
	}
	return min(brokers, MaxBrokers)
}

// Create creates declared topics, under the same rules as any client.
func (c *Cluster) Create(ctx context.Context, d *Declared) error {
	client, err := c.client("sandbox")
	if err != nil {
		return err
	}
	defer client.Close()
	for rest := d.topics; len(rest) > 0; {
		size, total := 1, records(&rest[0])
		for ; size < len(rest) && total+records(&rest[size]) <= topicconfig.MaxRecords; size++ {
			total += records(&rest[size])
		}
		response, err := (&kmsg.CreateTopicsRequest{Topics: rest[:size]}).RequestWith(ctx, client)
		if err != nil {
			return fmt.Errorf("cannot create the topics: %w", err)
		}
		for _, answer := range response.Topics {
			if err := c.assignLeaders(answer); err != nil {
				return fmt.Errorf("cannot create %s: %w", glyph.Quote(answer.Topic), err)
			}
		}
		rest = rest[size:]
	}
	return nil
}

// assignLeaders spreads a new topic's leaders over the brokers, so that every run looks the same.
func (c *Cluster) assignLeaders(answer kmsg.CreateTopicsResponseTopic) error {
	if err := kerr.TypedErrorForCode(answer.ErrorCode); err != nil && answer.ErrorMessage != nil {
		return fmt.Errorf("%s: %s", err.Message, *answer.ErrorMessage)
	} else if err != nil {
		return err
	}
	for partition := range answer.NumPartitions {
		if err := c.Fake.MoveTopicPartition(answer.Topic, partition, partition%int32(c.options.Brokers)); err != nil {
			return err
		}
	}
	return nil
}
