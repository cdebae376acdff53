package application

import (
	"slices"
	"sync"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
)

// output lists each name once for one place, however many keys and profiles
// lead there.
type output struct {
	*format.Input
	listed map[mention]bool
	// statesStreamsID is whether any profile of the file, or of the file that it builds on, gives Kafka Streams an id.
	statesStreamsID bool
	// production is nil until it is needed.
	production *view

	buildOnce sync.Once
	build     string
}

type mention struct {
	value inventory.Value
	what  string
}

func (o *output) isNew(value inventory.Value, what string) bool {
	if value.Text == "" || o.listed[mention{value, what}] {
		return false
	}
	o.listed[mention{value, what}] = true
	if value.File != o.File && !slices.Contains(o.Files, value.File) {
		o.Files = append(o.Files, value.File)
	}
	return true
}

func (o *output) add(name inventory.Name) {
	if name.Kind == inventory.Pattern {
		name.Access = inventory.Read // Only a consumer subscribes to a pattern.
	}
	isNew := o.isNew(name.Value, name.Kind.String())
	// One placeholder can be both read and written. Sorting the inventory merges the two mentions.
	isNewAccess := name.Access != inventory.UnknownAccess && o.isNew(name.Value, name.Access.String())
	switch {
	case !isNew && !isNewAccess:
	case isEncrypted(name.Value):
		o.Skip(name.WithText("(encrypted)"), "it is encrypted")
	default:
		o.AddWritten(name)
	}
}

func (o *output) use(kind inventory.Kind, values ...inventory.Value) {
	for _, value := range values {
		o.add(inventory.Name{Value: value, Kind: kind, Role: inventory.Used})
	}
}

func (o *output) useTopics(access inventory.Access, topics ...inventory.Value) {
	for _, value := range topics {
		o.add(inventory.Name{Value: value, Role: inventory.Used, Access: access})
	}
}

func (o *output) produce(topics ...inventory.Value) { o.useTopics(inventory.Write, topics...) }

func (o *output) useApplicationID(value inventory.Value) {
	o.add(inventory.Name{Value: value, Kind: inventory.Group, Role: inventory.Used, Flags: inventory.ApplicationID})
}

func (o *output) nameApplication(value inventory.Value) {
	if isResolved(value) && o.isNew(value, "application") {
		o.Applications = append(o.Applications, value)
	}
}

// buildFile returns the Maven or Gradle file of the module whose
// src/main/resources holds the config, or "".
func (o *output) buildFile() string {
	o.buildOnce.Do(func() {
		for _, name := range []string{"pom.xml", "build.gradle", "build.gradle.kts"} {
			if file, err := o.Beside("../../../" + name).Open(); err == nil {
				o.build = file.Text
				return
			}
		}
	})
	return o.build
}
