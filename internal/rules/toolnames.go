package rules

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/derive/connect"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/wellknown"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// markUpperCaseOfTools treats a topic as generated if a tool gives it its upper case, as
// Debezium does for Oracle's tables. The user cannot choose another spelling.
func (s *analysis) markUpperCaseOfTools() {
	if len(s.Connectors) == 0 {
		return
	}
	for _, c := range s.Connectors {
		if prefix := connect.TablePrefix(c); prefix != "" && !slices.Contains(s.tablePrefixes, prefix) {
			s.tablePrefixes = append(s.tablePrefixes, prefix)
		}
	}
	for i, traits := range s.traits {
		if n := &s.Names[i]; traits&hasUpper != 0 && n.Role != inventory.Derived && (s.hasUpperCaseTable(n) || s.derivedAs(n) != nil) {
			s.traits[i] |= isGenerated
		}
	}
}

// hasUpperCaseTable finds the topics of tables that a connector selects with a regex, which are not derived.
func (s *analysis) hasUpperCaseTable(n *inventory.Name) bool {
	return slices.ContainsFunc(s.tablePrefixes, func(prefix string) bool {
		rest, hasPrefix := strings.CutPrefix(n.Text, prefix)
		table := rest[strings.LastIndexByte(rest, '.')+1:]
		// Debezium adds a schema and a table. Other connectors add only a table.
		isComplete := strings.Contains(rest, ".") || rest == strings.ToUpper(rest)
		return hasPrefix && isComplete && table != strings.ToLower(table)
	})
}

// derivedAs returns how a tool makes a topic that is also written out as n, or nil.
func (s *analysis) derivedAs(n *inventory.Name) *inventory.Cause {
	for _, other := range s.derivedTopics()[n.Text] {
		if other.IsComparedWith(n) {
			return other.Cause()
		}
	}
	return nil
}

func (s *analysis) indexDerivedTopics() map[string][]*inventory.Name {
	byName := map[string][]*inventory.Name{}
	for i := range s.Names {
		if n := &s.Names[i]; n.Role == inventory.Derived && n.Kind == inventory.Topic {
			byName[n.Text] = append(byName[n.Text], n)
		}
	}
	return byName
}

var springSuffix = lazy.Regexp(`-(dlt|retry(-\d+)?)$`)

// toolLostBy returns the tool that would no longer find n's topic under a new name, or "".
func (s *analysis) toolLostBy(n *inventory.Name, candidate string) string {
	if n.Kind != inventory.Topic || n.Role == inventory.Derived {
		return ""
	}
	if cause := s.derivedAs(n); cause != nil {
		return cause.Tool
	}
	if s.hasUpperCaseTable(n) && !strings.HasSuffix(candidate, n.Text[strings.LastIndexByte(n.Text, '.')+1:]) {
		return wellknown.Connect
	}
	if tool := wellknown.Tool(n.Text); tool == wellknown.Spring && wellknown.Tool(candidate) != tool {
		return tool
	}
	if suffix := springSuffix().FindString(n.Text); suffix != "" && !strings.HasSuffix(candidate, suffix) {
		stem := strings.TrimSuffix(n.Text, suffix)
		if slices.ContainsFunc(s.sharingKey(stem), func(other *inventory.Name) bool { return other.Text == stem }) {
			return wellknown.Spring
		}
	}
	return ""
}
