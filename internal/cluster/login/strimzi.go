package login

import (
	"cmp"
	"net/url"
	"os"
	"strings"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
)

const strimziHandler = "io.strimzi.kafka.oauth.client.JaasClientOauthLoginCallbackHandler"

// otherStrimziGrants are the options that make Strimzi's handler use something other than a client secret.
var otherStrimziGrants = []string{
	"oauth.access.token", "oauth.access.token.location", "oauth.refresh.token", "oauth.refresh.token.location",
	"oauth.password.grant.username", "oauth.client.assertion", "oauth.client.assertion.location",
}

func (l *Login) readStrimziOAuth(options *settings) {
	s := l.settings
	s.onlyClass(handlerKey, oauthClientHandler)
	for _, key := range otherStrimziGrants {
		if strimziValue(options, key) != "" {
			s.fail(jaasKey, "%s is not supported; use oauth.client.id and oauth.client.secret", key)
		}
	}
	config := clientcredentials.Config{
		TokenURL:       strimziValue(options, "oauth.token.endpoint.uri"),
		ClientID:       strimziValue(options, "oauth.client.id"),
		ClientSecret:   s.secrets.add(strimziValue(options, "oauth.client.secret")),
		Scopes:         strings.Fields(strimziValue(options, "oauth.scope")),
		EndpointParams: url.Values{},
		AuthStyle:      oauth2.AuthStyleInHeader,
	}
	for parameter, key := range map[string]string{"audience": "oauth.audience", "grant_type": "oauth.client.credentials.grant.type"} {
		if value := strimziValue(options, key); value != "" {
			config.EndpointParams.Set(parameter, value)
		}
	}
	endpoint := webAddress(config.TokenURL)
	if endpoint == nil || config.ClientID == "" || config.ClientSecret == "" {
		s.fail(jaasKey, "Strimzi's handler needs oauth.client.id, oauth.client.secret, "+
			"and an http or https URL in oauth.token.endpoint.uri")
		return
	}
	l.useTokens(tokenRequest{
		config: config, endpoint: endpoint, encodesLogin: true,
		trust: readTLS(strimziTLS(options)), trustOption: "oauth.ssl.truststore.location",
		extensions: optionsUnder(options, "oauth.sasl.extension."),
	})
}

// strimziValue returns an option. As in Strimzi, an environment variable such as OAUTH_CLIENT_ID comes first.
func strimziValue(options *settings, key string) string {
	variable := strings.ToUpper(strings.ReplaceAll(key, ".", "_"))
	return cmp.Or(os.Getenv(variable), os.Getenv(key), options.get(key))
}

// strimziTLS returns the options for trusting the token endpoint, under Kafka's names.
func strimziTLS(options *settings) *settings {
	renamed := &settings{reading: options.reading, read: map[string]bool{}, verbatim: true, place: options.place}
	for _, key := range []string{"ssl.truststore.location", "ssl.truststore.certificates",
		"ssl.truststore.password", "ssl.truststore.type"} {
		renamed.add(key, strimziValue(options, "oauth."+key))
	}
	const hostCheck = "ssl.endpoint.identification.algorithm"
	if strimziValue(options, "oauth."+hostCheck) == "" && options.has("oauth."+hostCheck) {
		renamed.add(hostCheck, "")
	}
	return renamed
}
