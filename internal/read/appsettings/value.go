package appsettings

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/spelling"
)

// notName matches numbers, amounts, switches, class names, files, and the keys and variables that lead to a topic.
var notName = lazy.Regexp(`^(?:[-+]?[\d._]+ ?(?i:[nmu]?s|[mhdl]|[kmg]i?b?)?|P[\dTDHMS.]+` +
	`|(?i:true|false|yes|no|on|off|null|nil|none|compact|delete|earliest|latest|string|kafka|topics|topic[._-]?names?|changeme|todo)` +
	`|(?:com|org|io|net|java)(?:\.[a-z]\w*)*\.[A-Z][\w$]*|.*\.(?:ya?ml|txt|sh|conf|properties|html|md|png|svg)` +
	`|(?:[A-Z0-9]+_)*KAFKA_(?:[A-Z0-9]+_)*(?:TOPICS?|GROUP)(?:_[A-Z0-9]+)*|(?:[\w-]+\.)*kafka\.(?:[\w-]+\.)*topics?(?:\.name)?)$`)

// CouldBeName reports whether text, under a key or an identifier that says so, can be meant as the name
// of a topic or a group. It may still be an illegal one. Prose, paths, patterns and prefixes cannot.
func CouldBeName(text string) bool {
	return text != "" && !strings.ContainsAny(text, "/\\ \t\n:={}()[]<>*^|$%,;\"'") &&
		!strings.ContainsAny(text[len(text)-1:], "._-") && !strings.ContainsAny(text[:1], ".-#@") && !notName().MatchString(text)
}

var withoutSlips = strings.NewReplacer(" ", "x", "/", "x", ":", "x")

// couldBeFaultyName allows the slips that make a name illegal, for a key that leaves no doubt.
func couldBeFaultyName(text string) bool {
	return strings.Count(text, " ") <= 1 && !strings.Contains(text, "://") && strings.Count(text, ":") <= 1 &&
		CouldBeName(withoutSlips.Replace(text)) && text[0] != '/'
}

// otherSystemsName matches MQTT's wildcards and deep levels, and the paths of files.
var otherSystemsName = lazy.Regexp(`[+#~]|/.*/|/.*\.(?:json|csv|xml|avsc|proto|log|toml|sql)$`)

// mayBeIllegalName reports whether text looks like a name with a slip, under a variable or a key that ends with "topic".
// Unless the key says Kafka, that is too weak for a finding, and too strong to pass over.
func mayBeIllegalName(key, text string) bool {
	id := strings.TrimSuffix(strings.TrimSuffix(ID(withoutIndex(key)), "s"), "name")
	return (isVariableName(key) || strings.HasSuffix(id, "topic")) && couldBeFaultyName(text) && !otherSystemsName().MatchString(text)
}

// isOption reports whether a value of one word is more likely a choice, as in "topicLocation: source" and
// "eventTopic: AUTO", than a name, as in TOPIC_ORDERS=orders.
func isOption(key, value string) bool {
	words := spelling.Words(value)
	if len(words) != 1 || strings.Contains(ID(key), strings.TrimSuffix(words[0], "s")) {
		return false
	}
	last := spelling.Words(withoutIndex(key)[len(parentOf(withoutIndex(key))):])
	at := slices.IndexFunc(last, isTopicWord)
	isQualified := at >= 0 && at < len(last)-1 && !nameWords[last[at+1]] && !readWords[last[at+1]] && !writeWords[last[at+1]]
	return isQualified || isVariableName(value) && !MentionsKafka(key)
}
