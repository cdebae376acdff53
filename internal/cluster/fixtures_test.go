package cluster_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/inventory"
)

// secret is every password in these tests, so that a leak is easy to see.
const secret = "hunter2-s3cret"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t *testing.T, options ...kfake.Opt) (fake *kfake.Cluster, address string) {
	t.Helper()
	fake = must(kfake.NewCluster(append([]kfake.Opt{kfake.NumBrokers(1)}, options...)...))
	t.Cleanup(fake.Close)
	return fake, fake.ListenAddrs()[0]
}

func optionsFor(address string, lines ...string) cluster.Options {
	return cluster.Options{Bootstrap: address, Properties: &inventory.File{Path: "client.properties", Text: strings.Join(lines, "\n")}}
}

func connect(t *testing.T, options cluster.Options) *cluster.Client {
	t.Helper()
	client, err := cluster.Dial(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

func refused(t *testing.T, options cluster.Options, wanted ...string) {
	t.Helper()
	client, err := cluster.Dial(t.Context(), options)
	if err == nil {
		client.Close()
	}
	wantError(t, err, wanted...)
}

func wantError(t *testing.T, err error, wanted ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want one with %q", wanted)
	}
	t.Log(err)
	for _, part := range wanted {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("the error lacks %q", part)
		}
	}
	if strings.Contains(err.Error(), secret) {
		t.Error("the error contains a secret")
	}
}

// listen serves each connection on loopback with handle, until the test ends.
func listen(t *testing.T, handle func(net.Conn)) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				defer conn.Close()
				handle(conn)
			}()
		}
	}()
	return listener.Addr().String()
}

func closedPort() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()
	return listener.Addr().String()
}

// write returns the path of a new file, as a properties file would give it.
func write(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "store")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return filepath.ToSlash(path)
}

type identity struct {
	key         *ecdsa.PrivateKey
	certificate *x509.Certificate
}

// issue makes a certificate, which signs itself if it has no issuer.
func issue(issuer *identity, name string, changes ...func(*x509.Certificate)) *identity {
	made := &identity{key: must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)), certificate: &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		BasicConstraintsValid: true, IsCA: issuer == nil,
	}}
	for _, change := range changes {
		change(made.certificate)
	}
	if issuer == nil {
		issuer = made
	}
	der := must(x509.CreateCertificate(rand.Reader, made.certificate, issuer.certificate, made.key.Public(), issuer.key))
	made.certificate = must(x509.ParseCertificate(der))
	return made
}

func forLoopback(c *x509.Certificate) { c.IPAddresses = []net.IP{net.IPv4(127, 0, 0, 1)} }

func pemOf(kind string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
}

func (i *identity) certificatePEM() string { return pemOf("CERTIFICATE", i.certificate.Raw) }
func (i *identity) keyDER() []byte         { return must(x509.MarshalPKCS8PrivateKey(i.key)) }
func (i *identity) keyPEM() string         { return pemOf("PRIVATE KEY", i.keyDER()) }

// serverTLS asks for a client certificate if there is an authority for clients.
func (i *identity) serverTLS(clients *identity) *tls.Config {
	config := &tls.Config{Certificates: []tls.Certificate{{Certificate: [][]byte{i.certificate.Raw}, PrivateKey: i.key}}}
	if clients != nil {
		config.ClientAuth, config.ClientCAs = tls.RequireAndVerifyClientCert, x509.NewCertPool()
		config.ClientCAs.AddCert(clients.certificate)
	}
	return config
}

func inline(text string) string { return strings.ReplaceAll(strings.TrimSpace(text), "\n", " \\\n  ") }

func trusting(authority *identity) string {
	return "ssl.truststore.certificates=" + inline(authority.certificatePEM())
}
