package connect

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/topicvet/topicvet/internal/inventory"
)

// MaxPostgresName is the length in bytes at which PostgreSQL cuts a name.
const MaxPostgresName = 63

// jdbcSink is how one of the JDBC sinks names a table.
type jdbcSink struct {
	format, url         string
	postgres, sqlServer bool
	unquoted            bool
	// anyDatabase is set when neither the URL nor the dialect tells which it is.
	anyDatabase bool
	// debezium's sink replaces dots; normalize is Aiven's wider replacement.
	debezium, normalize bool
}

func tableStore(settings inventory.Settings) store {
	class := inventory.ConnectorClass(settings)
	url := strings.ToLower(settings.Text("connection.url"))
	is := func(key, value string) bool { return strings.EqualFold(settings.Text(key), value) }
	dialect := strings.ToLower(settings.Text("dialect.name"))
	speaks := func(database string) bool {
		return strings.HasPrefix(dialect, database) || dialect == "" && strings.HasPrefix(url, "jdbc:"+database)
	}
	sink := jdbcSink{
		format:   cmp.Or(firstOf(settings, "collection.name.format", "table.name.format").Text, topicVariable),
		url:      url,
		postgres: speaks("postgresql"), sqlServer: speaks("sqlserver"),
		anyDatabase: whyUnresolved(dialect) != "" || dialect == "" && !strings.HasPrefix(url, "jdbc:"),
	}
	// The three sinks share a short alias, and differ in their keys.
	madeBy := func(prefix string, ownKeys ...string) bool {
		return strings.HasPrefix(class, prefix) || !strings.Contains(class, ".") && firstOf(settings, ownKeys...).IsSet()
	}
	switch {
	case madeBy("io.debezium.", "connection.username", "primary.key.mode", "schema.evolution"):
		strategy := firstOf(settings, "collection.naming.strategy", "table.naming.strategy").Text
		if strategy != "" && (!strings.HasPrefix(strategy, "io.debezium.") || !strings.HasPrefix(lastPart(strategy), "Default")) {
			return unknownStore("the sink has a custom naming strategy")
		}
		sink.debezium = true
		sink.unquoted = !is("quote.identifiers", "true")
	case madeBy("io.aiven.", "table.name.normalize", "topics.to.tables.mapping", "sql.quote.identifiers"):
		if settings.Text("topics.to.tables.mapping") != "" {
			return nil
		}
		sink.normalize = is("table.name.normalize", "true")
		sink.unquoted = is("sql.quote.identifiers", "false")
		if whyUnresolved(settings.Text("table.name.normalize")) != "" {
			return unknownStore("table.name.normalize contains a placeholder")
		}
	case madeBy("io.confluent.", "connection.user", "pk.mode", "auto.create"):
		sink.unquoted = is("quote.sql.identifiers", "never")
	default:
		return unknownStore("the class does not say which JDBC sink this is")
	}
	return formatted(sink.format, sink.table)
}

// parts returns the qualified name that the sink makes of a topic's.
func (s jdbcSink) parts(name string) []string {
	if s.debezium {
		name = strings.ReplaceAll(name, ".", "_")
	}
	name = strings.ReplaceAll(s.format, topicVariable, name)
	if s.normalize {
		name = strings.Map(func(r rune) rune {
			if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
				return '_'
			}
			return r
		}, name)
	}
	return splitIdentifier(name)
}

func (s jdbcSink) table(routed Route) Destination {
	d := Destination{Routed: routed, Noun: "table", Parts: s.parts(routed.Text)}
	kept := slices.Clone(d.Parts)
	if len(kept) > 3 {
		kept = kept[:2] // The sinks drop the rest silently.
	}
	table := &kept[len(kept)-1]
	if s.postgres && s.unquoted {
		*table = strings.ToLower(*table)
	}
	d.Shortened = s.postgres && len(*table) > MaxPostgresName
	if d.Shortened {
		*table = strings.ToValidUTF8((*table)[:MaxPostgresName], "")
	}
	d.Name = strings.Join(kept, ".")
	// Dots that the format or a router spells out are meant as separators.
	added := len(d.Parts) - len(s.parts(strings.ReplaceAll(routed.Text, ".", "_")))
	switch stray := added > routed.meantDots; {
	case added > 0 && len(d.Parts) > 3,
		stray && len(d.Parts) == 3 && !s.sqlServer && !s.connectsTo(d.Parts[0]):
		d.Fault = Misqualified
	case s.unquoted && !s.debezium && strings.Contains(d.Name, "-"):
		d.Fault = Unquoted
	case stray:
		d.Fault = Qualified
	case d.Shortened:
		d.Fault = Cut
	case s.anyDatabase && len(*table) > MaxPostgresName:
		d.Routed.Unknown = "PostgreSQL would shorten it, but connection.url does not say which database this is"
	}
	return d
}

// connectsTo reports whether the sink's own database may be the one named.
func (s jdbcSink) connectsTo(database string) bool {
	address, _, _ := strings.Cut(s.url, "?")
	return whyUnresolved(address) != "" || strings.HasSuffix(address, "/"+strings.ToLower(database))
}

// splitIdentifier cuts a table's name at the dots outside quotes, and drops the quotes.
func splitIdentifier(name string) []string {
	var parts []string
	for more := true; more; {
		var quoted, bare string
		if name != "" && strings.IndexByte("\"`[", name[0]) >= 0 {
			if inside, rest, closed := strings.Cut(name[1:], strings.Replace(name[:1], "[", "]", 1)); closed {
				quoted, name = inside, rest
			}
		}
		bare, name, more = strings.Cut(name, ".")
		parts = append(parts, quoted+bare)
	}
	return parts
}
