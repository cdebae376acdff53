// Package appsettings reads the settings that an application defines for itself, in
// any common syntax, and judges which of them name Kafka topics and groups.
package appsettings

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// maxKeyBytes keeps flattening linear, as each key repeats the keys above it. A longer key is passed over.
const maxKeyBytes = 512

// Config is settings as flat keys, such as "kafka.topics[0].name". A nil Config is empty.
type Config struct {
	// Settings are in the order written, and include those that a later one overrides.
	// A key is placed at its last part.
	Settings inventory.Settings
	// byID lists the positions in Settings of each key, or of the items of each list.
	// It is made at the first look-up, as most files have none.
	byID func() map[string][]int
	// stronger, if set, is asked first.
	stronger *Config
}

// New takes settings that are already flat, and must not change later. Of repeated keys the last wins.
func New(settings inventory.Settings) *Config {
	return &Config{Settings: settings, byID: sync.OnceValue(func() map[string][]int { return positionsByID(settings) })}
}

func positionsByID(settings inventory.Settings) map[string][]int {
	byID := make(map[string][]int, len(settings))
	for i, setting := range settings {
		key := setting.Key.Text
		byID[ID(key)] = []int{i}
		if list := withoutIndex(key); list != key {
			id := ID(list)
			if strings.HasSuffix(key, "[0]") {
				byID[id] = nil // A list replaces an earlier one.
			}
			byID[id] = append(byID[id], i)
		}
	}
	return byID
}

// Flatten returns the scalars of some documents under flat keys.
func Flatten(roots ...*tree.Node) inventory.Settings {
	var settings inventory.Settings
	for _, root := range roots {
		if root.Is(tree.Map) {
			flatten(root, inventory.Value{}, &settings)
		}
	}
	return settings
}

func flatten(node *tree.Node, key inventory.Value, into *inventory.Settings) {
	if len(key.Text) > maxKeyBytes {
		return
	}
	if node.Is(tree.Scalar) {
		*into = append(*into, inventory.Setting{Key: key, Value: node.Value})
	}
	for _, pair := range node.Entries() {
		flatten(pair.Value, pair.Key.WithText(joinKey(key.Text, pair.Key.Text)), into)
	}
	for i, item := range node.Items() {
		flatten(item, key.WithText(itemKey(key.Text, i)), into)
	}
}

func joinKey(parent, key string) string {
	if parent == "" {
		return key
	}
	return parent + "." + key
}

func itemKey(list string, index int) string { return list + "[" + strconv.Itoa(index) + "]" }

func withoutIndex(key string) string {
	rest, closed := strings.CutSuffix(key, "]")
	rest, opened := strings.CutSuffix(strings.TrimRight(rest, "0123456789"), "[")
	if closed && opened {
		return rest
	}
	return key
}

// ID is equal for all spellings of a key: kafka.scan-topic, Kafka:ScanTopic and KAFKA__SCAN_TOPIC.
func ID(key string) string {
	var buffer [128]byte
	id := buffer[:0]
	for i := range len(key) {
		switch c := key[i]; c {
		case '.', ':', '-', '_', '[', ']', '/':
		default:
			if c >= 'A' && c <= 'Z' {
				c += 'a' - 'A'
			}
			id = append(id, c)
		}
	}
	return strings.ToLower(string(id)) // For the letters outside ASCII.
}

// Get returns the value of a key in any spelling, or the items of its list, with
// placeholders filled in. It does not split a value at commas; Items does.
func (c *Config) Get(key string) []inventory.Value {
	var values []inventory.Value
	settings, positions := c.find(ID(key))
	for _, i := range positions {
		values = append(values, c.Resolve(settings[i].Value))
	}
	return values
}

// find returns the positions of a key, and the settings that they are in.
func (c *Config) find(id string) (inventory.Settings, []int) {
	if c == nil {
		return nil, nil
	}
	if settings, positions := c.stronger.find(id); positions != nil {
		return settings, positions
	}
	return c.Settings, c.byID()[id]
}

func (c *Config) has(key string) bool {
	_, positions := c.find(ID(key))
	return positions != nil
}

// Items resolves a list that is written with commas. Each item keeps its own place.
func (c *Config) Items(list inventory.Value) []inventory.Value { return c.items(list, &Budget{}) }

func (c *Config) items(list inventory.Value, budget *Budget) []inventory.Value {
	budget.spent += len(list.Text)
	var items []inventory.Value
	for _, written := range splitList(list) {
		items = append(items, splitList(c.resolve(written, budget))...)
	}
	return items
}

// Under returns these settings for look-ups that ask stronger ones first. Nothing is copied, so many can share those.
func (c *Config) Under(stronger *Config) *Config {
	return &Config{Settings: c.Settings, byID: c.byID, stronger: stronger}
}

// Over returns these settings on top of weaker ones.
func (c *Config) Over(weaker *Config) *Config {
	if weaker == nil {
		return c
	}
	return New(slices.Concat(weaker.Settings, c.Settings))
}
