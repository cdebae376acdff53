package cluster_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
)

const saslPlaintext = "security.protocol=SASL_PLAINTEXT"

func jaas(module, options string) string {
	return "sasl.jaas.config=org.example." + module + "LoginModule required " + options + ";"
}

func loginAs(user, password string) string {
	return jaas("Scram", fmt.Sprintf(`username="%s" password="%s"`, user, password))
}

func TestPasswords(t *testing.T) {
	ca := issue(nil, "Test CA")
	const awkward = secret + `"\;${env:X}`
	t.Setenv("KAFKA_PASSWORD", awkward)
	for _, mechanism := range []string{"PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"} {
		t.Run(mechanism, func(t *testing.T) {
			_, address := start(t, kfake.EnableSASL(), kfake.Superuser(mechanism, "app", awkward), kfake.TLS(issue(ca, "broker", forLoopback).serverTLS(nil)))
			common := "security.protocol=sasl_ssl\nsasl.mechanism=" + mechanism + "\n" + trusting(ca)
			connect(t, optionsFor(address, common, loginAs("app", "${env:KAFKA_PASSWORD}")))
			connect(t, optionsFor(address, common, "sasl.username=app", "sasl.password=${env:KAFKA_PASSWORD}"))
			refused(t, optionsFor(address, common, loginAs("app", secret)), address, mechanism+" login", "Check the user name and the password")
			refused(t, optionsFor(address, ssl, trusting(ca)), address, "requires a SASL login, with PLAIN, SCRAM-SHA-256 or",
				"security.protocol=SASL_SSL")
		})
	}
}

// standIn starts a broker that takes one mechanism, and a first message that
// contains all of wanted. It repeats a message that it refuses, secrets and all.
func standIn(t *testing.T, mechanism, success string, wanted ...string) string {
	fake, address := start(t)
	fake.ControlKey(kmsg.SASLHandshake.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		fake.KeepControl()
		response := request.ResponseKind().(*kmsg.SASLHandshakeResponse)
		response.SupportedMechanisms = []string{mechanism}
		if request.(*kmsg.SASLHandshakeRequest).Mechanism != mechanism {
			response.ErrorCode = kerr.UnsupportedSaslMechanism.Code
		}
		return response, nil, true
	})
	fake.ControlKey(kmsg.SASLAuthenticate.Int16(), func(request kmsg.Request) (kmsg.Response, error, bool) {
		fake.KeepControl()
		message := string(request.(*kmsg.SASLAuthenticateRequest).SASLAuthBytes)
		response := request.ResponseKind().(*kmsg.SASLAuthenticateResponse)
		response.SASLAuthBytes = []byte(success)
		for _, part := range wanted {
			if !strings.Contains(message, part) {
				response.ErrorCode, response.ErrorMessage = kerr.SaslAuthenticationFailed.Code, new("refused "+message)
			}
		}
		return response, nil, true
	})
	return address
}

func TestRefusedLogins(t *testing.T) {
	address := standIn(t, "PLAIN", "", "another password")
	refused(t, optionsFor(address, saslPlaintext, "sasl.mechanism=PLAIN", loginAs("app", secret)), "the PLAIN login failed: refused", "[hidden]")
	refused(t, optionsFor(address, saslPlaintext, "sasl.mechanism=SCRAM-SHA-256", loginAs("app", secret)), "does not have SCRAM-SHA-256 enabled", "one that it has: PLAIN")
}

func TestOAuth(t *testing.T) {
	const clientSecret, token = secret + "+/", "token-" + secret
	var issued atomic.Int32
	endpoint := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		id, password, _ := r.BasicAuth()
		if id != "app" || password != clientSecret || r.FormValue("grant_type") != "client_credentials" || r.FormValue("scope") != "kafka read" {
			w.WriteHeader(http.StatusUnauthorized)
			fmt.Fprintf(w, `{"error": "invalid_client", "error_description": %q}`, password)
			return
		}
		issued.Add(1)
		fmt.Fprintf(w, `{"access_token": %q, "token_type": "Bearer", "expires_in": 3600}`, token)
	}))
	defer endpoint.Close()
	address := standIn(t, "OAUTHBEARER", "", "auth=Bearer "+token+"\x01", "\x01logicalCluster=lkc-1\x01")
	common := saslPlaintext + "\nsasl.mechanism=OAUTHBEARER\nsasl.oauthbearer.token.endpoint.url=" + endpoint.URL + "/token?key=" + secret
	trust := `ssl.truststore.location="` + write(t, []byte(pemOf("CERTIFICATE", endpoint.Certificate().Raw))) + `" `
	const client, extension = `clientId="app" clientSecret="` + clientSecret + `" scope="kafka read" `, `extension_logicalCluster="lkc-1"`

	connect(t, optionsFor(address, common, jaas("OAuthBearer", trust+client+extension),
		"sasl.login.callback.handler.class=org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler"))
	if got := issued.Load(); got != 1 {
		t.Errorf("%d tokens were fetched, want one for all connections", got)
	}
	connect(t, optionsFor(address, common, jaas("OAuthBearer", trust+extension), "sasl.oauthbearer.scope=kafka read",
		"sasl.oauthbearer.client.credentials.client.id=app", "sasl.oauthbearer.client.credentials.client.secret="+clientSecret))

	refused(t, optionsFor(address, common, jaas("OAuthBearer", trust+client), "sasl.oauthbearer.header.urlencode=true"),
		"cannot get an OAuth token from "+endpoint.URL+"/token: ", `status 401 and "invalid_client"`)
	refused(t, optionsFor(address, common, jaas("OAuthBearer", client)), "cannot get an OAuth token", "not trusted")
	refused(t, optionsFor(address, common, jaas("OAuthBearer", trust+client)), address, "the OAUTHBEARER login failed", "Bearer [hidden]")
}

// isolateAWS leaves the SDK nothing of this machine's to find, and no address
// but that of a stand-in for STS.
func isolateAWS(t *testing.T, profiles string) {
	sts := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("RoleArn") != "arn:aws:iam::1:role/admin" || r.FormValue("ExternalId") != "x1" || !strings.Contains(r.Header.Get("Authorization"), "PROFILEKEY/") {
			w.WriteHeader(http.StatusForbidden)
			fmt.Fprintf(w, "<ErrorResponse><Error><Code>AccessDenied</Code><Message>%s</Message></Error></ErrorResponse>", secret)
			return
		}
		fmt.Fprintf(w, `<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>ROLEKEY</AccessKeyId>
			<SecretAccessKey>%[1]s</SecretAccessKey><SessionToken>session-%[1]s</SessionToken>
			<Expiration>2999-01-01T00:00:00Z</Expiration></Credentials></AssumeRoleResult></AssumeRoleResponse>`, secret)
	}))
	t.Cleanup(sts.Close)
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "AWS_") {
			t.Setenv(name, "")
		}
	}
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	t.Setenv("AWS_ENDPOINT_URL", sts.URL)
	t.Setenv("AWS_CONFIG_FILE", filepath.Join(t.TempDir(), "none"))
	t.Setenv("AWS_SHARED_CREDENTIALS_FILE", write(t, []byte(profiles)))
	t.Setenv("AWS_REGION", "eu-west-2")
}

func TestIAM(t *testing.T) {
	isolateAWS(t, "[team]\naws_access_key_id=PROFILEKEY\naws_secret_access_key="+secret)
	const common = saslPlaintext + "\nsasl.mechanism=AWS_MSK_IAM\nsasl.client.callback.handler.class=software.amazon.msk.auth.iam.IAMClientCallbackHandler"
	const role = ` awsRoleArn="arn:aws:iam::1:role/admin" awsRoleExternalId="x1"`
	const caller = ` awsRoleAccessKeyId="PROFILEKEY" awsRoleSecretAccessKey="` + secret + `"`
	taking := func(key string) string {
		return standIn(t, "AWS_MSK_IAM", "{}", `"x-amz-credential":"`+key+"/", "/eu-west-2/kafka-cluster/aws4_request")
	}
	refused(t, optionsFor(taking("ENVKEY"), common, jaas("IAM", "")), "cannot get AWS credentials", "AWS_PROFILE")

	t.Setenv("AWS_ACCESS_KEY_ID", "ENVKEY")
	t.Setenv("AWS_SECRET_ACCESS_KEY", secret)
	connect(t, optionsFor(taking("ENVKEY"), common, jaas("IAM", "")))
	connect(t, optionsFor(taking("PROFILEKEY"), common, jaas("IAM", "awsProfileName=team")))
	connect(t, optionsFor(taking("ROLEKEY"), common, jaas("IAM", role+caller)))

	both := optionsFor(taking("PROFILEKEY"), common, jaas("IAM", "awsProfileName=team"+role))
	var warnings []string
	both.Warn = func(text string) { warnings = append(warnings, text) }
	connect(t, both)
	if len(warnings) != 1 || !strings.Contains(warnings[0], "awsRoleArn is not used beside awsProfileName") {
		t.Errorf("the warnings are %q", warnings)
	}

	refused(t, optionsFor(taking("ENVKEY"), common, jaas("IAM", "awsProfileName=absent")), "cannot get AWS credentials", "absent")
	refused(t, optionsFor(taking("ROLEKEY"), common, jaas("IAM", role)), "for the role arn:aws:iam::1:role/admin", "AccessDenied")
	refused(t, optionsFor(taking("ENVKEY"), common, jaas("IAM", role+caller)), "the AWS_MSK_IAM login failed", "kafka-cluster:Connect")
}
