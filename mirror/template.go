package mirror

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

const (
	topicField     = "{topic}"
	sourceField    = "{source}"
	separatorField = "{separator}"
)

// NewTemplate returns a policy that names copies by a template such as
// "{topic}.from-{source}". The template contains {topic} once, {source} at most
// once, and {separator} any number of times.
//
// The policy reads a name back by taking the shortest alias that fits. It names
// and recognises MirrorMaker's own topics as the default policy does. A template
// that is well formed may still be unsafe: test it with [Verify].
func NewTemplate(template string, s Settings) (Policy, error) {
	if err := checkTemplate(template); err != nil {
		return nil, err
	}
	p := &templatePolicy{ownTopics: newOwnTopics(s)}
	p.before, p.after, _ = strings.Cut(template, topicField)
	if before, between, ok := strings.Cut(p.before, sourceField); ok {
		p.layout, p.before, p.between = sourceFirst, before, between
	} else if between, after, ok := strings.Cut(p.after, sourceField); ok {
		p.layout, p.between, p.after = sourceLast, between, after
	}
	for _, text := range []*string{&p.before, &p.between, &p.after} {
		*text = strings.ReplaceAll(*text, separatorField, s.Separator)
	}
	return p, nil
}

func checkTemplate(template string) error {
	text := strings.NewReplacer(topicField, ".", sourceField, ".", separatorField, ".").Replace(template)
	if at := strings.IndexAny(text, "{}"); at >= 0 {
		if end := strings.IndexByte(text[at:], '}'); end > 0 {
			return fmt.Errorf("the template %q has the unknown field %q; the fields are %s, %s and %s",
				template, text[at:at+end+1], topicField, sourceField, separatorField)
		}
		return fmt.Errorf("the template %q has an unmatched %q", template, text[at:at+1])
	}
	if strings.Count(template, topicField) != 1 {
		return fmt.Errorf("the template %q must contain %s exactly once", template, topicField)
	}
	if strings.Count(template, sourceField) > 1 {
		return fmt.Errorf("the template %q may contain %s only once", template, sourceField)
	}
	return nil
}

type layout int

const (
	noSource layout = iota
	sourceFirst
	sourceLast
)

// templatePolicy keeps the text before, between and after the two fields.
type templatePolicy struct {
	ownTopics
	layout                 layout
	before, between, after string
}

func (p *templatePolicy) RemoteName(source, topic string) string {
	switch p.layout {
	case sourceFirst:
		return p.before + source + p.between + topic + p.after
	case sourceLast:
		return p.before + topic + p.between + source + p.after
	default:
		return p.before + topic + p.after
	}
}

// split undoes RemoteName. Neither field may be empty.
func (p *templatePolicy) split(topic string) (source, upstream string, ok bool) {
	inner, starts := strings.CutPrefix(topic, p.before)
	inner, ends := strings.CutSuffix(inner, p.after)
	if !starts || !ends || inner == "" {
		return "", "", false
	}
	switch p.layout {
	case sourceFirst:
		_, least := utf8.DecodeRuneInString(inner)
		if at := strings.Index(inner[least:], p.between); at >= 0 {
			source, upstream = inner[:least+at], inner[least+at+len(p.between):]
		}
	case sourceLast:
		_, least := utf8.DecodeLastRuneInString(inner)
		if at := strings.LastIndex(inner[:len(inner)-least], p.between); at >= 0 {
			source, upstream = inner[at+len(p.between):], inner[:at]
		}
	default:
		upstream = inner
	}
	if upstream == "" {
		return "", "", false
	}
	return source, upstream, true
}

func (p *templatePolicy) Source(topic string) (string, bool) {
	source, _, _ := p.split(topic)
	return source, source != ""
}

func (p *templatePolicy) Upstream(topic string) (string, bool) {
	_, upstream, ok := p.split(topic)
	return upstream, ok
}

func (p *templatePolicy) Original(topic string) string { return original(p, topic) }

func (p *templatePolicy) IsHeartbeats(topic string) bool {
	return strings.Contains(topic, heartbeats) && p.Original(topic) == heartbeats
}
