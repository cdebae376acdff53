package login

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/text/prose"
)

// The ways in which a server's certificate fails. An error that wraps one goes
// on to describe the certificate.
var (
	ErrUntrusted = errors.New("its certificate is not trusted")
	ErrWrongHost = errors.New("its certificate is for another host")
)

// TLS says whom to trust, and what to show when asked for a certificate.
type TLS struct {
	// roots is nil for the system's.
	roots          *x509.CertPool
	identities     []tls.Certificate
	anyHost        bool
	oldest, newest uint16
	suites         []uint16
}

func readTLS(s *settings) *TLS {
	s.onlyClass("ssl.engine.factory.class", kafkaSecurity+"ssl.DefaultSslEngineFactory")
	s.refuse("Java security providers are not supported", "security.providers")
	s.refuse("revocation lists are not supported", "ssl.crl.location")
	if key := "enable.ssl.certificate.verification"; strings.EqualFold(s.get(key), "false") {
		s.fail(key, "topicvet always checks the broker's certificate; set ssl.ca.location to its authority's certificate")
	}
	t := &TLS{roots: readTrust(s), identities: readIdentities(s)}
	switch key := "ssl.endpoint.identification.algorithm"; strings.ToLower(s.get(key)) {
	case "https":
	case "", "none":
		t.anyHost = s.has(key)
	default:
		s.fail(key, "%s is not known; use https, or an empty value to accept any host name", s.shown(key))
	}
	t.readVersions(s)
	t.readSuites(s)
	return t
}

func (t *TLS) readVersions(s *settings) {
	const listKey, newestKey = "ssl.enabled.protocols", "ssl.protocol"
	t.oldest, t.newest = tls.VersionTLS12, tls.VersionTLS13
	enabled := s.list(listKey)
	if len(enabled) > 0 && !slices.Contains(enabled, "TLSv1.2") {
		t.oldest = tls.VersionTLS13
	}
	if len(enabled) > 0 && !slices.Contains(enabled, "TLSv1.3") {
		t.newest = tls.VersionTLS12
	}
	if t.oldest > t.newest {
		s.fail(listKey, "only TLSv1.2 and TLSv1.3 are supported")
	}
	switch s.get(newestKey) {
	case "", "TLS", "SSL", "TLSv1.3":
	case "TLSv1.2":
		t.newest = max(t.oldest, tls.VersionTLS12)
	default:
		s.fail(newestKey, "only TLSv1.2 and TLSv1.3 are supported")
	}
}

// readSuites narrows the versions too. Go always offers every suite of TLS 1.3,
// so verify checks the one that the server chose.
func (t *TLS) readSuites(s *settings) {
	const key = "ssl.cipher.suites"
	names := s.list(key)
	if len(names) == 0 {
		return
	}
	var versions []uint16
	for _, suite := range tls.CipherSuites() {
		if slices.Contains(names, suite.Name) {
			t.suites = append(t.suites, suite.ID)
			versions = append(versions, suite.SupportedVersions...)
		}
	}
	if len(versions) > 0 {
		t.oldest, t.newest = max(t.oldest, slices.Min(versions)), min(t.newest, slices.Max(versions))
	}
	if len(versions) == 0 || t.oldest > t.newest {
		s.fail(key, "none of these is supported with the enabled protocols; use names such as TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384")
	}
}

// HasIdentity reports whether there is a client certificate to show.
func (t *TLS) HasIdentity() bool { return len(t.identities) > 0 }

// For returns the configuration for one host. If the server asks for a client
// certificate, asked is told whether one suited it.
func (t *TLS) For(host string, asked func(sent bool)) *tls.Config {
	return &tls.Config{
		ServerName:   host,
		MinVersion:   t.oldest,
		MaxVersion:   t.newest,
		CipherSuites: t.suites,
		// Go's own check cannot be told to treat host names as Java does.
		InsecureSkipVerify: true,
		VerifyConnection:   func(state tls.ConnectionState) error { return t.verify(host, state) },
		GetClientCertificate: func(request *tls.CertificateRequestInfo) (*tls.Certificate, error) {
			i := slices.IndexFunc(t.identities, func(c tls.Certificate) bool { return request.SupportsCertificate(&c) == nil })
			asked(i >= 0)
			if i < 0 {
				return &tls.Certificate{}, nil
			}
			return &t.identities[i], nil
		},
	}
}

func (t *TLS) verify(host string, state tls.ConnectionState) error {
	if len(t.suites) > 0 && !slices.Contains(t.suites, state.CipherSuite) {
		return fmt.Errorf("it chose %s, which is not in ssl.cipher.suites", tls.CipherSuiteName(state.CipherSuite))
	}
	leaf, intermediates := state.PeerCertificates[0], x509.NewCertPool()
	for _, certificate := range state.PeerCertificates[1:] {
		intermediates.AddCert(certificate)
	}
	if _, err := leaf.Verify(x509.VerifyOptions{Roots: t.roots, Intermediates: intermediates}); err != nil {
		if _, ok := errors.AsType[x509.UnknownAuthorityError](err); ok {
			return fmt.Errorf("%w: it was issued by %s", ErrUntrusted, leaf.Issuer)
		}
		return fmt.Errorf("its certificate is not valid: %w", err)
	}
	if t.anyHost {
		return nil
	}
	return matchHost(*leaf, host)
}

// matchHost falls back on the common name if there is no DNS name, as Java does.
func matchHost(leaf x509.Certificate, host string) error {
	if len(leaf.DNSNames) == 0 && leaf.Subject.CommonName != "" && net.ParseIP(leaf.Subject.CommonName) == nil {
		leaf.DNSNames = []string{leaf.Subject.CommonName}
	}
	if leaf.VerifyHostname(host) == nil {
		return nil
	}
	names := slices.Clone(leaf.DNSNames)
	for _, address := range leaf.IPAddresses {
		names = append(names, address.String())
	}
	if len(names) == 0 {
		names = []string{"no host"}
	}
	return fmt.Errorf("%w: it names %s, not %s", ErrWrongHost, prose.And(prose.Few(names, 5)), host)
}
