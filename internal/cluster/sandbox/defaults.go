package sandbox

import (
	"slices"
	"strings"
	"sync"

	"github.com/twmb/franz-go/pkg/kmsg"
)

type fallback struct {
	kind  kmsg.ConfigType
	value string
}

// defaults are Kafka 4's for a topic. kfake has only ten of them.
var defaults = sync.OnceValue(func() map[string]fallback {
	const (
		flag, text, list   = kmsg.ConfigTypeBoolean, kmsg.ConfigTypeString, kmsg.ConfigTypeList
		small, long, ratio = kmsg.ConfigTypeInt, kmsg.ConfigTypeLong, kmsg.ConfigTypeDouble
		never, week        = "9223372036854775807", "604800000"
	)
	return map[string]fallback{
		"cleanup.policy":                          {list, "delete"},
		"compression.gzip.level":                  {small, "-1"},
		"compression.lz4.level":                   {small, "9"},
		"compression.type":                        {text, "producer"},
		"compression.zstd.level":                  {small, "3"},
		"delete.retention.ms":                     {long, "86400000"},
		"file.delete.delay.ms":                    {long, "60000"},
		"flush.messages":                          {long, never},
		"flush.ms":                                {long, never},
		"follower.replication.throttled.replicas": {list, ""},
		"index.interval.bytes":                    {small, "4096"},
		"leader.replication.throttled.replicas":   {list, ""},
		"local.retention.bytes":                   {long, "-2"},
		"local.retention.ms":                      {long, "-2"},
		"max.compaction.lag.ms":                   {long, never},
		"max.message.bytes":                       {small, "1048588"},
		"message.timestamp.after.max.ms":          {long, "3600000"},
		"message.timestamp.before.max.ms":         {long, never},
		"message.timestamp.type":                  {text, "CreateTime"},
		"min.cleanable.dirty.ratio":               {ratio, "0.5"},
		"min.compaction.lag.ms":                   {long, "0"},
		"min.insync.replicas":                     {small, "1"},
		"preallocate":                             {flag, "false"},
		"remote.log.copy.disable":                 {flag, "false"},
		"remote.log.delete.on.disable":            {flag, "false"},
		"remote.storage.enable":                   {flag, "false"},
		"retention.bytes":                         {long, "-1"},
		"retention.ms":                            {long, week},
		"segment.bytes":                           {small, "1073741824"},
		"segment.index.bytes":                     {small, "10485760"},
		"segment.jitter.ms":                       {long, "0"},
		"segment.ms":                              {long, week},
		"unclean.leader.election.enable":          {flag, "false"},
	}
})

type describedSetting = kmsg.DescribeConfigsResponseResourceConfig

func describeSettings(request *kmsg.DescribeConfigsRequest) amendment {
	asked := map[string][]string{}
	for _, resource := range request.Resources {
		if resource.ResourceType == kmsg.ConfigResourceTypeTopic {
			asked[resource.ResourceName] = resource.ConfigNames
		}
	}
	return func(answer kmsg.Response) {
		resources := answer.(*kmsg.DescribeConfigsResponse).Resources
		for i, resource := range resources {
			if resource.ResourceType == kmsg.ConfigResourceTypeTopic && resource.ErrorCode == 0 {
				resources[i].Configs = withDefaults(resource.Configs, asked[resource.ResourceName])
			}
		}
	}
}

// withDefaults puts Kafka's defaults in the place of kfake's, for the keys asked for or else for all.
func withDefaults(described []describedSetting, asked []string) []describedSetting {
	described = slices.DeleteFunc(described, func(s describedSetting) bool {
		_, known := defaults()[s.Name]
		return s.Name == internalMark || s.Source == kmsg.ConfigSourceDefaultConfig ||
			!known && s.Source != kmsg.ConfigSourceDynamicTopicConfig
	})
	stated := len(described)
	for key, d := range defaults() {
		if at := slices.IndexFunc(described[:stated], func(s describedSetting) bool { return s.Name == key }); at >= 0 {
			described[at].ConfigType = d.kind
		} else if len(asked) == 0 || slices.Contains(asked, key) {
			described = append(described, describedSetting{
				Name: key, Value: &d.value, ConfigType: d.kind, Source: kmsg.ConfigSourceDefaultConfig, IsDefault: true,
			})
		}
	}
	slices.SortFunc(described, func(a, b describedSetting) int { return strings.Compare(a.Name, b.Name) })
	return described
}
