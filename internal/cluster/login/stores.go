package login

import (
	"bytes"
	"crypto"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/read/decode"
)

// maxStoreBytes is far above the size of any real store.
const maxStoreBytes = 16 << 20

// A store is what a PEM, JKS or PKCS12 file contains.
type store struct {
	keys         []crypto.PrivateKey
	certificates []*x509.Certificate
}

// passwords open a store, and the keys in it. Keys are read only if wantKeys is set.
type passwords struct {
	store, key string
	wantKeys   bool
}

var errWrongPassword = errors.New("the password is wrong or missing")

// readTrust returns nil if the file names no certificates to trust.
func readTrust(s *settings) *x509.CertPool {
	checkType(s, "ssl.truststore.type")
	key := s.which("ssl.truststore.certificates", "ssl.truststore.location", "ssl.ca.pem", "ssl.ca.location")
	// "probe" is librdkafka's word for the system's certificates.
	if value := s.get(key); value == "" || key == "ssl.ca.location" && value == "probe" {
		return nil
	}
	trusted := readStore(s, key, passwords{store: s.secret("ssl.truststore.password")})
	if len(trusted.certificates) == 0 {
		s.fail(key, "it contains no certificate")
	}
	pool := x509.NewCertPool()
	for _, certificate := range trusted.certificates {
		pool.AddCert(certificate)
	}
	return pool
}

func readIdentities(s *settings) []tls.Certificate {
	checkType(s, "ssl.keystore.type")
	key := s.which("ssl.keystore.key", "ssl.keystore.location", "ssl.key.pem", "ssl.key.location")
	chainKey := s.which("ssl.keystore.certificate.chain", "ssl.certificate.pem", "ssl.certificate.location")
	if s.get(key) == "" {
		s.refuse("a client certificate needs its private key, in ssl.keystore.key or ssl.key.location", chainKey)
		return nil
	}
	contents := readStore(s, key, passwords{store: s.secret("ssl.keystore.password"), key: s.secret("ssl.key.password"), wantKeys: true})
	if s.get(chainKey) != "" {
		contents.certificates = append(contents.certificates, readStore(s, chainKey, passwords{}).certificates...)
	}
	if len(contents.keys) == 0 {
		s.fail(key, "it contains no private key")
	}
	var identities []tls.Certificate
	for _, private := range contents.keys {
		if chain := chainFor(private, contents.certificates); chain != nil {
			identities = append(identities, tls.Certificate{PrivateKey: private, Certificate: chain})
		}
	}
	if len(identities) == 0 {
		s.fail(key, "there is no certificate that belongs to the private key")
	}
	return identities
}

func checkType(s *settings, key string) {
	if !slices.Contains([]string{"", "JKS", "PKCS12", "PEM"}, strings.ToUpper(s.get(key))) {
		s.fail(key, "%s is not supported; use JKS, PKCS12 or PEM", s.shown(key))
	}
}

// readStore reads the file that a key names, or the PEM text in its value.
func readStore(s *settings, key string, p passwords) store {
	if !strings.HasSuffix(key, ".location") {
		contents, err := decodePEM(s.get(key), p)
		if err != nil {
			s.fail(key, "%v", err)
		}
		return contents
	}
	contents, err := openStore(s.get(key), p)
	if err != nil {
		s.fail(key, "cannot read %s: %v", s.shown(key), decode.Cause(err))
	}
	return contents
}

// openStore goes by the content, as Java opens JKS and PKCS12 under either type.
func openStore(path string, p passwords) (store, error) {
	file, err := os.Open(path)
	if err != nil {
		return store{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxStoreBytes))
	switch {
	case err != nil:
		return store{}, err
	case len(data) == maxStoreBytes:
		return store{}, decode.TooLargeError{Limit: maxStoreBytes}
	case bytes.HasPrefix(data, []byte{0xFE, 0xED, 0xFE, 0xED}):
		return decodeJKS(data, p)
	case bytes.Contains(data, []byte("-----BEGIN ")):
		return decodePEM(string(data), p)
	case bytes.HasPrefix(data, []byte{0x30}):
		return decodePKCS12(data, p)
	}
	return store{}, errors.New("it is not a JKS, PKCS12 or PEM file")
}

func (s *store) addCertificate(der []byte) error {
	certificate, err := x509.ParseCertificate(der)
	if err != nil {
		return fmt.Errorf("a certificate in it cannot be read: %w", err)
	}
	s.certificates = append(s.certificates, certificate)
	return nil
}

// chainFor returns the certificate of a key followed by its issuers, in
// whatever order the store has them. It is nil if the key has none.
func chainFor(private crypto.PrivateKey, certificates []*x509.Certificate) [][]byte {
	signer, ok := private.(crypto.Signer)
	if !ok {
		return nil
	}
	var chain [][]byte
	left := slices.Clone(certificates)
	next := slices.IndexFunc(left, func(c *x509.Certificate) bool {
		public, ok := c.PublicKey.(interface{ Equal(crypto.PublicKey) bool })
		return ok && public.Equal(signer.Public())
	})
	for next >= 0 {
		last := left[next]
		chain = append(chain, last.Raw)
		left = slices.DeleteFunc(left, last.Equal)
		next = slices.IndexFunc(left, func(c *x509.Certificate) bool { return bytes.Equal(c.RawSubject, last.RawIssuer) })
	}
	return chain
}
