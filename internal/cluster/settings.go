package cluster

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/internal/text/glyph"
)

// settingsBatch keeps one answer to a few megabytes.
const settingsBatch = 2000

// WithSettings fills the Overrides and Effective settings of each topic.
func (c *Client) WithSettings(ctx context.Context, topics []Topic) error {
	for batch := range slices.Chunk(topics, settingsBatch) {
		names := make([]string, len(batch))
		for i, topic := range batch {
			names[i] = topic.Name
		}
		err := c.Call(ctx, "read the topics' settings", func(ctx context.Context) error {
			settings, err := c.describeSettings(ctx, kmsg.ConfigResourceTypeTopic, "topic", names)
			for i := range batch {
				batch[i].Overrides, batch[i].Effective = settings[names[i]].overrides, settings[names[i]].effective
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Brokers returns how many brokers are up, and the settings of one of them.
// The count is good even when the settings cannot be read.
func (c *Client) Brokers(ctx context.Context) (count int, settings map[string]string, err error) {
	err = c.Call(ctx, "read the broker's settings", func(ctx context.Context) error {
		metadata, err := c.metadata(ctx, noTopics())
		if err != nil {
			return err
		}
		count = len(metadata.Brokers)
		if count == 0 {
			return errNoBrokers
		}
		first := slices.MinFunc(metadata.Brokers, func(a, b kmsg.MetadataResponseBroker) int { return int(a.NodeID - b.NodeID) })
		name := strconv.Itoa(int(first.NodeID))
		described, err := c.describeSettings(ctx, kmsg.ConfigResourceTypeBroker, "broker", []string{name})
		settings = described[name].effective
		return err
	})
	return count, settings, err
}

type resourceSettings struct{ overrides, effective map[string]string }

// describeSettings leaves out the synonyms that kadm asks for, which double the
// answer. It returns the settings of every name or of none.
func (c *Client) describeSettings(ctx context.Context, kind kmsg.ConfigResourceType, noun string, names []string) (map[string]resourceSettings, error) {
	if !c.describesSettings {
		return nil, fmt.Errorf("it does not support the request DescribeConfigs: %w", kerr.UnsupportedVersion)
	}
	request := kmsg.NewPtrDescribeConfigsRequest()
	for _, name := range names {
		request.Resources = append(request.Resources, kmsg.DescribeConfigsRequestResource{ResourceType: kind, ResourceName: name})
	}
	response, err := request.RequestWith(ctx, c.Kafka)
	if err != nil {
		return nil, err
	}
	described := make(map[string]resourceSettings, len(names))
	for _, resource := range response.Resources {
		if err := kerr.ErrorForCode(resource.ErrorCode); err != nil {
			return nil, fmt.Errorf("%s %s: %w", noun, glyph.Quote(resource.ResourceName), err)
		}
		settings := resourceSettings{map[string]string{}, make(map[string]string, len(resource.Configs))}
		for _, setting := range resource.Configs {
			if setting.Value == nil {
				continue
			}
			settings.effective[setting.Name] = *setting.Value
			if setting.Source == kmsg.ConfigSourceDynamicTopicConfig {
				settings.overrides[setting.Name] = *setting.Value
			}
		}
		described[resource.ResourceName] = settings
	}
	for _, name := range names {
		if _, ok := described[name]; !ok {
			return nil, fmt.Errorf("the answer does not include %s %s", noun, glyph.Quote(name))
		}
	}
	return described, nil
}
