package read

import (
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
	embeddedCommands = format.Files{Recognise: func(text string) bool { return commandOrSQL().MatchString(text) }}

	// scriptStart is a line that names a shell, or else a command of Kafka's own with a flag.
	scriptStart = lazy.Regexp(`\A(#!.*[/ ](ba|a|da|k|z)?sh\b|(\s*#.*\n)*\s*\S*kafka-(topics|console-\w+)(\.sh)? +--\w)`)
	sqlStart    = lazy.Regexp(
		`(?i)\A(\s*--.*\n)*\s*(set +'|create +(or +replace +)?((source|sink|temporary) +)?(stream|table|connector) +\S+\s)`)
	commandOrSQL = lazy.Regexp(`kafka-[\w-]+(\.sh)?\W+--\w|(kcat|kafkacat|kafkactl)\b|` +
		`\b(rpk|kaf|confluent|ccloud)\W+(topic|group|kafka|local|produce|consume)\b|` +
		`(?s:curl .*/(connectors|topics)\b)|(?i:\bcreate\s+(\w+\s+){0,3}(stream|table|connector)\s)`)
)
