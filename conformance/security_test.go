//go:build conformance

package conformance

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"

	"github.com/topicvet/topicvet/conformance/kafka"
)

// storeSecret is in every password here, so that a leak is easy to see.
const storeSecret = "hunter2-s3cret"

// makeStores has the JDK's keytool make an authority, the broker's key, and the
// client's stores in both formats.
func makeStores(t *testing.T, dir string) {
	t.Helper()
	const signed = " -keyalg RSA -signer ca -keystore all.p12"
	const copied = "-importkeystore -srckeystore all.p12 -srcstorepass " + storeSecret
	for _, line := range []string{
		"-genkeypair -alias ca -dname CN=ca -ext bc:c -keyalg RSA -keystore all.p12",
		"-genkeypair -alias broker -dname CN=broker -ext san=ip:127.0.0.1" + signed,
		"-genkeypair -alias app -dname CN=app" + signed,
		"-exportcert -alias ca -rfc -file ca.pem -keystore all.p12",
		copied + " -srcalias broker -destkeystore broker.p12",
		copied + " -srcalias app -destkeystore app.p12",
		copied + " -srcalias app -destkeystore app.jks -deststoretype JKS -destkeypass key-" + storeSecret,
		"-importcert -alias ca -file ca.pem -keystore app.p12",
		"-importcert -alias ca -file ca.pem -keystore trust.p12",
		"-importcert -alias ca -file ca.pem -keystore trust.jks -storetype JKS",
	} {
		keytool := exec.CommandContext(t.Context(), "keytool", append(strings.Fields(line), "-noprompt", "-storepass", storeSecret)...)
		keytool.Dir = dir
		if out, err := keytool.CombinedOutput(); err != nil {
			t.Fatalf("keytool %s: %v\n%s", line, err, out)
		}
	}
}

func startSecured(t *testing.T, dir string) *kafka.Cluster {
	t.Helper()
	const modules = "org.apache.kafka.common.security."
	broker := kafka.MustStart(t, kafka.Options{
		Listeners: []kafka.Listener{{Name: "MTLS", Protocol: "SSL"}, {Name: "LOGIN", Protocol: "SASL_SSL"}},
		FormatArgs: []string{
			"--add-scram", "SCRAM-SHA-512=[name=admin,password=" + storeSecret + "]",
			"--add-scram", "SCRAM-SHA-256=[name=guest,password=" + storeSecret + "]",
		},
		Properties: map[string]string{
			"ssl.keystore.location": filepath.Join(dir, "broker.p12"), "ssl.keystore.password": storeSecret,
			"ssl.truststore.location": filepath.Join(dir, "trust.p12"), "ssl.truststore.password": storeSecret,
			"listener.name.mtls.ssl.client.auth": "required",

			"sasl.enabled.mechanisms":                            "SCRAM-SHA-256,SCRAM-SHA-512,OAUTHBEARER",
			"listener.name.login.scram-sha-256.sasl.jaas.config": modules + "scram.ScramLoginModule required;",
			"listener.name.login.scram-sha-512.sasl.jaas.config": modules + "scram.ScramLoginModule required;",
			"listener.name.login.oauthbearer.sasl.jaas.config":   modules + `oauthbearer.OAuthBearerLoginModule required unsecuredLoginStringClaim_sub="broker";`,

			"authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
			"super.users":           "User:ANONYMOUS;User:CN=app;User:admin;User:quoted",
		},
	})
	admin := broker.MustAdmin(t)
	// One password needs each kind of escape, to show that Java and topicvet read a file alike.
	quoted := kadm.UpsertSCRAM{User: "quoted", Mechanism: kadm.ScramSha512, Iterations: 4096, Password: storeSecret + `"\;A //`}
	if _, err := admin.AlterUserSCRAMs(t.Context(), nil, []kadm.UpsertSCRAM{quoted}); err != nil {
		t.Fatal(err)
	}
	if _, err := admin.CreateTopic(t.Context(), 1, 1, nil, "secured.orders"); err != nil {
		t.Fatal(err)
	}
	return broker
}

// unsignedTokens stands in for an identity provider. Kafka's default validator takes its tokens.
func unsignedTokens(t *testing.T) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		user, _, _ := r.BasicAuth()
		claims := fmt.Appendf(nil, `{"sub": %q, "exp": %d}`, user, time.Now().Add(time.Hour).Unix())
		encode := base64.RawURLEncoding.EncodeToString
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"access_token": "%s.%s."}`, encode([]byte(`{"alg": "none"}`)), encode(claims))
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestSecuredListeners(t *testing.T) {
	binary, dir := kafka.MustBinary(t), t.TempDir()
	makeStores(t, dir)
	broker := startSecured(t, dir)
	plain, mutual, login := broker.Bootstrap(), broker.Addrs("MTLS")[0], broker.Addrs("LOGIN")[0]

	const (
		tls       = "security.protocol=SSL\n"
		passwords = "ssl.keystore.password=${env:STORE_SECRET}\nssl.truststore.password=${env:STORE_SECRET}\n"
		trust     = "ssl.truststore.location=trust.jks\n"
		jks       = "ssl.keystore.location=app.jks\nssl.key.password=key-${env:STORE_SECRET}\n" + passwords
		sasl      = "security.protocol=SASL_SSL\n" + trust
		found     = "name: secured.orders"
	)
	scram := func(mechanism, user, password string) string {
		return fmt.Sprintf("sasl.mechanism=%s\nsasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required \\\n  username=%s password=\"%s\";\n", mechanism, user, password)
	}
	quoted := sasl + scram("SCRAM-SHA-512", "quoted", storeSecret+`\\"\\\\;\\101 //`)
	oauth := sasl + "sasl.mechanism=OAUTHBEARER\nsasl.oauthbearer.token.endpoint.url=" + unsignedTokens(t) +
		"\nsasl.oauthbearer.client.credentials.client.id=admin\nsasl.oauthbearer.client.credentials.client.secret=" + storeSecret
	save := func(t *testing.T, properties string) {
		writeFile(t, filepath.Join(dir, "client.properties"), properties)
	}

	for _, c := range []struct {
		name, address, properties string
		status                    int
		want                      string
	}{
		{"version", plain, "", 0, "(Kafka " + strings.Join(strings.Split(kafka.Version(), ".")[:2], ".") + ")"},
		{"mTLS from JKS", mutual, tls + trust + jks, 0, found},
		{"mTLS from PKCS12", mutual, tls + passwords + "ssl.keystore.location=app.p12\nssl.truststore.location=trust.p12", 0, found},
		{"one store for both", mutual, tls + passwords + "ssl.keystore.location=app.p12\nssl.truststore.location=app.p12", 0, found},
		{"PEM over TLS 1.2", mutual, tls + jks + "ssl.truststore.location=ca.pem\nssl.enabled.protocols=TLSv1.2", 0, found},
		{"SCRAM", login, sasl + scram("SCRAM-SHA-512", "admin", storeSecret), 0, found},
		{"quoting", login, quoted, 0, found},
		{"OAuth", login, oauth, 0, found},
		{"hidden topics", login, sasl + scram("SCRAM-SHA-256", "guest", storeSecret), 0, "ACLs do not cover every topic"},

		{"TLS to plaintext", plain, tls, 2, "probably plaintext"},
		{"plaintext to TLS", mutual, "", 2, "probably uses TLS"},
		{"untrusted", mutual, tls + jks, 2, "not trusted: it was issued by CN=ca"},
		{"another host", strings.Replace(mutual, "127.0.0.1", "localhost", 1), tls + trust + jks, 2, "another host"},
		{"no certificate", mutual, tls + trust, 2, "requires a client certificate"},
		{"no certificate over TLS 1.2", mutual, tls + trust + "ssl.protocol=TLSv1.2", 2, "requires a client certificate"},
		{"no login", login, tls + trust, 2, "requires a SASL login, with "},
		{"needless login", plain, "security.protocol=SASL_PLAINTEXT\n" + scram("PLAIN", "admin", storeSecret), 2, "does not expect a SASL login"},
		{"wrong password", login, sasl + scram("SCRAM-SHA-512", "admin", "not-"+storeSecret), 2, "the SCRAM-SHA-512 login failed"},
		{"wrong mechanism", login, sasl + scram("PLAIN", "admin", storeSecret), 2, "Set sasl.mechanism to one that it has"},
	} {
		t.Run(c.name, func(t *testing.T) {
			save(t, c.properties)
			export := exec.CommandContext(t.Context(), binary, "export", "-b", c.address, "--command-config", "client.properties")
			export.Dir, export.Env = dir, append(os.Environ(), "STORE_SECRET="+storeSecret)
			out, err := export.CombinedOutput()
			text := string(out)
			t.Log(text)
			if export.ProcessState.ExitCode() != c.status || !strings.Contains(text, c.want) || !strings.Contains(text, c.address) || strings.Contains(text, storeSecret) {
				t.Errorf("got %v; want status %d, the address, %q and no secret", err, c.status, c.want)
			}
			if c.want == found && strings.Contains(text, "warning") {
				t.Error("a needless warning")
			}
		})
	}

	t.Run("hidden groups", func(t *testing.T) {
		for user, properties := range map[string]string{"quoted": quoted, "guest": sasl + scram("SCRAM-SHA-256", "guest", storeSecret)} {
			save(t, properties)
			check := exec.CommandContext(t.Context(), binary, "check", "-n", "orders", "-b", login, "--command-config", "client.properties")
			check.Dir = dir
			if out, err := check.CombinedOutput(); err != nil || strings.Contains(string(out), "do not cover every group") != (user == "guest") {
				t.Errorf("%s: %v\n%s", user, err, out)
			}
		}
		if topics, err := broker.MustAdmin(t).ListTopicsWithInternal(t.Context()); err != nil || len(topics) != 1 {
			t.Errorf("looking made topics: %v, %v", topics.Names(), err)
		}
	})

	t.Run("Java reads the quoting alike", func(t *testing.T) {
		save(t, quoted)
		list := kafka.MustJava(t, "org.apache.kafka.tools.TopicCommand", "--bootstrap-server", login, "--command-config", "client.properties", "--list")
		list.Dir = dir
		if out, err := list.CombinedOutput(); err != nil || !strings.Contains(string(out), "secured.orders") {
			t.Errorf("%v\n%s", err, out)
		}
	})
}
