package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/derive/connect"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

const jdbcSinkClass = "io.confluent.connect.jdbc.JdbcSinkConnector"

var sinkName = Rule{
	ID:            "sink-name",
	Severity:      Error,
	ComparesFiles: true,
	Summary:       "A sink turns a topic name into the wrong table or index name.",
	What: "Works out the table or index for each topic, after routers and the sink's name format. It is an error if the " +
		"write fails or two topics get the same destination. It is a warning if the records only arrive under another " +
		"name.",
	Why: "A JDBC sink reads dots as schema separators. PostgreSQL cuts a name at 63 bytes. The Elasticsearch and " +
		"OpenSearch sinks change the name to lower case.",
	Fix: "Rename the topic for the sink with a RegexRouter, or set the sink's name format. Confluent's Elasticsearch sink " +
		"fails on a renamed topic unless flush.synchronously is true.",
	Bad:  connectorFile(jdbcSinkClass, "topics=retail.order.placed.v1"),
	Want: `error at connector.properties:2:8 on "retail.order.placed.v1"`,
	Good: connectorFile(jdbcSinkClass, "topics=retail.order.placed.v1", "table.name.format=orders_placed"),
	CheckAll: func(r *Reporter) {
		for _, sink := range connect.Sinks(r.Inventory) {
			r.checkSink(sink)
		}
	},
}

// delivery is one topic on its way through a sink.
type delivery struct {
	connect.Destination
	topic *inventory.Name
}

func (r *Reporter) checkSink(sink *connect.Sink) {
	first := map[string]*delivery{}
	inputs := sink.Inputs(r.Inventory)
	// The setting is one fault, however many topics are routed.
	reportedRouter := false
	for _, input := range inputs {
		d := &delivery{sink.Follow(input), input}
		throws := !reportedRouter && d.RefusesRouters && d.IsRenamed && !d.staysWithin(inputs)
		reportedRouter = reportedRouter || throws
		if d.Routed.Unknown != "" && !throws {
			continue
		}
		// Topics that a router gives one name are meant to share a destination.
		rival := first[d.Name]
		if rival == nil {
			first[d.Name] = d
		} else if rival.Routed.Text == d.Routed.Text {
			rival = nil
		}
		if !throws && rival == nil && d.Fault == connect.Sound {
			continue
		}
		finding, related := Finding{Subject: input.Subject(), Detail: sink.Name.Text}, []inventory.Subject(nil)
		if !slices.Contains(sink.Listed, input) {
			related = inventory.Subjects(sink.Regex)
			if input.Role == inventory.Existing || input.Role == inventory.Used {
				// The name is not this user's to change, and the sink is.
				finding.Subject, related = inventory.TextSubject(sink.Regex.WithText(input.Text)), inventory.Subjects(input)
			}
		}
		if !throws && rival == nil && (d.Fault == connect.Qualified || d.Fault == connect.Cut || d.Fault == connect.Respelled) {
			finding.Severity = Warning
		}
		finding.Describe = func() Description {
			described := d.describe()
			if throws {
				described = d.describeRefusedRouter()
			} else if rival != nil {
				described = d.describeSharing(rival)
			}
			described.Related = append(described.Related, related...)
			return described
		}
		r.Add(finding)
	}
}

// staysWithin reports whether the topic is routed to another one that the sink reads.
func (d *delivery) staysWithin(inputs []*inventory.Name) bool {
	return d.Routed.Unknown == "" && slices.ContainsFunc(inputs, func(input *inventory.Name) bool { return input.Text == d.Routed.Text })
}

// subject names the topic, and what the routers make of it.
func (d *delivery) subject() string {
	if d.Routed.Text == d.topic.Text || d.Routed.Unknown != "" {
		return glyph.Quote(d.topic.Text)
	}
	return fmt.Sprintf("%s (routed to %s)", glyph.Quote(d.topic.Text), glyph.Quote(d.Routed.Text))
}

// routerAdvice ends a sentence that advises a rename.
func (d *delivery) routerAdvice() string {
	if d.RefusesRouters {
		return "for the sink with a RegexRouter, and set flush.synchronously=true."
	}
	return "for the sink with a RegexRouter."
}

func (d *delivery) describeRefusedRouter() Description {
	return Description{
		Message: fmt.Sprintf("the Elasticsearch sink fails on %s: it is renamed, and flush.synchronously is not true", d.subject()),
		Help:    "By default, the task stops at the first record whose topic a transform has changed. Set flush.synchronously=true.",
	}
}

func (d *delivery) describe() Description {
	place := d.Noun + " " + glyph.Quote(d.Name)
	say := func(help, format string, args ...any) Description {
		return Description{Message: fmt.Sprintf(format, args...), Help: help + " Rename it " + d.routerAdvice()}
	}
	switch d.Fault {
	case connect.Qualified, connect.Misqualified:
		reading, help := d.describeDots()
		return say(help, "the JDBC sink reads the dots in %s as separators: %s", d.subject(), reading)
	case connect.Unquoted:
		return say("The database reads an unquoted hyphen as a minus sign, and the task fails.",
			"%s goes to the %s, which is not valid SQL without quotes", d.subject(), place)
	case connect.Cut:
		return say("Any topic that starts the same way will share the table.",
			"PostgreSQL keeps %d bytes of a name, so %s goes to the %s", connect.MaxPostgresName, d.subject(), place)
	case connect.Refused:
		return say(`The sink drops one leading "_" or "-", and an index may start with neither.`,
			"%s goes to the %s, which the search cluster refuses", d.subject(), place)
	default:
		return say(`The sink changes a name to lower case, and removes what the search cluster would refuse. `+
			"A search or a template that uses the topic's spelling will not find the index.", "%s goes to the %s", d.subject(), place)
	}
}

func (d *delivery) describeDots() (reading, help string) {
	part := func(i int) string { return glyph.Quote(d.Parts[i]) }
	switch len(d.Parts) {
	case 2:
		reading, help = fmt.Sprintf("the table %s in the schema %s", part(1), part(0)), "The task fails unless that schema exists."
	case 3:
		reading = fmt.Sprintf("the table %s in the schema %s of the database %s", part(2), part(1), part(0))
		help = "The task fails unless the connection reaches that database and schema."
	default:
		reading = fmt.Sprintf("the table %s in the schema %s", part(1), part(0))
		help = "If a name has more than three parts, the sink keeps only the first two."
	}
	if d.Shortened {
		help += fmt.Sprintf(" PostgreSQL also cuts the table's name at %d bytes.", connect.MaxPostgresName)
	}
	return reading, help
}

func (d *delivery) describeSharing(rival *delivery) Description {
	message := fmt.Sprintf("%s and %s both go to the %s %s", d.subject(), rival.subject(), d.Noun, glyph.Quote(d.Name))
	switch {
	case d.Shortened || rival.Shortened:
		message += fmt.Sprintf(": PostgreSQL keeps %d bytes of a name", connect.MaxPostgresName)
	case len(d.Parts) > 3 || len(rival.Parts) > 3:
		message += ": the JDBC sink reads dots as schema separators, and keeps two parts"
	case strings.EqualFold(d.Routed.Text, rival.Routed.Text):
		message += ": the sink changes names to lower case"
	}
	return Description{
		Message: message,
		Help:    "Their records are mixed, and records with the same key can overwrite each other. Rename one " + d.routerAdvice(),
		Related: inventory.Subjects(rival.topic),
	}
}
