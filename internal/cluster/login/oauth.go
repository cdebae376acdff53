package login

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/twmb/franz-go/pkg/sasl/oauth"
	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"github.com/topicvet/topicvet/internal/text/glyph"
)

const (
	oauthKey    = "sasl.oauthbearer."
	oauthClass  = kafkaSecurity + "oauthbearer."
	endpointKey = oauthKey + "token.endpoint.url"

	oauthClientHandler = oauthClass + "internals.OAuthBearerSaslClientCallbackHandler"
)

func (l *Login) readOAuth(options *settings) {
	s := l.settings
	s.onlyClass(loginHandlerKey, oauthClass+"OAuthBearerLoginCallbackHandler", oauthClass+"secured.OAuthBearerLoginCallbackHandler")
	s.onlyClass(handlerKey, oauthClientHandler)
	s.onlyClass(oauthKey+"jwt.retriever.class", oauthClass+"DefaultJwtRetriever", oauthClass+"ClientCredentialsJwtRetriever")
	s.refuse("signed assertions are not supported; use a client id and secret", oauthKey+"assertion.file",
		oauthKey+"assertion.private.key.file")
	isLibrdkafka := strings.EqualFold(s.get(oauthKey+"method"), "oidc")

	// The file's own keys, which Kafka 4.1 added, win over the module's options.
	either := func(option string, keys ...string) string {
		if value := s.get(keys...); value != "" {
			return value
		}
		return options.get(option)
	}
	config := clientcredentials.Config{
		TokenURL:     s.get(endpointKey),
		ClientID:     either("clientId", oauthKey+"client.credentials.client.id", oauthKey+"client.id"),
		ClientSecret: s.secrets.add(either("clientSecret", oauthKey+"client.credentials.client.secret", oauthKey+"client.secret")),
		Scopes:       strings.Fields(either("scope", oauthKey+"scope")),
		AuthStyle:    oauth2.AuthStyleInHeader,
	}
	endpoint := webAddress(config.TokenURL)
	if endpoint == nil {
		s.fail(endpointKey, "OAUTHBEARER needs an http or https URL here; only the client credentials grant is supported")
		return
	}
	if config.ClientID == "" || config.ClientSecret == "" {
		s.fail(oauthKey+"client.credentials.client.id",
			"OAUTHBEARER needs this and its client.secret, or else the options clientId and clientSecret in %s", jaasKey)
	}
	l.useTokens(tokenRequest{
		config: config, endpoint: endpoint,
		encodesLogin: strings.EqualFold(s.get(oauthKey+"header.urlencode"), "true") && !isLibrdkafka,
		// As in Java, the module's own ssl options say whom to trust for a token.
		trust: readTLS(options), trustOption: "ssl.truststore.location",
		extensions: readExtensions(s, options),
	})
}

// webAddress returns nil for anything but an http or https URL.
func webAddress(text string) *url.URL {
	address, err := url.Parse(text)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil
	}
	return address
}

// A tokenRequest is a client credentials grant, whichever handler's options describe it.
type tokenRequest struct {
	config   clientcredentials.Config
	endpoint *url.URL
	// encodesLogin says that the client's id and secret are URL-encoded.
	encodesLogin bool
	trust        *TLS
	// trustOption is the option that names a trust store for the endpoint.
	trustOption string
	extensions  map[string]string
}

func (l *Login) useTokens(r tokenRequest) {
	source := &tokenSource{login: l, config: r.config, trustOption: r.trustOption}
	source.shown = r.endpoint.Scheme + "://" + r.endpoint.Host + r.endpoint.EscapedPath()
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}
	transport.TLSClientConfig = r.trust.For(r.endpoint.Hostname(), func(bool) {})
	source.client = &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	if !r.encodesLogin {
		source.client.Transport = unencodedLogin{transport, r.config.ClientID, r.config.ClientSecret}
	}
	l.fetch = func(ctx context.Context) error {
		_, err := source.token(ctx)
		return err
	}
	l.SASL = oauth.Oauth(func(ctx context.Context) (oauth.Auth, error) {
		token, err := source.token(ctx)
		return oauth.Auth{Token: token, Extensions: r.extensions}, err
	})
}

func readExtensions(s, options *settings) map[string]string {
	extensions := map[string]string{}
	for _, pair := range s.list(oauthKey + "extensions") {
		name, value, _ := strings.Cut(pair, "=")
		extensions[name] = value
	}
	maps.Copy(extensions, optionsUnder(options, "extension_"))
	return extensions
}

// optionsUnder returns the options whose names start with a prefix, without it.
func optionsUnder(options *settings, prefix string) map[string]string {
	found := map[string]string{}
	for _, key := range options.unread() {
		if name, ok := strings.CutPrefix(key, prefix); ok {
			found[name] = options.get(key)
		}
	}
	return found
}

// unencodedLogin sends the client's id and secret as they are, which is Kafka's
// default. The oauth2 package would URL-encode them.
type unencodedLogin struct {
	next       http.RoundTripper
	id, secret string
}

func (u unencodedLogin) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.SetBasicAuth(u.id, u.secret)
	return u.next.RoundTrip(request)
}

// tokenSource keeps a token until it expires. Unlike oauth2's, it takes a
// context for each fetch.
type tokenSource struct {
	login  *Login
	config clientcredentials.Config
	client *http.Client
	// shown is the endpoint without the parts of a URL that may contain a secret.
	shown       string
	trustOption string

	mutex sync.Mutex
	last  *oauth2.Token
}

func (t *tokenSource) token(ctx context.Context) (string, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.last.Valid() {
		return t.last.AccessToken, nil
	}
	ctx, cancel := context.WithTimeout(context.WithValue(ctx, oauth2.HTTPClient, t.client), t.login.timeout)
	defer cancel()
	token, err := t.config.Token(ctx)
	if err != nil {
		return "", fmt.Errorf("cannot get an OAuth token from %s: %s", t.shown, t.cause(err))
	}
	t.last = token
	return t.login.settings.secrets.add(token.AccessToken), nil
}

// cause leaves out the body of a refusal, which may repeat the request.
func (t *tokenSource) cause(err error) string {
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		cause := fmt.Sprintf("it answered with status %d", refusal.Response.StatusCode)
		if refusal.ErrorCode != "" {
			cause += " and " + glyph.Quote(t.login.Redact(refusal.ErrorCode))
		}
		return cause + "; check the URL and the client's id, secret and scope"
	}
	failure, ok := errors.AsType[*url.Error](err)
	switch {
	case !ok:
		return "its answer contains no token; check the URL"
	case failure.Timeout():
		return fmt.Sprintf("no answer within %v", t.login.timeout)
	case errors.Is(err, ErrUntrusted):
		return fmt.Sprintf("%v; name a trust store with the option %s in %s", failure.Err, t.trustOption, jaasKey)
	}
	return failure.Err.Error()
}
