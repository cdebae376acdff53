package login

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/topicvet/topicvet/internal/inventory"
)

const (
	withPlain = "security.protocol=SASL_SSL\nsasl.mechanism=PLAIN\n"
	withOAuth = "security.protocol=SASL_SSL\nsasl.mechanism=OAUTHBEARER\n"
	withTLS   = "security.protocol=SSL\n"
	plainJAAS = "sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required "
)

func read(text string) (*Login, error) {
	return Read(&inventory.File{Path: "client.properties", Text: text}, time.Second)
}

func TestJAAS(t *testing.T) {
	for text, want := range map[string][][2]string{
		`a.B required;`: nil,
		`a.B REQUIRED u = "x y" p='it"s;' bare=a-b_c$.9 ;`:   {{"u", "x y"}, {"p", `it"s;`}, {"bare", "a-b_c$.9"}},
		"a.B /* c; */ optional // p=\"no\"\n p=\"//a/*\";":   {{"p", "//a/*"}},
		`a.B required p="\"\\\t\q\101\477\0" empty="" é=ü ;`: {{"p", "\"\\\tqA'7\x00"}, {"empty", ""}, {"é", "ü"}},
		`a.B required p=${env:A_B};`:                         {{"p", "${env:A_B}"}},
	} {
		if module, got, err := parseJAAS(text); module != "a.B" || !reflect.DeepEqual(got, want) || err != nil {
			t.Errorf("%s: got %s, %q, %v; want %q", text, module, got, err, want)
		}
	}
}

func TestWholeJAASFromTheEnvironment(t *testing.T) {
	t.Setenv("JAAS", `x.PlainLoginModule required username="app" password="${env:AS_IT_IS}";`)
	l, err := read(withPlain + "sasl.jaas.config=${env:JAAS}")
	if err != nil {
		t.Fatal(err)
	}
	if _, message, _ := l.SASL.Authenticate(t.Context(), ""); string(message) != "\x00app\x00${env:AS_IT_IS}" {
		t.Errorf("got %q", message)
	}
}

func TestRefusals(t *testing.T) {
	t.Setenv("TOPICVET_EMPTY", "")
	t.Setenv("TOPICVET_SECRET", "s3cret")
	for _, c := range [][2]string{
		{"security.protocol=TLS", `client.properties:1: security.protocol: "TLS" is not one of`},
		{"sasl.mechanism=PLAIN", "security.protocol is not set"},
		{"security_protocol=SSL", "security.protocol is not set"},
		{"producer.security.protocol=SSL", "security.protocol is not set"},
		{"security.protocol=SASL_SSL", "defaults to GSSAPI"},
		{"security.protocol=SASL_SSL\nsasl.mechanisms=GSSAPI", `"GSSAPI" is not supported`},
		{"security.protocol=SASL_SSL\nsasl.mechanism=${env:TOPICVET_SECRET}", `"${env:TOPICVET_SECRET}" is not supported`},
		{"security.protocol=SASL_SSL\nsasl.mechanism=PLAIN \\\nsasl.password=s3cret", `"PLAIN sasl.password..." is not supported`},
		{withPlain, `PLAIN needs the options username=`},
		{withPlain + `sasl.password=s3cret\users`, `a \u is not followed`},
		{withPlain + plainJAAS + "\nusername=\"a\" password=\"s3cret\";", "client.properties:3: sasl.jaas.config: it must end with a semicolon"},
		{withPlain + plainJAAS + `username="a" password="s3cret;`, "a quote is not closed"},
		{withPlain + plainJAAS + `username="a" password=x!s3cret;`, `name="value"`},
		{withPlain + plainJAAS + `username="a" password="x";s3cret`, "only one login module"},
		{withPlain + "sasl.jaas.config=s3cret", `the word "required"`},
		{withPlain + "sasl.jaas.config=com.sun.security.auth.module.Krb5LoginModule required;", "Krb5LoginModule is not supported"},
		{withPlain + plainJAAS + `username="a" password="${env:TOPICVET_UNSET}";`, `"TOPICVET_UNSET" is not set`},
		{withPlain + "sasl.password=${env:TOPICVET_EMPTY}", `"TOPICVET_EMPTY" is empty`},
		{withPlain + "sasl.password=${env:A:-s3cret}", "no default"},
		{withPlain + "sasl.password=${file:/run/secrets:kafka}", `provider "file" is not supported`},
		{withPlain + "config.providers=vault\nsasl.password=${vault:kafka}", `provider "vault" is not supported`},
		{withPlain + "sasl.client.callback.handler.class=com.example.Handler", `"com.example.Handler" is not supported`},
		{withOAuth + "sasl.login.callback.handler.class=com.example.Handler", `"com.example.Handler" is not supported`},
		{withOAuth + "sasl.oauthbearer.assertion.file=a.jwt", "assertions are not supported"},
		{withOAuth + "sasl.oauthbearer.token.endpoint.url=file:/token", "needs an http or https URL"},
		{withOAuth + "sasl.oauthbearer.token.endpoint.url=https://login.example/token", "clientId and clientSecret"},
		{withTLS + "ssl.engine.factory.class=com.example.Engine", `"com.example.Engine" is not supported`},
		{withTLS + "ssl.keystore.type=BCFKS", `"BCFKS" is not supported`},
		{withTLS + "ssl.crl.location=revoked.pem", "revocation lists"},
		{withTLS + "enable.ssl.certificate.verification=false", "always checks"},
		{withTLS + "ssl.enabled.protocols=TLSv1.1", "only TLSv1.2 and TLSv1.3"},
		{withTLS + "ssl.cipher.suites=TLS_RSA_WITH_RC4_128_SHA", "none of these"},
		{withTLS + "ssl.endpoint.identification.algorithm=off", `"off" is not known`},
	} {
		if _, err := read(c[0]); err == nil || !strings.Contains(err.Error(), c[1]) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%q: got %v, want %q and no secret", c[0], err, c[1])
		}
	}
}

func TestNotices(t *testing.T) {
	for _, c := range [][2]string{
		{"acks=all\nbasic.auth.user.info=${env:TOPICVET_UNSET}\nschema.registry.ssl.truststore.location=x\nsasl.login.refresh.window.factor=1", ""},
		{withTLS + "ssl.trustore.location=x\nsasl.mechanism=PLAIN", "ssl.trustore.location and sasl.mechanism are not used with security.protocol=SSL"},
		{"security.protocol=PLAINTEXT\nssl.keystore.password=x", "ssl.keystore.password is not used with security.protocol=PLAINTEXT"},
		{withPlain + plainJAAS + `username="a" password="b" serviceName="kafka";`, "serviceName is not used in sasl.jaas.config with PLAIN"},
	} {
		l, err := read(c[0])
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.TrimPrefix(strings.Join(l.Notices, "\n"), "client.properties: "); got != c[1] {
			t.Errorf("%q: got %q, want %q", c[0], got, c[1])
		}
	}
}
