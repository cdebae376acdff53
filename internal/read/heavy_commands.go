package read

import (
	"regexp"
	"slices"

	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

var (
	hashComments = format.Comments{Markers: []string{"#"}, Trailing: true}

	scriptFiles = format.Files{
		Names:     []string{"*.sh", "*.bash", "*.ksh", "*.zsh"},
		Recognise: func(start string) bool { return scriptStart().MatchString(start) },
		Comments:  hashComments,
	}
	makeFiles   = format.Files{Names: []string{"Makefile", "makefile", "GNUmakefile", "Makefile.*", "*.mk"}, Comments: hashComments}
	dockerFiles = format.Files{
		Names:    []string{"Dockerfile", "Dockerfile.*", "Dockerfile-*", "*.Dockerfile", "*.dockerfile", "Containerfile"},
		Comments: hashComments,
	}
	sqlFiles = format.Files{
		Names:     []string{"*.sql", "*.ksql"},
		Recognise: func(start string) bool { return sqlStart().MatchString(start) },
		Comments:  format.Comments{Markers: []string{"--"}, Trailing: true},
	}
	// embeddedCommands are files of any name that contain commands or SQL.
	embeddedCommands = format.Files{Recognise: hasCommandOrSQL}

	// scriptStart is a line that names a shell, or else a command of Kafka's own with a flag.
	scriptStart = lazy.Regexp(`\A(#!.*[/ ](ba|a|da|k|z)?sh\b|(\s*#.*\n)*\s*\S*kafka-(topics|console-\w+)(\.sh)? +--\w)`)
	sqlStart    = lazy.Regexp(
		`(?i)\A(\s*--.*\n)*\s*(set +'|create +(or +replace +)?((source|sink|temporary) +)?(stream|table|connector) +\S+\s)`)
)

// commandSigns each start with literal text, which Go searches for quickly. As one regex they would
// take most of the page's time for a long list. A false match only fetches the full engine.
var commandSigns = []func() *regexp.Regexp{
	lazy.Regexp(`kafka-[\w-]+(\.sh)?\W+--\w`), lazy.Regexp(`kcat\b`), lazy.Regexp(`kafka(cat|ctl)\b`),
	lazy.Regexp(`rpk` + subcommand), lazy.Regexp(`kaf` + subcommand), lazy.Regexp(`confluent` + subcommand),
	lazy.Regexp(`ccloud` + subcommand), lazy.Regexp(`(?s)curl .*/(connectors|topics)\b`),
	lazy.Regexp(`reate` + createdThing), lazy.Regexp(`REATE` + createdThing),
}

const (
	subcommand   = `\W+(topic|group|kafka|local|produce|consume)\b`
	createdThing = `\s+(\w+\s+){0,3}(?i:stream|table|connector)\s`
)

func hasCommandOrSQL(text string) bool {
	return slices.ContainsFunc(commandSigns, func(sign func() *regexp.Regexp) bool { return sign().MatchString(text) })
}
