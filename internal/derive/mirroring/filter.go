package mirroring

import (
	"errors"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/pattern"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/mirror"
)

// A filter selects topics or groups. A nil pattern matches nothing.
type filter struct {
	include, exclude *pattern.Pattern
	defaultExclude   bool
	// written is where the user wrote include.
	written inventory.Value
}

func (f *filter) decide(name string) Verdict {
	if f.include == nil {
		return NotSelected
	}
	included, err := f.include.Matches(name)
	excluded := false
	if included && f.exclude != nil {
		excluded, err = f.exclude.Matches(name)
	}
	switch {
	case err != nil:
		return Undecided
	case !included:
		return NotSelected
	case excluded && f.defaultExclude:
		return ExcludedByDefault
	case excluded:
		return Excluded
	}
	return Copied
}

func (r *resolver) topicFilter(f *Flow, settings inventory.Settings) filter {
	const standard = "org.apache.kafka.connect.mirror.DefaultTopicFilter"
	if class := settings.Get("topic.filter.class").Trim(); class.IsSet() && class.Text != standard {
		r.leaveUnchecked(f, class, "a custom topic filter cannot be predicted")
	}
	return r.filter(f, settings, "topics", strings.Join(mirror.DefaultExclude(r.behaviour), ","))
}

// groupFilter never stops topics from being predicted.
func (r *resolver) groupFilter(settings inventory.Settings) filter {
	return r.filter(&Flow{}, settings, "groups", "console-consumer-.*,connect-.*,__.*")
}

func (r *resolver) filter(f *Flow, settings inventory.Settings, key, defaultExclude string) filter {
	include, exclude := settings.Get(key), settings.Get(key+".exclude")
	if !exclude.IsSet() && r.behaviour == mirror.Kafka39 {
		exclude = settings.Get(key + ".blacklist")
	}
	result := filter{written: include, defaultExclude: !exclude.IsSet()}
	if !include.IsSet() {
		include.Text = ".*"
	}
	if !exclude.IsSet() {
		exclude.Text = defaultExclude
	}
	result.include, result.exclude = r.patternList(f, key, include), r.patternList(f, key+".exclude", exclude)
	return result
}

var (
	inlineFlag = lazy.Regexp(`^\(\?[a-z]+\)`)
	// One backslash, or three: Java's properties take two to make one.
	loneBackslash = lazy.Regexp(`(?:^|[^\\])(?:\\\\)*(\\[^\\\n u,:=#!-])`)
)

// patternList compiles a list as MirrorMaker does: split at commas, and joined with "|".
func (r *resolver) patternList(f *Flow, key string, list inventory.Value) *pattern.Pattern {
	if inventory.OpensVariable(list.Text) {
		r.leaveUnchecked(f, list, hasPlaceholder)
		return nil
	}
	var texts []string
	entries := list.Split(",")
	for i, entry := range entries {
		texts = append(texts, entry.Text)
		if i < len(entries)-1 && inlineFlag().MatchString(entry.Text) && !inlineFlag().MatchString(entries[i+1].Text) {
			r.problem(entry, ConfigProblem{Kind: FlagAffectsLater, Key: key})
		}
	}
	r.checkBackslashes(key, list)
	if texts == nil {
		return nil
	}
	expression := strings.Join(texts, "|")
	if known := r.patterns[expression]; known != nil {
		return known
	}
	compiled, err := pattern.Compile(expression, pattern.Java)
	if syntax, ok := errors.AsType[*pattern.SyntaxError](err); ok {
		r.refuse(f, list, ConfigProblem{Kind: InvalidRegex, Key: key, Syntax: syntax.Reason})
	} else if err != nil {
		r.leaveUnchecked(f, list, err.Error())
	} else if r.patterns != nil {
		r.patterns[expression] = compiled
	}
	return compiled
}

func (r *resolver) checkBackslashes(key string, list inventory.Value) {
	if !list.IsSet() || strings.Count(list.Raw(), `\`) == strings.Count(list.Text, `\`) {
		return
	}
	// In JSON and quoted YAML an unknown escape is a syntax error, so this is a properties file.
	at := loneBackslash().FindStringSubmatchIndex(list.Raw())
	if at != nil && list.Raw()[at[3]-1] != '"' && list.Raw()[at[3]-1] != '/' {
		escape := list.File.Value(int(list.Start)+at[2], int(list.Start)+at[3])
		r.problem(escape, ConfigProblem{Kind: BackslashDropped, Key: key, Value: list.Text})
	}
}
