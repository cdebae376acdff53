// Package login turns a Java client.properties into TLS settings and a SASL
// mechanism. It accepts librdkafka's names for the same settings too.
//
// No error or notice contains a secret. A security setting is obeyed, refused or
// named in a notice, but never silently ignored.
package login

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/sasl"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// Login is how a client logs in to a cluster.
type Login struct {
	// Protocol is the security.protocol, in upper case.
	Protocol string
	ClientID string
	// TLS and SASL are nil if the protocol does not use them.
	TLS  *TLS
	SASL sasl.Mechanism
	// UsesAWS is set if the login is signed with an AWS identity.
	UsesAWS bool
	// Notices name the security settings that have no effect.
	Notices []string

	settings *settings
	timeout  time.Duration
	// fetch gets the credentials that come from another service.
	fetch func(context.Context) error
}

const plaintext = "PLAINTEXT"

var protocols = []string{plaintext, "SSL", "SASL_PLAINTEXT", "SASL_SSL"}

// Read reads the file and the stores that it names, and uses no network. A nil
// file means plaintext. The timeout limits each later fetch of credentials.
func Read(file *inventory.File, timeout time.Duration) (*Login, error) {
	s, err := readSettings(file)
	if err != nil {
		return nil, err
	}
	l := &Login{settings: s, timeout: timeout, ClientID: s.get("client.id")}
	l.readProtocol()
	if strings.HasSuffix(l.Protocol, "SSL") {
		l.TLS = readTLS(s)
	}
	if strings.HasPrefix(l.Protocol, "SASL") {
		l.readSASL()
	}
	if s.err != nil {
		return nil, s.err
	}
	if unused := slices.DeleteFunc(s.unread(), func(key string) bool { return !isSecurityKey(key) }); len(unused) > 0 {
		l.notice(unused, "with security.protocol="+l.Protocol)
	}
	return l, nil
}

func (l *Login) readProtocol() {
	const key = "security.protocol"
	s := l.settings
	stated := strings.ToUpper(s.get(key))
	l.Protocol = cmp.Or(stated, plaintext)
	if !slices.Contains(protocols, l.Protocol) {
		s.fail(key, "%s is not one of %s", s.shown(key), prose.Or(protocols))
	}
	if unread := s.unread(); stated == "" {
		if i := slices.IndexFunc(unread, isSecurityKey); i >= 0 {
			s.fail(unread[i], "it would have no effect, because security.protocol is not set and defaults to plaintext; set that to %s",
				prose.Or(protocols))
		}
	}
}

func (l *Login) notice(unused []string, where string) {
	l.Notices = append(l.Notices, fmt.Sprintf("%s: %s %s not used %s",
		l.settings.path, prose.And(unused), prose.ForCount(len(unused), "is", "are"), where))
}

// Bootstrap returns a file's own list of brokers, if it has one. It opens no store and needs no secret.
func Bootstrap(file *inventory.File) (string, error) {
	s, err := readSettings(file)
	if err != nil {
		return "", err
	}
	list := s.get("bootstrap.servers", "metadata.broker.list")
	return list, s.err
}

// Fetch gets any token or cloud credentials ahead of the first connection, so
// that a failure there is not blamed on a broker.
func (l *Login) Fetch(ctx context.Context) error {
	if l.fetch == nil {
		return nil
	}
	return l.fetch(ctx)
}

// Redact hides every known secret in a text that came from elsewhere.
func (l *Login) Redact(text string) string { return l.settings.secrets.redact(text) }

// tuning lists the prefixes of keys that affect neither trust nor identity.
var tuning = []string{
	"sasl.login.refresh.", "sasl.login.retry.", "sasl.login.connect.timeout.ms", "sasl.login.read.timeout.ms",
	"ssl.keymanager.algorithm", "ssl.trustmanager.algorithm", "ssl.secure.random.implementation",
}

// isSecurityKey also matches misspelt keys, and those with another tool's prefix.
func isSecurityKey(key string) bool {
	if slices.ContainsFunc(tuning, func(start string) bool { return strings.HasPrefix(key, start) }) {
		return false
	}
	words := strings.FieldsFunc(strings.ToLower(key), func(r rune) bool { return r == '.' || r == '_' || r == '-' })
	if len(words) < 2 {
		return false
	}
	return slices.Contains([]string{"ssl", "sasl", "security"}, words[0]) || strings.HasSuffix(strings.Join(words, "."), "security.protocol")
}
