package login

import (
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/sasl/plain"
	"github.com/twmb/franz-go/pkg/sasl/scram"

	"github.com/topicvet/topicvet/internal/text/glyph"
	"github.com/topicvet/topicvet/internal/text/prose"
)

const (
	handlerKey      = "sasl.client.callback.handler.class"
	loginHandlerKey = "sasl.login.callback.handler.class"
	kafkaSecurity   = "org.apache.kafka.common.security."
)

var mechanisms = []string{"PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512", "OAUTHBEARER", "AWS_MSK_IAM"}

func (l *Login) readSASL() {
	s := l.settings
	key := s.which("sasl.mechanism", "sasl.mechanisms")
	mechanism := strings.ToUpper(s.get(key))
	if mechanism == "" {
		s.fail(key, "it is not set and defaults to GSSAPI (Kerberos), which is not supported; topicvet supports %s", prose.And(mechanisms))
	} else if !slices.Contains(mechanisms, mechanism) {
		s.fail(key, "%s is not supported; topicvet supports %s", s.shown(key), prose.And(mechanisms))
	}
	s.onlyClass("sasl.login.class")
	module, options := readJAAS(s)
	// Kafka accepts either of these two modules for PLAIN and SCRAM alike.
	modules := []string{"PlainLoginModule", "ScramLoginModule"}
	switch mechanism {
	case "OAUTHBEARER":
		modules = []string{"OAuthBearerLoginModule"}
	case "AWS_MSK_IAM":
		modules = []string{"IAMLoginModule"}
	}
	if module != "" && !slices.Contains(modules, module[strings.LastIndexByte(module, '.')+1:]) {
		s.fail(jaasKey, "the login module %s is not supported with %s; use %s", glyph.Visible(module), mechanism, prose.Or(modules))
	}
	switch handler := s.get(loginHandlerKey); {
	case mechanism == "OAUTHBEARER" && handler == iamTokenHandler:
		l.readIAMTokens(options)
	case mechanism == "OAUTHBEARER" && handler == strimziHandler:
		l.readStrimziOAuth(options)
	case mechanism == "OAUTHBEARER":
		l.readOAuth(options)
	case mechanism == "AWS_MSK_IAM":
		l.readIAM(options)
	default:
		l.readPassword(mechanism, options)
	}
	if unused := options.unread(); len(unused) > 0 {
		l.notice(unused, "in "+jaasKey+" with "+mechanism)
	}
}

func (l *Login) readPassword(mechanism string, options *settings) {
	s := l.settings
	s.onlyClass(handlerKey, kafkaSecurity+"authenticator.SaslClientCallbackHandler")
	s.onlyClass(loginHandlerKey)
	user, password := options.get("username"), options.secret("password")
	if user == "" && password == "" {
		user, password = s.get("sasl.username"), s.secret("sasl.password")
	}
	if user == "" || password == "" {
		s.fail(jaasKey, `%s needs the options username="..." and password="..." here, or else sasl.username and sasl.password`, mechanism)
	}
	if mechanism == "PLAIN" {
		l.SASL = plain.Auth{User: user, Pass: password}.AsMechanism()
		return
	}
	auth := scram.Auth{User: user, Pass: password, IsToken: strings.EqualFold(options.get("tokenauth"), "true")}
	l.SASL = auth.AsSha256Mechanism()
	if mechanism == "SCRAM-SHA-512" {
		l.SASL = auth.AsSha512Mechanism()
	}
}
