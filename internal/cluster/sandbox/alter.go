package sandbox

import (
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

type change = kmsg.IncrementalAlterConfigsRequestResourceConfig

// judgeSettings refuses what every known version of Kafka does, as check does.
func judgeSettings(settings map[string]string) *refusal {
	for _, problem := range topicconfig.Check(settings, release.Version{}) {
		if problem.Versions == nil {
			return refuse(kerr.InvalidConfig, "%s.", problem.Reason)
		}
	}
	return nil
}

// tidy trims a value as Kafka does. kfake would read " 1000" as 0.
func tidy(value string) *string {
	return new(inventory.Trim(value))
}

func (c *Cluster) alterSettings(request *kmsg.IncrementalAlterConfigsRequest) amendment {
	type resource = kmsg.IncrementalAlterConfigsRequestResource
	name := func(r *resource) string { return r.ResourceType.String() + ":" + r.ResourceName }
	refusals := removeRefused(&request.Resources, name, func(r *resource) (int, *refusal) {
		if r.ResourceType != kmsg.ConfigResourceTypeTopic {
			return 0, nil
		}
		settings := map[string]string{}
		if info := c.Fake.TopicInfo(r.ResourceName); info != nil {
			for key, value := range info.Configs {
				if value != nil && key != internalMark {
					settings[key] = *value
				}
			}
		}
		return len(r.Configs), judgeChanges(settings, r.Configs)
	})
	return func(answer kmsg.Response) {
		response := answer.(*kmsg.IncrementalAlterConfigsResponse)
		for _, r := range refusals {
			response.Resources = append(response.Resources, kmsg.IncrementalAlterConfigsResponseResource{
				ResourceType: r.entry.ResourceType, ResourceName: r.entry.ResourceName, ErrorCode: r.code, ErrorMessage: r.reason,
			})
		}
	}
}

func (c *Cluster) replaceSettings(request *kmsg.AlterConfigsRequest) amendment {
	type resource = kmsg.AlterConfigsRequestResource
	name := func(r *resource) string { return r.ResourceType.String() + ":" + r.ResourceName }
	refusals := removeRefused(&request.Resources, name, func(r *resource) (int, *refusal) {
		if r.ResourceType != kmsg.ConfigResourceTypeTopic {
			return 0, nil
		}
		changes := make([]change, len(r.Configs))
		for i, setting := range r.Configs {
			changes[i] = change{Name: setting.Name, Op: kmsg.IncrementalAlterConfigOpSet, Value: setting.Value}
		}
		why := judgeChanges(map[string]string{}, changes)
		for i := range changes {
			r.Configs[i].Value = changes[i].Value
		}
		return len(changes), why
	})
	return func(answer kmsg.Response) {
		response := answer.(*kmsg.AlterConfigsResponse)
		for _, r := range refusals {
			response.Resources = append(response.Resources, kmsg.AlterConfigsResponseResource{
				ResourceType: r.entry.ResourceType, ResourceName: r.entry.ResourceName, ErrorCode: r.code, ErrorMessage: r.reason,
			})
		}
	}
}

// judgeChanges judges the settings that changes would leave, and rewrites each
// change to a list as the whole new list.
func judgeChanges(settings map[string]string, changes []change) *refusal {
	seen := map[string]bool{}
	for i, c := range changes {
		key := glyph.Quote(c.Name)
		if seen[c.Name] {
			return refuse(kerr.InvalidRequest, "%s is changed twice.", key)
		}
		seen[c.Name] = true
		switch {
		case c.Op == kmsg.IncrementalAlterConfigOpDelete:
			delete(settings, c.Name)
			continue
		case c.Value == nil:
			return refuse(kerr.InvalidRequest, "%s has a null value.", key)
		case c.Op == kmsg.IncrementalAlterConfigOpSet:
			settings[c.Name] = *tidy(*c.Value)
		case defaults()[c.Name].kind != kmsg.ConfigTypeList:
			return refuse(kerr.InvalidConfig, "%s is not a list.", key)
		default:
			settings[c.Name] = changedList(settings, c)
		}
		changes[i].Op, changes[i].Value = kmsg.IncrementalAlterConfigOpSet, new(settings[c.Name])
	}
	return judgeSettings(settings)
}

func changedList(settings map[string]string, c change) string {
	current, overridden := settings[c.Name]
	if !overridden {
		current = defaults()[c.Name].value
	}
	split := func(list string) []string {
		return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r <= ' ' })
	}
	list := split(current)
	for _, entry := range split(*c.Value) {
		if at := slices.Index(list, entry); at >= 0 && c.Op == kmsg.IncrementalAlterConfigOpSubtract {
			list = slices.Delete(list, at, at+1)
		} else if at < 0 && c.Op == kmsg.IncrementalAlterConfigOpAppend {
			list = append(list, entry)
		}
	}
	return strings.Join(list, ",")
}
