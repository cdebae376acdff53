package read

import (
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

var (
	credentialNames = strings.Fields(`netrc _netrc authinfo pgpass htpasswd htdigest shadow npmrc yarnrc pypirc my.cnf mylogin.cnf
		dockercfg s3cfg boto secrets passwords tokens`)
	// credentialLine matches a line of .netrc, .pgpass, .htpasswd or a JAAS file, and a JSON web token.
	credentialLine = lazy.Regexp(`(?m)^[ \t]*(?:(?:machine \S+|default)\s+(?:login|password|account) \S|` +
		`[^\s:]+:(?:\d{4,5}|\*):[^\s:]+:[^\s:]+:\S|[\w.@-]+:(?:\$\w+\$|\{SHA\})|[\w.]+LoginModule\s+required\b|eyJ[\w-]+\.eyJ)`)
)

// hasCredentials recognises a file of passwords or tokens by its first lines.
func hasCredentials(head string) bool {
	return (strings.ContainsAny(head, " :") || strings.Contains(head, "eyJ")) && credentialLine().MatchString(head)
}

// isNamedForCredentials recognises names such as .netrc and db-password.txt.
func isNamedForCredentials(name string) bool {
	base := strings.TrimPrefix(strings.ToLower(path.Base(name)), ".")
	for _, known := range []string{base, strings.TrimSuffix(base, path.Ext(base))} {
		if slices.Contains(credentialNames, known) || inventory.IsSecretKey(known) {
			return true
		}
	}
	return false
}
