package appsettings

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// These bound long chains, and placeholders that multiply each other.
const (
	maxExpansions    = 256
	maxExpandedBytes = 64 << 10
	maxBudgetBytes   = 4 << 20
)

// A Budget counts the bytes that were worked through for one file. Aliases and placeholders can repeat a text very often.
type Budget struct{ spent int }

func (b *Budget) isSpent() bool { return b.spent > maxBudgetBytes }

// Resolve fills in ${key}, ${key:default}, ${KEY:-default} and $(KEY), and leaves as written
// what has no known value. A value that is one placeholder takes the place of its text.
func (c *Config) Resolve(value inventory.Value) inventory.Value { return c.resolve(value, &Budget{}) }

func (c *Config) resolve(value inventory.Value, budget *Budget) inventory.Value {
	value = value.Trim()
	if !strings.Contains(value.Text, "$") || len(value.Text) > maxExpandedBytes {
		return value
	}
	e := expansion{config: c, budget: budget}
	resolved := e.expand(value).Trim()
	if e.exceeded || resolved.Text == "" { // ${TOPIC:} expects to be set elsewhere.
		return value
	}
	return resolved
}

type expansion struct {
	config *Config
	budget *Budget
	// open are the values that are being expanded. In TOPIC=${TOPIC:-a}, the key does not mean itself.
	open     []inventory.Span
	count    int
	exceeded bool
}

func (e *expansion) expand(value inventory.Value) inventory.Value {
	e.budget.spent += len(value.Text)
	if len(value.Text) > maxExpandedBytes || e.budget.isSpent() {
		e.exceeded = true
	}
	if e.exceeded || !strings.Contains(value.Text, "$") {
		return value
	}
	e.open = append(e.open, value.Span)
	defer func() { e.open = e.open[:len(e.open)-1] }()
	var text strings.Builder
	locator := value.Locator()
	done := 0
	for !e.exceeded {
		start, end := nextPlaceholder(value.Text, done)
		if start < 0 {
			break
		}
		filled := e.fill(locator.Slice(start, end))
		if end-start == len(value.Text) {
			return filled
		}
		text.WriteString(value.Text[done:start] + filled.Text)
		done = end
		e.exceeded = e.exceeded || text.Len() > maxExpandedBytes
	}
	return value.WithText(text.String() + value.Text[done:])
}

// nextPlaceholder returns -1 if there is none.
func nextPlaceholder(text string, from int) (start, end int) {
	for start = from; start+1 < len(text); start++ {
		bracket := strings.IndexByte("{(", text[start+1])
		if text[start] != '$' || bracket < 0 {
			continue
		}
		length := indexOutsideBraces(text[start+2:], "})"[bracket])
		if length < 0 {
			break
		}
		return start, start + len("${") + length + len("}")
	}
	return -1, -1
}

func (e *expansion) fill(placeholder inventory.Value) inventory.Value {
	e.count++
	if e.count > maxExpansions {
		e.exceeded = true
		return placeholder
	}
	key, fallback := cutDefault(placeholder.Slice(len("${"), len(placeholder.Text)-len("}")))
	key = e.expand(key)
	if inventory.IsSecretKey(key.Text) {
		return placeholder
	}
	if value := e.lookUp(key.Text); value.Text != "" {
		return e.expand(value)
	}
	if fallback.Text != "" {
		return e.expand(fallback)
	}
	return placeholder
}

func cutDefault(inside inventory.Value) (key, fallback inventory.Value) {
	separator := byte(':')
	for _, lookUp := range []string{"env:", "envd:", "sys:", "oc.env:"} { // As Log4j, OmegaConf and others write it.
		if strings.HasPrefix(inside.Text, lookUp) && isVariableName(inside.Text[len(lookUp):min(len(lookUp)+2, len(inside.Text))]) {
			inside = inside.Slice(len(lookUp), len(inside.Text))
			if lookUp == "oc.env:" {
				separator = ','
			}
		}
	}
	at := indexOutsideBraces(inside.Text, separator)
	if dash := strings.IndexByte(inside.Text, '-'); at < 0 && dash > 0 && isVariableName(inside.Text[:dash]) {
		at = dash
	}
	if at < 0 {
		return inside, fallback
	}
	key = inside.Slice(0, at)
	rest := inside.Text[at+1:]
	if strings.HasPrefix(rest, "?") || strings.HasPrefix(rest, "+") { // The shell's error message and alternative.
		return key, fallback
	}
	if strings.HasPrefix(rest, "-") || strings.HasPrefix(rest, "=") {
		at++
	}
	return key, unquoted(inside.Slice(at+1, len(inside.Text)).Trim())
}

// isVariableName reports whether text is written as environment variables are.
func isVariableName(text string) bool {
	return text != "" && strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
}

// lookUp takes a variable's name literally, so ${TOPIC} is not the key "topic".
func (e *expansion) lookUp(key string) inventory.Value {
	settings, found := e.config.find(ID(key))
	if len(found) != 1 {
		return inventory.Value{}
	}
	setting := settings[found[0]]
	value := setting.Value.Trim()
	isOpen := slices.ContainsFunc(e.open, func(open inventory.Span) bool {
		return open.File == value.File && value.Start <= open.Start && open.End <= value.End
	})
	if isOpen || isVariableName(key) && setting.Key.Text != key {
		return inventory.Value{}
	}
	return value
}

func indexOutsideBraces(text string, c byte) int {
	depth := 0
	for i := range len(text) {
		switch {
		case text[i] == c && depth == 0:
			return i
		case text[i] == '{':
			depth++
		case text[i] == '}' && depth > 0:
			depth--
		}
	}
	return -1
}

// splitList cuts at the commas that are in no placeholder. The list may be written as in JSON.
func splitList(list inventory.Value) []inventory.Value {
	list = list.Trim()
	if strings.HasPrefix(list.Text, "[") && strings.HasSuffix(list.Text, "]") {
		list = list.Slice(1, len(list.Text)-1)
	}
	var items []inventory.Value
	locator := list.Locator()
	for start := 0; start < len(list.Text); {
		length := indexOutsideBraces(list.Text[start:], ',')
		if length < 0 {
			length = len(list.Text) - start
		}
		if item := unquoted(locator.Slice(start, start+length).Trim()); item.Text != "" {
			items = append(items, item)
		}
		start += length + 1
	}
	return items
}

func unquoted(value inventory.Value) inventory.Value {
	text := value.Text
	if len(text) >= 2 && strings.IndexByte("\"'`", text[0]) >= 0 && text[len(text)-1] == text[0] {
		return value.Slice(1, len(text)-1)
	}
	return value
}
