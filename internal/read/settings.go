package read

import (
	"path"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/list"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

var (
	settingLine = lazy.Regexp(`^(?:export +|\{ *)?["']?[\w$%.>/\[\]-]+["']? *(=|:(?:\s|$))`)
	// knownKey starts a key that no one would write in a list of names.
	knownKey = lazy.Regexp(`(?m)(?:^|[\s{"'.])(?:bootstrap\.servers|security\.protocol|sasl\.[\w.]+|connector\.class|` +
		`(?:spring|quarkus|mp\.messaging)(?:\.[\w.-]+)?|apiVersion|KAFKA_\w+)["']? *(?:=|:\s)`)
	settingsName = lazy.Regexp(`(?i)^\.env\.|\.(?:env|config|conf|cfg|ini|toml|props|tfvars)$`)
)

// settingsSyntax is plainText unless a file is plainly settings, which must never
// be echoed as names. A name can hold "=" too, so shape alone is not enough.
func settingsSyntax(file *inventory.File) syntax {
	text := head(file.Text)
	if isListName(file.Path) || !strings.ContainsAny(text, "=:") {
		return plainText
	}
	kind, lead, opened, continued := plainText, 0, false, false
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		nested := continued || opened && strings.IndexByte(" \t-", line[0]) >= 0
		continued = strings.HasSuffix(trimmed, `\`)
		if nested || trimmed == "" || trimmed == "---" || strings.IndexByte("#![", trimmed[0]) >= 0 || list.IsGroupLine(line) {
			continue
		}
		found := settingLine().FindStringSubmatch(trimmed)
		opened = found != nil
		if !opened {
			lead--
			continue
		}
		lead++
		if kind == plainText && found[1] == "=" {
			kind = propertiesSyntax
		} else if kind == plainText {
			kind = yamlSyntax
		}
	}
	signed := lead > 0 && (settingsName().MatchString(path.Base(file.Path)) || knownKey().MatchString(text) || inventory.HoldsSecret(text))
	if !signed || list.IsListing(file) {
		return plainText
	}
	return kind
}
