package application

import (
	"cmp"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

const (
	stream        = "spring.cloud.stream."
	streamsBinder = stream + "kafka.streams.binder."
)

// otherBinders are named as they are in keys and in dependencies.
var otherBinders = []string{
	"rabbit", "rocketmq", "pulsar", "gcp", "pubsub", "kinesis", "sqs", "solace", "servicebus", "eventhub", "nats", "jms",
}

// readBindings reads Spring Cloud Stream, and reports whether a binding is Kafka's.
// A binding's own binder or the default binder decides that. After those come the configured binders, the build file and
// the configured brokers. With no sign of any, Kafka is assumed.
func readBindings(v *view) bool {
	if !v.has(stream + "bindings.") {
		return false
	}
	hints, assumed := binderHints(v), assumesKafka(v)
	sections := bindingSections(v)
	renamed := renamedBindings(v)
	found, seen := false, map[string]bool{}
	for _, e := range v.entries {
		name, ok := segmentAfter(e.id, stream+"bindings.")
		if !ok || seen[name] {
			continue
		}
		seen[name] = true
		isKafka, hinted := hints[name]
		if binder := v.get(stream+"bindings."+name+".binder", stream+"default.binder", stream+"defaultbinder"); isResolved(binder) {
			isKafka = isKafkaBinder(cmp.Or(v.get(stream+"binders."+relaxed(binder.Text)+".type").Text, binder.Text))
		} else if !hinted {
			isKafka = assumed
		}
		if isKafka {
			found = true
			b := binding{v, name, sections}
			b.read(cmp.Or(renamed[name], directionOf(e.key), b.access()))
		}
	}
	return found
}

// functionBinding matches the name that Cloud Stream gives to a function's input or output.
var functionBinding = lazy.Regexp(`(?i)-(in|out)-\d+(?:$|[.\]])`)

// directionOf returns the access that the binding's name in a key shows, if any.
func directionOf(key string) inventory.Access {
	found := functionBinding().FindStringSubmatch(key)
	switch {
	case found != nil && strings.EqualFold(found[1], "in"):
		return inventory.Read
	case few.ContainsAny(strings.ToLower(key), "-out-", ".output."):
		return inventory.Write
	}
	return inventory.UnknownAccess
}

// renamedBindings returns the direction of each binding that function.bindings gives another name.
func renamedBindings(v *view) map[string]inventory.Access {
	renamed := map[string]inventory.Access{}
	for _, e := range v.entries {
		if strings.HasPrefix(e.id, stream+"function.bindings.") {
			renamed[relaxed(v.resolve(e.value).Text)] = directionOf(e.key)
		}
	}
	return renamed
}

func bindingSections(v *view) map[string]bool {
	sections := map[string]bool{}
	for _, e := range v.entries {
		_, rest, _ := strings.Cut(e.id, ".bindings.")
		if parts := strings.SplitN(rest, ".", 3); len(parts) > 1 {
			sections[parts[0]+"."+parts[1]] = true
		}
	}
	return sections
}

func segmentAfter(id, prefix string) (string, bool) {
	rest, ok := strings.CutPrefix(id, prefix)
	segment, _, _ := strings.Cut(rest, ".")
	return segment, ok
}

func isKafkaBinder(kind string) bool {
	return few.ContainsAny(strings.ToLower(kind), "kafka", "kstream", "ktable")
}

// binderHints says, of each binding with one binder's own settings, whether that is Kafka.
func binderHints(v *view) map[string]bool {
	hints := map[string]bool{}
	for _, e := range v.entries {
		binder, ok := segmentAfter(e.id, stream)
		_, rest, bound := strings.Cut(e.id, ".bindings.")
		if ok && bound && (isKafkaBinder(binder) || few.ContainsAny(binder, otherBinders...)) {
			name, _ := segmentAfter(rest, "")
			hints[name] = isKafkaBinder(binder)
		}
	}
	return hints
}

// assumesKafka judges bindings that name no binder. The class path decides
// those, so the strongest sign of what is on it wins.
func assumesKafka(v *view) bool {
	var kafka, other bool
	for _, e := range v.entries {
		kind, ok := segmentAfter(e.id, stream)
		if ok && kind == "binders" && strings.Count(e.id, ".") == 5 && strings.HasSuffix(e.id, ".type") {
			kind = relaxed(v.resolve(e.value).Text)
		}
		kafka = kafka || ok && isKafkaBinder(kind)
		other = other || ok && few.ContainsAny(kind, otherBinders...)
	}
	if kafka || other {
		return !other
	}
	for line := range strings.Lines(v.buildFile()) {
		if strings.Contains(line, "spring-cloud-") && few.ContainsAny(line, "stream-", "-stream") {
			kafka, other = kafka || isKafkaBinder(line), other || few.ContainsAny(line, otherBinders...)
		}
	}
	if kafka || other {
		return !other
	}
	return v.has("spring.kafka.") ||
		!v.has("spring.rabbitmq.", "spring.pulsar.", "rocketmq.", "solace.", "nats.", "spring.cloud.gcp.",
			"spring.cloud.azure.", "spring.cloud.aws.", "cloud.aws.")
}

type binding struct {
	*view
	name string
	// sections has the start of every binding's keys, as in "orders.consumer".
	sections map[string]bool
}

// consumer returns one of the Kafka binder's settings for a consumer.
func (b binding) consumer(setting string) inventory.Value {
	own, shared := "bindings."+b.name+".consumer."+setting, "default.consumer."+setting
	return b.get(stream+"kafka."+own, stream+"kafka.streams."+own, stream+"kafka."+shared, stream+"kafka.streams."+shared)
}

// access is for a binding that is not named as a function's. Its name or its settings may tell.
func (b binding) access() inventory.Access {
	name := strings.TrimRight(b.name, "0123456789")
	switch {
	case name != b.name && strings.HasSuffix(name, "in"), b.name == "input":
		return inventory.Read
	case b.sections[b.name+".producer"] && b.sections[b.name+".consumer"]:
	case b.sections[b.name+".producer"]:
		return inventory.Write
	case b.sections[b.name+".consumer"], b.sections[b.name+".group"]:
		return inventory.Read
	}
	return inventory.UnknownAccess
}

func (b binding) read(access inventory.Access) {
	destination := stream + "bindings." + b.name + ".destination"
	if access == inventory.Write {
		b.produce(b.getUntrimmed(destination)) // Only a consumer's destination is a list.
		return
	}
	group := b.get(stream+"bindings."+b.name+".group", stream+"default.group")
	b.use(inventory.Group, group)
	if b.consumer("destinationispattern").IsTrue() {
		b.use(inventory.Pattern, b.get(destination))
		return
	}
	if group.Text == "" {
		group = b.streamsID()
	}
	deadLetters := b.sendsDeadLetters() && b.consumer("dlqname").Text == "" && isResolved(group)
	for _, name := range b.list(destination) {
		b.useTopics(access, name)
		if deadLetters && isResolved(name) {
			b.add(deadLetterTopic(name, group))
		}
	}
}

// sendsDeadLetters also knows the Streams binder's handler, which either the binder or the binding can turn on.
func (b binding) sendsDeadLetters() bool {
	const handler = "deserializationexceptionhandler"
	ofBinder := b.get(streamsBinder+handler, streamsBinder+"serdeerror")
	return b.consumer("enabledlq").IsTrue() || relaxed(b.consumer(handler).Text) == "sendtodlq" || relaxed(ofBinder.Text) == "sendtodlq"
}

// streamsID returns the application id that the Streams binder takes for a binding without a group.
func (b binding) streamsID() inventory.Value {
	function := strings.TrimSuffix(strings.TrimRight(b.name, "0123456789"), "in")
	id := cmp.Or(b.consumer("applicationid"), b.get(streamsBinder+"functions."+function+".applicationid", streamsBinder+"applicationid",
		"spring.kafka.streams.applicationid"))
	if !b.has(stream + "kafka.streams.") {
		return inventory.Value{}
	}
	if !id.IsSet() && streamsUsesApplicationName(b.view) {
		return b.get("spring.application.name")
	}
	return id
}

// deadLetterTopic is placed on the part that would have to change.
func deadLetterTopic(destination, group inventory.Value) inventory.Name {
	from := destination
	if spelling.HasIllegal(group.Text) {
		from = group
	}
	return inventory.Name{
		Value:  from.WithText("error." + destination.Text + "." + group.Text),
		Role:   inventory.Derived,
		Access: inventory.Write,
		Facts:  &inventory.Facts{Cause: &inventory.Cause{From: from, Tool: "Spring Cloud Stream", Detail: "as a dead-letter topic"}},
	}
}
