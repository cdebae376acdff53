package read

import (
	"strings"

	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

var (
	settingsFiles = format.Files{
		Names:    []string{"*.toml", "*.ini", "*.cfg", "*.conf", "*.hocon"},
		Comments: format.Comments{Markers: []string{"#", "//", ";"}, Trailing: true},
	}
	envFiles = format.Files{
		Names:    []string{"*.env", ".env.*", ".env-*", ".env_*", "*.env.example", "*.env.sample"},
		Comments: format.Comments{Markers: []string{"#"}, Trailing: true},
	}
)

// settingsText is YAML, JSON or pasted text with variables or an application's own keys.
var settingsText = format.Files{Names: []string{"appsettings*.json"}, Recognise: func(text string) bool {
	if !strings.Contains(text, "afka") && !strings.Contains(text, "KAFKA") {
		return false
	}
	isFramework := strings.Contains(text, "spring") || strings.Contains(text, "apiVersion")
	return nameVariable().MatchString(strings.ReplaceAll(text, "CREATE_TOPICS", "")) ||
		!isFramework && strings.Contains(text, "opic") && kafkaSection().MatchString(text)
}}

var (
	nameVariable = lazy.Regexp(`(?:TOPICS?|GROUP)[A-Z_]*["']? *[=:,\n]`)
	kafkaSection = lazy.Regexp(`(?m)^[ \t\["]*[kK]afka[\w-]*"? *[:{\].]`)
)
