package connect

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/spelling"
	"github.com/topicvet/topicvet/topic"
)

// rowValue stands for the part of a name that comes from a row. It is a plain word, so that later routers treat it as one.
const rowValue = "anyrowvalue"

func isOutboxRouter(class string) bool {
	return class == debeziumTransforms+"outbox.EventRouter" || class == "io.debezium.connector.mongodb.transforms.outbox.MongoEventRouter"
}

func newOutboxRouter(name string, own inventory.Settings) router {
	replacement := cmp.Or(firstOf(own, "route.topic.replacement"), own.Get("type").WithText("outbox.event.${routedByValue}"))
	title := "the outbox router " + name
	return router{title: title, replacement: replacement, outbox: true, unknown: title + " takes the topic from each row"}
}

// withoutOutbox returns the routers that apply to a record that is not a table's row.
func (chain routers) withoutOutbox() routers {
	return slices.DeleteFunc(slices.Clone(chain), func(r router) bool { return r.outbox })
}

// outboxTopic returns the name that an outbox router writes, with rowValue for each part that the data decides.
func (chain routers) outboxTopic() (route Route, isKnown bool) {
	i := slices.IndexFunc(chain, func(r router) bool { return r.outbox })
	if i < 0 {
		return Route{}, false
	}
	r := chain[i]
	text := replacementSyntax().ReplaceAllStringFunc(r.replacement.Text, func(part string) string {
		if part[0] == '\\' {
			return part[1:]
		}
		return rowValue
	})
	route = Route{Value: r.replacement}.becomes(text, r.title, "", r.replacement, "")
	route = chain[i+1:].follow(route)
	return route, route.Unknown == "" && whyUnresolved(route.Text) == "" && !strings.Contains(route.Text, "$")
}

// addOutboxTopics adds the known topics that fit an outbox router's names. Only the rows say which
// of them it really writes, so they are likely names.
func addOutboxTopics(chain routers, known []inventory.Name, made *inventory.Inventory) {
	route, isKnown := chain.outboxTopic()
	switch {
	case !isKnown:
		return
	case !strings.Contains(route.Text, rowValue):
		made.Add(*route.Name())
		return
	case strings.Trim(strings.ReplaceAll(route.Text, rowValue, ""), "._-") == "":
		return // Every topic would fit.
	}
	fits, err := regexp.Compile("^" + strings.ReplaceAll(regexp.QuoteMeta(route.Text), rowValue, ".+") + "$")
	if err != nil {
		return // It is far too long to be a topic's name.
	}
	seen, declared := map[string]bool{}, spelling.NewTypoIndex[string]()
	for i := range known { // Declared names come first.
		n := &known[i]
		if n.Kind != inventory.Topic || n.Role == inventory.Derived || n.Access == inventory.Write ||
			seen[n.Text] || !fits.MatchString(n.Text) {
			continue
		}
		seen[n.Text] = true
		if n.Role != inventory.Used {
			declared.Add(n.Text, n.Text)
		} else if len(slices.Collect(declared.NearMissesFor(n.Text))) > 0 {
			continue // The router must not hide a typo.
		}
		if topic.Validate(n.Text) == nil {
			name := route.Name()
			name.Text = n.Text
			name.Evidence = inventory.Likely
			name.Facts.Cause = &inventory.Cause{
				From: route.WithText(strings.ReplaceAll(route.Text, rowValue, "*")), Tool: "Debezium's outbox router",
			}
			made.Add(*name)
		}
	}
}
