package sandbox

import (
	"fmt"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/topicconfig"
)

// Create creates the topics that an inventory declares, and returns their number.
func (c *Cluster) Create(inv *inventory.Inventory) (int, error) {
	created := 0
	for i := range inv.Names {
		name := &inv.Names[i]
		if name.Kind != inventory.Topic || name.Role != inventory.Declared || c.Fake.TopicInfo(name.Text) != nil {
			continue
		}
		partitions, settings := 1, map[string]string{}
		if d := name.Declaration(); d != nil {
			if count, ok := topicconfig.ParseCount(d.Partitions.Text); ok {
				partitions = count
			}
			for _, setting := range d.Settings {
				settings[setting.Key.Text] = setting.Value.Text
			}
		}
		if err := c.Fake.CreateTopic(name.Text, int32(partitions), settings); err != nil {
			return created, fmt.Errorf("cannot create %s: %w", name.Text, err)
		}
		created++
	}
	return created, nil
}
