package read

import (
	"path"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

const keyOrCertificate = "a key or a certificate"

var (
	keyExtensions    = []string{".pem", ".key", ".crt", ".cer", ".csr", ".pub", ".asc", ".ppk", ".p8", ".jwt"}
	markupExtensions = []string{".xml", ".html", ".htm", ".svg", ".css", ".jsx", ".tsx", ".vue", ".kts", ".gradle", ".sbt", ".proto"}

	keyText = lazy.Regexp(`-----BEGIN [A-Z0-9 ]+-----|(?m)^(ssh-(rsa|ed25519|dss)|ecdsa-sha2-\w+) AAAA|` +
		`^PuTTY-User-Key-File|^AGE-SECRET-KEY-`)
	// codeText has only forms that a list of mistyped names does not have.
	codeText = lazy.Regexp(`\A\s*(#!/|<\?php|<\?xml|(?i:<!doctype ))|(?m)^(` +
		`(package|import|using) (static )?[\w.*]+;|package \w+\n\s*(import|func|type|var|const) |import (\(|["'{].*|\w+ from ["'].*)$|` +
		`from [\w.]+ import |#include [<"]|require ["']|(def|func|fn|function) \w+\(|FROM \S+( AS \w+)?\n\s*[A-Z]{3,} |` +
		`(?i:(create (or replace )?(table|stream|view)|insert into) .*([(;]| as\b| with\b| select\b)|select .+ from .*;))`)
)

// otherKind says what a file is if it is plainly no list of names, and otherwise returns "". Its lines must not be shown as names.
func otherKind(file *inventory.File) string {
	extension := strings.ToLower(path.Ext(file.Path))
	text := head(file.Text)
	switch {
	case slices.Contains(keyExtensions, extension), few.ContainsAny(text, "-----", "AAAA", "PuTTY", "AGE-") && keyText().MatchString(text):
		return keyOrCertificate
	case languages[extension] != "":
		return languages[extension] + " code"
	case hasCredentials(text):
		return "a file of credentials"
	case isNamedForCredentials(file.Path):
		return "a file of credentials, judging by its name"
	case slices.Contains(markupExtensions, extension), strings.ContainsAny(text, " !<") && codeText().MatchString(text):
		return "source code or markup"
	}
	return ""
}
