package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
)

// Difference is one count or setting that changes.
type Difference struct {
	// Key is a setting, topicconfig.Partitions or topicconfig.Replicas.
	Key string
	// From and To are unset where the declaration leaves the value to the broker.
	From, To inventory.Value
	// Fewer is set if a count falls.
	Fewer bool
	// Risk is that which plan would name, or nil. It takes Kafka's default for an unset value.
	Risk *topicconfig.Risk
}

// Values returns the old and the new value as people say them.
func (d Difference) Values() (from, to string) {
	say := func(value inventory.Value) string {
		switch text := inventory.Trim(value.Text); {
		case !value.IsSet():
			return "the default"
		case strings.HasSuffix(d.Key, "retention.ms"):
			return cmp.Or(topicconfig.FormatRetention(text), text)
		default:
			return text
		}
	}
	return say(d.From), say(d.To)
}

// DescribeDifferences returns text such as "partitions 12 -> 3, retention.ms 30d -> 1m".
func (c *Change) DescribeDifferences() string {
	parts := make([]string, len(c.Differences))
	for i, d := range c.Differences {
		from, to := d.Values()
		parts[i] = d.Key + " " + from + " -> " + to
	}
	return strings.Join(parts, ", ")
}

func differences(old, now *inventory.Name) (found []Difference) {
	was, is := old.Declaration(), now.Declaration()
	if was == nil || is == nil {
		return nil
	}
	for _, d := range []Difference{
		{Key: topicconfig.Partitions, From: was.Partitions, To: is.Partitions},
		{Key: topicconfig.Replicas, From: was.Replicas, To: is.Replicas},
	} {
		// A count that is not stated leaves an existing topic alone.
		from, _ := topicconfig.ParseCount(d.From.Text)
		to, _ := topicconfig.ParseCount(d.To.Text)
		if from < 1 || to < 1 || from == to {
			continue
		}
		d.Fewer = to < from
		if d.Key == topicconfig.Partitions {
			d.Risk = topicconfig.PartitionRisk(from, to)
		}
		found = append(found, d)
	}
	return append(found, settingDifferences(was, is)...)
}

func settingDifferences(was, is *inventory.Declaration) (found []Difference) {
	values := map[string][2]inventory.Value{}
	var keys []string
	for side, settings := range []inventory.Settings{was.Settings, is.Settings} {
		for _, setting := range settings {
			pair := values[setting.Key.Text]
			pair[side] = setting.Value
			values[setting.Key.Text] = pair
			keys = append(keys, setting.Key.Text)
		}
	}
	slices.Sort(keys)
	// If the unknown parts differ, a missing setting may be among them.
	missingMeansDefault := slices.EqualFunc(was.Unresolved, is.Unresolved, func(a, b inventory.Value) bool { return a.Text == b.Text })
	mayBeCompacted := strings.Contains(was.Settings.Text(topicconfig.CleanupPolicy), "compact")
	for _, key := range slices.Compact(keys) {
		d := Difference{Key: key, From: values[key][0], To: values[key][1]}
		isStated := d.From.IsSet() && d.To.IsSet()
		if isStated && topicconfig.Equal(key, d.From.Text, d.To.Text) || !isStated && !missingMeansDefault {
			continue
		}
		d.Risk = topicconfig.SettingRisk(key, orDefault(key, d.From), orDefault(key, d.To), mayBeCompacted)
		found = append(found, d)
	}
	return found
}

func orDefault(key string, value inventory.Value) *string {
	if value.IsSet() {
		return &value.Text
	}
	if text, known := topicconfig.RiskDefaults[key]; known {
		return &text
	}
	return nil
}

func settingsOf(n *inventory.Name) string {
	d := declarationOf(n)
	return d.Partitions.Text + "\x00" + d.Replicas.Text + "\x00" + d.Settings.Fingerprint()
}
