package appsettings

import (
	"encoding/json"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// parseHOCON reads HOCON, for which no Go library keeps places. A substitution stays
// in its value as a placeholder. Includes are not followed.
func parseHOCON(file *inventory.File) (inventory.Settings, error) {
	p := hoconParser{file: file, text: file.Text}
	p.skipLayout()
	if p.accept("{") {
		p.members(inventory.Value{}, "}", 0)
	} else {
		p.members(inventory.Value{}, "", 0)
	}
	return p.settings, p.err
}

type hoconParser struct {
	file     *inventory.File
	text     string
	at       int
	settings inventory.Settings
	err      error
}

func (p *hoconParser) sees(prefix string) bool { return strings.HasPrefix(p.text[p.at:], prefix) }

func (p *hoconParser) accept(prefix string) bool {
	seen := p.sees(prefix)
	if seen {
		p.at += len(prefix)
	}
	return seen
}

func (p *hoconParser) fail(reason string) {
	if p.err == nil {
		p.err = syntaxError(p.file, p.at, reason)
	}
	p.at = len(p.text)
}

// skipPast goes to the end if the text has no such mark.
func (p *hoconParser) skipPast(mark string) {
	_, rest, _ := strings.Cut(p.text[p.at:], mark)
	p.at = len(p.text) - len(rest)
}

func (p *hoconParser) skipAny(characters string) {
	p.at = len(p.text) - len(strings.TrimLeft(p.text[p.at:], characters))
}

func (p *hoconParser) skipLayout() {
	for {
		p.skipAny(" \t\n,")
		if !p.sees("#") && !p.sees("//") {
			return
		}
		p.skipPast("\n")
	}
}

// ends passes the layout before a member or an item, and the closing bracket if that comes next.
func (p *hoconParser) ends(closing string) bool {
	p.skipLayout()
	if p.at < len(p.text) {
		return closing != "" && p.accept(closing)
	}
	if closing != "" {
		p.fail("it is not valid HOCON: a bracket is not closed")
	}
	return true
}

func (p *hoconParser) members(parent inventory.Value, closing string, depth int) {
	for !p.ends(closing) {
		if p.sees("include ") {
			p.skipPast("\n")
			continue
		}
		key := p.concatenation("=:+{}[],\n")
		p.skipAny(" \t\n")
		separated := p.accept("=") || p.accept(":") || p.accept("+=") || p.sees("{")
		if !key.IsSet() || !separated {
			p.fail("it is not valid HOCON: a key and a value are expected")
			return
		}
		if len(parent.Text) > maxKeyBytes {
			key = parent
		} else {
			key.Text = joinKey(parent.Text, key.Text)
		}
		p.skipLayout()
		p.value(key, depth+1)
	}
}

// value reads all the parts of a value, as in `${defaults} { a = 1 }`.
func (p *hoconParser) value(key inventory.Value, depth int) {
	if depth > tree.MaxDepth {
		p.fail(tooDeep)
	}
	for start := -1; start < p.at; {
		start = p.at
		p.skipAny(" \t")
		switch {
		case p.sees("{"):
			p.at++
			p.members(key, "}", depth)
		case p.sees("["):
			p.at++
			p.items(key, depth)
		default:
			p.add(key, p.concatenation("{}[],\n"))
		}
	}
}

func (p *hoconParser) items(key inventory.Value, depth int) {
	for i := 0; !p.ends("]"); i++ {
		start := p.at
		item := key
		if len(key.Text) <= maxKeyBytes {
			item.Text = itemKey(key.Text, i)
		}
		p.value(item, depth+1)
		if p.at == start {
			p.fail("it is not valid HOCON: a value is expected")
		}
	}
}

func (p *hoconParser) add(key, value inventory.Value) {
	// `topic = ${?TOPIC}` keeps the earlier value unless the variable is set.
	variable, isOptional := strings.CutPrefix(value.Text, "${?")
	isOverride := isOptional && isVariableName(strings.TrimSuffix(variable, "}"))
	if value.IsSet() && !isOverride && value.Text != "null" && len(key.Text) <= maxKeyBytes {
		value.Text = strings.ReplaceAll(value.Text, "${?", "${")
		p.settings = append(p.settings, inventory.Setting{Key: key, Value: value})
	}
}

// concatenation joins quoted strings, substitutions and bare text up to one of the stops. It is unset if there are none.
func (p *hoconParser) concatenation(stops string) inventory.Value {
	var text strings.Builder
	var last inventory.Value
	start, end, parts := p.at, p.at, 0
	for p.at < len(p.text) && strings.IndexByte(stops, p.text[p.at]) < 0 && !p.sees("#") && !p.sees("//") {
		text.WriteString(p.text[end:p.at])
		last = p.part()
		text.WriteString(last.Text)
		end = p.at
		parts++
		p.skipAny(" \t")
	}
	if parts <= 1 {
		return last
	}
	return p.file.Value(start, end).WithText(text.String())
}

func (p *hoconParser) part() inventory.Value {
	start := p.at
	switch {
	case p.sees(`"""`):
		p.at += 3
		p.skipPast(`"""`)
		return p.file.Value(start+3, max(p.at-3, start+3))
	case p.sees(`"`):
		return p.quoted()
	case p.sees("${"):
		p.skipPast("}")
	default:
		p.at++
	}
	return p.file.Value(start, p.at)
}

func (p *hoconParser) quoted() inventory.Value {
	start := p.at
	for end := start + 1; end < len(p.text) && p.text[end] != '\n'; end++ {
		switch p.text[end] {
		case '\\':
			end++
		case '"':
			p.at = end + 1
			value := p.file.Value(start+1, end)
			if strings.Contains(value.Text, `\`) {
				_ = json.Unmarshal([]byte(p.text[start:p.at]), &value.Text) // A bad escape stays as written.
			}
			return value
		}
	}
	p.fail("it is not valid HOCON: a string is not closed")
	return p.file.Value(start, start)
}
