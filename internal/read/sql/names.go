package sql

import (
	"encoding/json"
	"slices"
	"sort"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

func (r *reader) record(t *table) {
	connector := t.options.Text("connector") + t.options.Text("connector.type")
	switch {
	case connector == "kafka" || connector == "upsert-kafka" || strings.HasPrefix(connector, "kafka-"):
		r.recordFlink(t)
	case connector == "" && r.isKSQL:
		r.recordKSQL(t)
	}
}

// bareVariable is in text that envsubst or a template fills in.
var bareVariable = lazy.Regexp(`\$[A-Za-z_]`)

func (r *reader) use(kind inventory.Kind, access inventory.Access, value inventory.Value) {
	r.found = r.found || value.IsSet()
	if bareVariable().MatchString(value.Text) {
		r.Skip(value, "it contains a placeholder with no known value")
	} else if value.IsSet() {
		r.AddWritten(inventory.Name{Value: value, Kind: kind, Role: inventory.Used, Access: access})
	}
}

func (r *reader) recordFlink(t *table) {
	// Tables from before Flink 1.11 have "connector." before each key.
	options := slices.Concat(t.options.Under("connector."), t.options)
	for _, name := range options.Get("topic").Split(";") {
		r.use(inventory.Topic, t.access|t.ownAccess(), name)
	}
	r.use(inventory.Pattern, t.access|t.ownAccess(), options.Get("topic-pattern"))
	r.use(inventory.Group, inventory.Read, options.Get("properties.group.id"))
}

// ownAccess is what the statement that creates the table does with its topic.
func (t *table) ownAccess() inventory.Access {
	if t.isQuery {
		return inventory.Write
	}
	return inventory.UnknownAccess
}

// recordKSQL takes a statement to create its topic if it is a query, or gives the partitions.
// Any other statement needs the topic to exist.
func (r *reader) recordKSQL(t *table) {
	name := t.options.Get("KAFKA_TOPIC")
	partitions := t.options.Get("PARTITIONS")
	if !name.IsSet() && t.isQuery {
		name = t.name
	}
	if !name.IsSet() {
		return
	}
	access := t.access | t.ownAccess()
	creates := t.isQuery || partitions.IsSet()
	if !creates || bareVariable().MatchString(name.Text) {
		if access == inventory.UnknownAccess {
			access = inventory.Read
		}
		r.use(inventory.Topic, access, name)
		return
	}
	r.found = true
	d := &inventory.Declaration{Format: "ksqlDB", IfAbsent: true, Partitions: partitions, Replicas: t.options.Get("REPLICAS")}
	if retention, isSet := t.options.Find("RETENTION_MS"); isSet {
		d.Settings = inventory.Settings{{Key: retention.Key.WithText("retention.ms"), Value: retention.Value}}
	}
	r.Declare(name, inventory.Cluster{}, d)
	if access != inventory.UnknownAccess && inventory.PlaceholderReason(name.Text) == "" {
		r.use(inventory.Topic, access, name)
	}
}

// connector gives the settings of CREATE CONNECTOR to the readers of connectors, as JSON.
func (r *reader) connector(name inventory.Value, options inventory.Settings) {
	var text []byte
	// Each value is written from the offset that is at its index in starts.
	var values []inventory.Value
	var starts []int
	write := func(before string, value inventory.Value) {
		quoted, _ := json.Marshal(value.Text) // A string always has a JSON form.
		text = append(text, before...)
		values = append(values, value)
		starts = append(starts, len(text))
		text = append(text, quoted...)
	}
	write(`{"name":`, name)
	for _, option := range options {
		if option.Key.Raw() != option.Key.Text || option.Key.Text == strings.ToUpper(option.Key.Text) {
			option.Key.Text = strings.ToLower(option.Key.Text)
		}
		write(",", option.Key)
		write(":", option.Value)
	}
	// The text is valid JSON, so there is no error.
	found, _ := r.ReadEmbedded(format.Embedded{
		Name: "connector.json", Text: string(text) + "}", Host: format.Place{Path: r.File.Path},
		Locate: func(at inventory.Range) inventory.Span {
			i := max(sort.SearchInts(starts, at.Start+1)-1, 0)
			value, start, end := values[i], at.Start-starts[i]-1, at.End-starts[i]-1
			if start < 0 || end > len(value.Text) || value.Raw() != value.Text {
				return value.Span
			}
			return value.Slice(start, end).Span
		},
	})
	if found != nil {
		r.Merge(found)
		r.found = true
	}
}
