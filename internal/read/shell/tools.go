package shell

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
)

// runTool records the names in a command line, and reports whether the table has the command.
func (e *evaluator) runTool(program string, words []text) bool {
	if program == aclTool {
		e.recordACLs(words)
		return true
	}
	for _, c := range commandsOf()[program] {
		if line, fits := c.match(words); fits {
			e.record(program, &c, &line)
			return true
		}
	}
	return false
}

// An invocation is what one command line says.
type invocation struct {
	topics, patterns, groups []text
	patternFlags             inventory.Flags
	declaration              inventory.Declaration
	isDryRun                 bool
}

func (e *evaluator) record(program string, c *command, line *commandLine) {
	call := invocation{declaration: inventory.Declaration{Format: program, IfAbsent: true}}
	arguments := c.arguments
	for _, o := range line.options {
		call.take(c.flags[o.flag], o.value, e.at)
		if c.flags[o.flag] == argumentsArePatterns && arguments == groupID {
			arguments = ignored
		} else if c.flags[o.flag] == argumentsArePatterns {
			arguments = topicPattern
		}
	}
	for _, word := range line.positional {
		call.take(arguments, word, e.at)
	}
	// The name may be in a word that is not known, as in: kafka-topics --create "$@".
	if c.creates && len(call.topics) == 0 {
		candidates := slices.Concat(line.positional, []text{line.last("--create")})
		if at := slices.IndexFunc(candidates, func(word text) bool { return word.has(unknown) }); at >= 0 {
			call.topics = candidates[at : at+1]
		}
	}
	const nameSteps = 100
	if !e.spend((len(call.topics) + len(call.patterns) + len(call.groups)) * (nameSteps + len(call.declaration.Settings))) {
		return
	}
	for _, name := range call.topics {
		if c.creates && !call.isDryRun {
			e.declareTopic(name, call.declaration)
		} else {
			e.use(name, inventory.Name{Access: c.access}, e.at)
		}
	}
	for _, pattern := range call.patterns {
		e.use(pattern, inventory.Name{Kind: inventory.Pattern, Access: c.access, Flags: call.patternFlags}, e.at)
	}
	for _, group := range call.groups {
		e.use(group, inventory.Name{Kind: inventory.Group, Access: c.access}, e.at)
	}
}

func (call *invocation) take(m meaning, value text, at inventory.Span) {
	// An empty value comes from a variable that the script fills in some other way.
	if len(value) == 0 && m < argumentsArePatterns {
		return
	}
	switch m {
	case topicName:
		call.topics = append(call.topics, value)
	case topicsOrPattern:
		if _, _, isRegex := value.cut(`*|[(^+?\`); isRegex {
			call.patterns = append(call.patterns, value.translated(",", "|"))
		} else {
			call.topics = append(call.topics, value.fields(", ")...)
		}
	case topicOrPattern:
		if value[0].isOneOf("^") {
			call.patterns = append(call.patterns, value)
			call.patternFlags = inventory.Librdkafka
		} else {
			call.topics = append(call.topics, value)
		}
	case topicAndPartitions:
		name, _, _ := value.cut(":")
		call.take(topicName, name, at)
	case topicPattern:
		call.patterns = append(call.patterns, value)
	case groupID:
		call.groups = append(call.groups, value)
	case clientSetting:
		if key, id, _ := value.cut("="); key.String() == "group.id" {
			call.take(groupID, id, at)
		}
	case partitionCount:
		call.declaration.Partitions = value.withPlaceholders().value()
	case replicaCount:
		call.declaration.Replicas = value.withPlaceholders().value()
	case topicSetting:
		call.addSetting(value)
	case topicSettings:
		for _, setting := range splitSettings(value) {
			call.addSetting(setting)
		}
	case compacted:
		call.addSetting(made("cleanup.policy=compact", at))
	case dryRun:
		call.isDryRun = true
	case ignored, argumentsArePatterns:
	}
}

func (call *invocation) addSetting(setting text) {
	key, value, _ := setting.trim(blanks).cut("=")
	if setting.isAll(unknown) {
		value = key
	}
	if len(key) > 0 && len(value) > 0 {
		call.declaration.Settings = append(call.declaration.Settings,
			inventory.Setting{Key: key.trim(blanks).withPlaceholders().value(), Value: value.trim(blanks).withPlaceholders().value()})
	}
}

// splitSettings keeps the comma of a value such as "compact,delete".
func splitSettings(list text) (settings []text) {
	for _, part := range list.fields(",") {
		part = part.trim(`"`)
		if last := len(settings) - 1; last >= 0 && !strings.Contains(part.String(), "=") {
			settings[last] = append(append(settings[last], made(",", list[0].Span)...), part...)
		} else {
			settings = append(settings, slices.Clone(part))
		}
	}
	return settings
}
