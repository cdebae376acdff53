package code

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/derive/spring"
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/kafka/wellknown"
	"github.com/topicvet/topicvet/internal/read/code/library"
	"github.com/topicvet/topicvet/internal/read/code/syntax"
	"github.com/topicvet/topicvet/internal/read/format"
)

// A springModule is a module's listeners, and what decides where their failed records go.
type springModule struct {
	listeners, recoverers []*syntax.Expr
	// hasOwnNames is set if the module replaces the way in which retry topics are named.
	hasOwnNames bool
	version     release.Version
}

// readSpringTopics derives the retry and dead-letter topics of each @KafkaListener.
func (r *reader) readSpringTopics(sources []*source) {
	var firsts []*source
	modules := map[*module]*springModule{}
	for _, s := range sources {
		if !s.language.Is(syntax.JVM) || r.isOnlyExtracted(s) || !strings.Contains(s.file.Text, "springframework") {
			continue
		}
		if modules[s.module] == nil {
			modules[s.module] = &springModule{}
			firsts = append(firsts, s)
		}
		m := modules[s.module]
		m.listeners = append(m.listeners, s.calls("KafkaListener")...)
		m.recoverers = append(m.recoverers, s.calls("DeadLetterPublishingRecoverer")...)
		m.hasOwnNames = m.hasOwnNames || strings.Contains(s.file.Text, "RetryTopicNamesProvider")
	}
	for _, first := range firsts {
		m := modules[first.module]
		if len(m.recoverers) > 0 || slices.ContainsFunc(m.listeners, func(listener *syntax.Expr) bool { return retryOf(listener) != nil }) {
			m.version = spring.VersionIn(buildFilesAbove(first.Place))
		}
		for _, listener := range m.listeners {
			for _, id := range r.namesIn(idAsGroup(listener)) {
				r.add(id, library.Group, listener.Span())
			}
			if annotation := retryOf(listener); annotation != nil {
				r.deriveRetries(m, listener, annotation)
			} else if m.recovers(listener) {
				r.deriveRecovered(m, listener)
			}
		}
	}
}

// buildFilesAbove returns the texts of the build files in each folder above a file, the nearest first.
func buildFilesAbove(file format.Place) (texts []string) {
	for folder := file.Join(".."); !strings.HasPrefix(folder.Entry, ".."); folder = folder.Join("..") {
		for _, name := range spring.BuildFiles {
			if build, err := folder.Join(name).Open(); err == nil {
				texts = append(texts, build.Text)
			}
		}
		if folder.Entry == "/" {
			break
		}
	}
	return texts
}

// idAsGroup returns a listener's id if Spring uses it as the group, or nil.
func idAsGroup(listener *syntax.Expr) *syntax.Expr {
	idIsGroup := listener.Named("idIsGroup")
	if listener.Named("groupId") != nil || idIsGroup != nil && idIsGroup.Text != "true" {
		return nil
	}
	return listener.Named("id")
}

// retryOf returns the @RetryableTopic beside a listener's annotation, or nil.
func retryOf(listener *syntax.Expr) *syntax.Expr {
	if listener.Annotates == nil {
		return nil
	}
	for _, annotation := range listener.Annotates.Annotations {
		if annotation.Text == "RetryableTopic" {
			return annotation
		}
	}
	return nil
}

// recovers reports whether a listener's container plainly has a recoverer with the default destination.
// A second argument chooses the destination, and so it leaves open which listener gets which recoverer.
func (m *springModule) recovers(listener *syntax.Expr) bool {
	if slices.ContainsFunc(m.recoverers, func(call *syntax.Expr) bool { return len(call.Items) != 1 }) {
		return false
	}
	factory := listener.Named("containerFactory")
	return slices.ContainsFunc(m.recoverers, func(call *syntax.Expr) bool {
		text := call.Scope.File.Text
		if factory != nil {
			return factory.Text != "" && strings.Contains(text, factory.Text)
		}
		// Spring Boot gives an error handler that is a bean to its default factory.
		return strings.Contains(text, "kafkaListenerContainerFactory") || !strings.Contains(text, "ListenerContainerFactory")
	})
}

func (r *reader) deriveRecovered(m *springModule, listener *syntax.Expr) {
	suffix := spring.RecovererSuffix(m.version)
	for _, topic := range r.namesIn(listener.Named("topics")) {
		switch {
		case strings.HasSuffix(topic.Text, ".DLT"), strings.HasSuffix(topic.Text, spring.DefaultDeadLetterSuffix):
			// A listener of dead letters is not expected to fail again.
		case suffix == "":
			r.unit.Skip(topic.Value, "its dead-letter topic depends on "+spring.UnknownVersion)
		default:
			name := m.derive(topic, suffix, "as its dead-letter topic", listener)
			name.Access = inventory.Write
			name.Facts.Cause.NeedsDeclaration = true
			name.Facts.Ownership = &inventory.Ownership{Purpose: inventory.DeadLetters}
			r.unit.Add(name)
		}
	}
}

// deriveRetries adds the topics of a @RetryableTopic, which Spring creates unless autoCreateTopics is false. The
// listener's groupId or id gets the same suffixes.
func (r *reader) deriveRetries(m *springModule, listener, annotation *syntax.Expr) {
	plan := r.readRetryPlan(annotation, m.version)
	if m.hasOwnNames {
		plan = retryPlan{unknown: "the application names its retry topics itself"}
	}
	group := cmp.Or(listener.Named("groupId"), idAsGroup(listener))
	topics, groups := r.namesIn(listener.Named("topics")), r.namesIn(group)
	for _, topic := range topics {
		if plan.unknown != "" {
			r.unit.Skip(topic.Value, plan.unknown)
		}
	}
	for i, suffix := range slices.Concat(plan.retries, plan.deadLetters) {
		purpose := "retry"
		if i >= len(plan.retries) {
			purpose = "dead-letter"
		}
		for _, topic := range topics {
			name := m.derive(topic, suffix, "as a "+purpose+" topic", listener)
			name.Facts.Cause.NeedsDeclaration = plan.needsDeclaration
			if suffix == spring.DefaultDeadLetterSuffix {
				name.Facts.Ownership = &inventory.Ownership{Purpose: inventory.DeadLetters}
			}
			r.unit.Add(name)
		}
		// A group that only the consumer factory sets gets no suffix.
		for _, group := range groups {
			name := m.derive(group, suffix, "as the group of a "+purpose+" topic", listener)
			name.Kind = inventory.Group
			name.Access = inventory.Read
			r.unit.Add(name)
		}
	}
}

// namesIn returns the known texts of an annotation's argument, which may be nil.
func (r *reader) namesIn(argument *syntax.Expr) []value {
	if argument == nil {
		return nil
	}
	r.steps = 0
	return slices.DeleteFunc(preferKnown(r.filled(argument)), func(v value) bool {
		return v.kind != textValue || v.Text == "" || inventory.PlaceholderReason(v.Text) != ""
	})
}

func (m *springModule) derive(from value, suffix, detail string, listener *syntax.Expr) inventory.Name {
	if m.version.Stated() {
		detail += " in version " + m.version.String()
	}
	name := inventory.Name{Value: from.WithText(from.Text + suffix), Role: inventory.Derived, Access: inventory.ReadWrite}
	name.Facts = &inventory.Facts{
		Cause: &inventory.Cause{From: from.Value, Tool: wellknown.Spring, Detail: detail}, UsedAt: listener.Span(),
	}
	if from.isGuess {
		name.Evidence = inventory.Likely
	}
	return name
}
