package code

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/code/syntax"
	"github.com/topicvet/topicvet/internal/support/few"
)

// This file recognises text that has a topic's identifier, and is not a topic of Kafka.

var messagingWords = strings.Fields("publish subscribe send topic listener")

// textsOfOtherSystems returns the text that reaches another system's client under a topic's identifier.
func (r *reader) textsOfOtherSystems(sources []*source) map[inventory.Value]bool {
	texts := map[inventory.Value]bool{}
	for _, s := range sources {
		for _, call := range s.parsed.Calls {
			for _, item := range call.Items {
				argument := item.Value
				isTopic := (argument.Kind == syntax.Name || argument.Kind == syntax.Member) && containsWord(argument.Text, topicWord)
				if !isTopic || !few.ContainsAny(strings.ToLower(call.Text), messagingWords...) || !isForeign(r.describe(call)) {
					continue
				}
				r.steps = 0
				for _, v := range r.evaluate(argument, r.typesOnly) {
					texts[v.Value] = true
				}
			}
		}
	}
	return texts
}

// namesMethod recognises "Class.method" of the same file, which is how spans and metrics are named.
func (r *reader) namesMethod(v value) bool {
	s := r.byFile[v.File]
	class, method, hasDot := strings.Cut(v.Text, ".")
	return hasDot && s != nil && s.parsed != nil && slices.ContainsFunc(s.parsed.Top.Find(class), func(b *syntax.Binding) bool {
		return b.Defines != nil && slices.ContainsFunc(b.Defines.Find(method), func(m *syntax.Binding) bool { return m.Defines != nil })
	})
}
