package appsettings

import (
	"strings"

	"github.com/topicvet/topicvet/internal/support/lazy"
)

// notName matches numbers, amounts, switches, class names, files, and the keys and variables that lead to a topic.
var notName = lazy.Regexp(`^(?:[-+]?[\d._]+ ?(?i:[nmu]?s|[mhdl]|[kmg]i?b?)?|P[\dTDHMS.]+` +
	`|(?i:true|false|yes|no|on|off|null|nil|none|compact|delete|earliest|latest|string|topics|topic[._-]?names?|changeme|todo)` +
	`|(?:com|org|io|net|java)(?:\.[a-z]\w*)*\.[A-Z][\w$]*|.*\.(?:ya?ml|txt|sh|conf|properties|html|md|png|svg)` +
	`|(?:[A-Z0-9]+_)*KAFKA_(?:[A-Z0-9]+_)*TOPICS?(?:_[A-Z0-9]+)*|(?:[\w-]+\.)*kafka\.(?:[\w-]+\.)*topics?(?:\.name)?)$`)

// CouldBeName reports whether text, under a key or an identifier that says so, can be meant as the name
// of a topic or a group. It may still be an illegal one. Prose, paths, patterns and prefixes cannot.
func CouldBeName(text string) bool {
	return text != "" && !strings.ContainsAny(text, "/\\ \t\n:={}()[]<>*^|$%,;\"'") &&
		!strings.ContainsAny(text[len(text)-1:], "._-") && !strings.ContainsAny(text[:1], ".-#@") && !notName().MatchString(text)
}
