package connect

import (
	"errors"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/pattern"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

// Route is a name at one point on its way through a connector. It is placed on
// the text that would have to change.
type Route struct {
	inventory.Value
	// Cause is nil until something has changed the name.
	Cause *inventory.Cause
	// Unknown says why the name cannot be followed beyond Value.
	Unknown string
	// stopped is set, with Unknown, when the connector cannot start. That is an
	// error of its own, and leaves nothing to check.
	stopped bool
	// meantDots counts the dots that routers spell out.
	meantDots int
}

// Name returns the name as a derived topic.
func (r Route) Name() *inventory.Name {
	return &inventory.Name{Value: r.Value, Role: inventory.Derived, Facts: &inventory.Facts{Cause: r.Cause}}
}

// becomes takes one step. The name moves to a setting if literal, the text that
// the setting adds, is what makes it illegal.
func (r Route) becomes(text, tool, detail string, setting inventory.Value, literal string) Route {
	r.Cause = &inventory.Cause{From: r.Value, Tool: tool, Detail: detail, Earlier: r.Cause}
	r.Text = text
	if spelling.HasIllegal(text) && spelling.HasIllegal(literal) {
		r.Span = setting.Span
	}
	return r
}

// router is a transform that may change a record's topic.
type router struct {
	title              string
	regex, replacement inventory.Value
	// compiled is nil if the transform may change any name.
	compiled *pattern.Pattern
	// unknown says why the result cannot be worked out, where the router applies.
	unknown string
	// invalid marks a regex that Java refuses.
	invalid bool
	// logical marks Debezium's router, whose job is to merge tables.
	logical bool
	// outbox marks Debezium's outbox router, which takes a part of the topic from each row.
	outbox bool
}

type routers []router

const (
	kafkaTransforms    = "org.apache.kafka.connect.transforms."
	debeziumTransforms = "io.debezium.transforms."
)

// topicKeepingTransforms lists, by package, the transforms that never change the topic.
var topicKeepingTransforms = []struct{ prefix, classes string }{
	{kafkaTransforms, "Cast DropHeaders ExtractField Flatten HeaderFrom HoistField InsertField InsertHeader MaskField " +
		"ReplaceField SetSchemaMetadata TimestampConverter ValueToKey"},
	{debeziumTransforms, "ExtractNewRecordState ExtractChangedRecordState HeaderToValue TimezoneConverter partitions.PartitionRouting"},
	{"io.debezium.connector.mongodb.transforms.", "ExtractNewDocumentState"},
	{"io.confluent.connect.transforms.", "Drop TombstoneHandler"},
}

func keepsTopic(class string, own, all inventory.Settings) bool {
	class, _, _ = strings.Cut(class, "$")
	if class == kafkaTransforms+"Filter" {
		// Any other predicate may drop every record of a topic.
		return strings.HasSuffix(all.Text("predicates."+own.Text("predicate")+".type"), "RecordIsTombstone")
	}
	for _, transforms := range topicKeepingTransforms {
		if slices.Contains(strings.Fields(transforms.classes), strings.TrimPrefix(class, transforms.prefix)) {
			return own.Text("route.by.field") == ""
		}
	}
	return false
}

func readRouters(settings inventory.Settings) routers {
	var chain routers
	for _, alias := range settings.Get("transforms").Split(",") {
		own := settings.Under("transforms." + alias.Text + ".")
		name := glyph.Quote(alias.Text)
		switch class := own.Text("type"); class {
		case kafkaTransforms + "RegexRouter", "RegexRouter":
			chain = append(chain, newRouter("the RegexRouter "+name, own, ""))
		case debeziumTransforms + "ByLogicalTableRouter", debeziumTransforms + "ToLogicalTopicRouter":
			logical := newRouter("Debezium's router "+name, own, "topic.")
			logical.logical = true
			chain = append(chain, logical)
		default:
			if isOutboxRouter(class) {
				chain = append(chain, newOutboxRouter(name, own))
			} else if !keepsTopic(class, own, settings) {
				chain = append(chain, router{unknown: "the transform " + name + " may send its records to another topic"})
			}
		}
	}
	return chain
}

func newRouter(title string, own inventory.Settings, keyPrefix string) router {
	r := router{title: title, regex: own.Get(keyPrefix + "regex").Trim(), replacement: own.Get(keyPrefix + "replacement").Trim()}
	if !r.regex.IsSet() || !r.replacement.IsSet() {
		r.unknown = title + " has no regex or no replacement"
		return r
	}
	if inventory.PatternPlaceholderReason(r.regex.Text) != "" {
		r.regex = inventory.Value{}
		r.unknown = title + " has a placeholder in its regex"
		return r
	}
	compiled, err := pattern.Compile(r.regex.Text, pattern.Java)
	var invalid *pattern.SyntaxError
	switch {
	case errors.As(err, &invalid):
		r.invalid = true
		r.unknown = title + " has an invalid regex: " + invalid.Reason
	case err != nil:
		r.unknown = title + " has a regex that topicvet cannot evaluate: " + err.Error()
	case own.Text("predicate") != "":
		r.compiled = compiled
		r.unknown = title + " has a predicate, so it may or may not apply"
	case whyUnresolved(r.literal()) != "":
		r.compiled = compiled
		r.unknown = title + " has a placeholder in its replacement"
	default:
		r.compiled = compiled
	}
	return r
}

// RouterRegexes returns the regexes of a connector's routers. They are Java's,
// and are not subscriptions.
func RouterRegexes(c *inventory.Connector) []inventory.Value {
	var regexes []inventory.Value
	for _, r := range readRouters(c.Settings) {
		if r.regex.IsSet() {
			regexes = append(regexes, r.regex)
		}
	}
	return regexes
}

var replacementSyntax = lazy.Regexp(`\\(.)|\$\d|\$\{[A-Za-z][A-Za-z0-9]*\}`)

// literal returns what the replacement spells out, without its groups.
func (r router) literal() string {
	return replacementSyntax().ReplaceAllString(r.replacement.Text, "$1")
}

// maxRouted stops a chain of routers that doubles a name at each step.
const maxRouted = 1 << 14

func (chain routers) follow(name Route) Route {
	if i := slices.IndexFunc(chain, func(r router) bool { return r.invalid }); i >= 0 {
		name.stopped = true
		name.Unknown = chain[i].unknown
	}
	for _, r := range chain {
		if name.Unknown != "" {
			break
		}
		name = r.apply(name)
	}
	return name
}

func (r router) apply(name Route) Route {
	if r.compiled == nil {
		name.Unknown = r.unknown
		return name
	}
	if matches, err := r.compiled.Matches(name.Text); err == nil && !matches {
		return name
	}
	switch result, _, err := r.compiled.Replace(name.Text, r.replacement.Text); {
	case r.unknown != "":
		name.Unknown = r.unknown
	case err != nil:
		name.Unknown = r.title + " cannot be applied: " + err.Error()
	case len(result) > maxRouted:
		name.Unknown = r.title + " makes a name that is too long to check"
	case result != name.Text:
		literal := r.literal()
		name = name.becomes(result, r.title, "", r.replacement, literal)
		name.meantDots = min(name.meantDots+strings.Count(literal, "."), strings.Count(result, "."))
	}
	return name
}

// meansToMerge reports whether a router is clearly there to merge a table with others.
func (chain routers) meansToMerge(table string) bool {
	return slices.ContainsFunc(chain, func(r router) bool {
		return r.logical || strings.Contains(r.regex.Text, table) || strings.Contains(r.replacement.Text, table)
	})
}
