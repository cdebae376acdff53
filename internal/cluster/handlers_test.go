package cluster_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/topicvet/topicvet/internal/cluster/login"
)

const bearerWithHandler = saslPlaintext + "\nsasl.mechanism=OAUTHBEARER\nsasl.login.callback.handler.class="

func TestStrimziHandler(t *testing.T) {
	const clientSecret, token = secret + "+/", "token-" + secret
	endpoint := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		id, password, _ := r.BasicAuth()
		if id != "app" || password != url.QueryEscape(clientSecret) || r.FormValue("scope") != "kafka" ||
			r.FormValue("audience") != "brokers" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		fmt.Fprintf(w, `{"access_token": %q, "token_type": "Bearer", "expires_in": 3600}`, token)
	}))
	defer endpoint.Close()
	address := standIn(t, "OAUTHBEARER", "", "auth=Bearer "+token+"\x01", "\x01team=shop\x01")
	const common = bearerWithHandler + "io.strimzi.kafka.oauth.client.JaasClientOauthLoginCallbackHandler"
	client := `oauth.token.endpoint.uri="` + endpoint.URL + `" oauth.client.id="app" oauth.scope="kafka" oauth.audience="brokers" ` +
		`oauth.sasl.extension.team="shop" `
	trust := `oauth.ssl.truststore.location="` + write(t, []byte(pemOf("CERTIFICATE", endpoint.Certificate().Raw))) + `" `
	const withSecret = `oauth.client.secret="` + clientSecret + `" `

	options := optionsFor(address, common, jaas("OAuthBearer", client+trust+withSecret))
	options.Warn = func(text string) { t.Error(text) }
	connect(t, options)
	refused(t, optionsFor(address, common), "needs oauth.client.id")
	refused(t, optionsFor(address, common, jaas("OAuthBearer", client+withSecret)), "the option oauth.ssl.truststore.location")
	refused(t, optionsFor(address, common, jaas("OAuthBearer", client+withSecret+`oauth.ssl.truststore.location="absent"`)),
		`cannot read "absent"`)
	refused(t, optionsFor(address, common, jaas("OAuthBearer", client+`oauth.refresh.token="`+secret+`"`)),
		"oauth.refresh.token is not supported")

	t.Setenv("OAUTH_CLIENT_SECRET", clientSecret)
	connect(t, optionsFor(address, common, jaas("OAuthBearer", client+trust+`oauth.client.secret="old"`)))
}

func TestIAMTokens(t *testing.T) {
	isolateAWS(t, "[team]\naws_access_key_id=PROFILEKEY\naws_secret_access_key="+secret)
	const handler = "software.amazon.msk.auth.iam.IAMOAuthBearerLoginCallbackHandler"
	file := []string{
		bearerWithHandler + handler, "sasl.client.callback.handler.class=" + handler, jaas("OAuthBearer", "awsProfileName=team"),
	}
	connect(t, optionsFor(standIn(t, "OAUTHBEARER", "", "auth=Bearer "), file...))
	refused(t, optionsFor(standIn(t, "OAUTHBEARER", "", "another token"), file...), "Bearer [hidden]", "kafka-cluster:Connect")

	// This only makes the first message. No address is dialled.
	mechanism := must(login.Read(optionsFor("", file...).Properties, time.Minute)).SASL
	for address, region := range map[string]string{
		"127.0.0.1:9098": "eu-west-2",
		"b-1.x.c2.kafka.us-gov-east-1.amazonaws.com:9098": "us-gov-east-1",
	} {
		_, message, err := mechanism.Authenticate(t.Context(), address)
		if err != nil {
			t.Fatal(err)
		}
		_, token, _ := strings.Cut(strings.TrimRight(string(message), "\x01"), "Bearer ")
		signed := must(url.Parse(string(must(base64.RawURLEncoding.DecodeString(token)))))
		query := signed.Query()
		wantScope := "PROFILEKEY/" + query.Get("X-Amz-Date")[:8] + "/" + region + "/kafka-cluster/aws4_request"
		if signed.Host != "kafka."+region+".amazonaws.com" || query.Get("Action") != "kafka-cluster:Connect" ||
			query.Get("X-Amz-Credential") != wantScope || query.Get("X-Amz-Expires") != "900" || len(query.Get("X-Amz-Signature")) != 64 {
			t.Errorf("%s: the token is %s", address, signed)
		}
	}
}
