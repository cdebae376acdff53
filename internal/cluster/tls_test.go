package cluster_test

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"math/big"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/pavlo-v-chernykh/keystore-go/v4"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/youmark/pkcs8"
	"software.sslmate.com/src/go-pkcs12"
)

const ssl = "security.protocol=SSL"

// jks contains a trusted certificate, and a key for each chain.
func jks(t *testing.T, trusted *identity, keyPassword string, chains ...[]*identity) string {
	t.Helper()
	entries := keystore.New()
	err := entries.SetTrustedCertificateEntry("ca", keystore.TrustedCertificateEntry{Certificate: keystore.Certificate{Type: "X.509", Content: trusted.certificate.Raw}})
	for _, chain := range chains {
		entry := keystore.PrivateKeyEntry{PrivateKey: chain[0].keyDER()}
		for _, link := range chain {
			entry.CertificateChain = append(entry.CertificateChain, keystore.Certificate{Type: "X.509", Content: link.certificate.Raw})
		}
		if err == nil {
			err = entries.SetPrivateKeyEntry(chain[0].certificate.Subject.CommonName, entry, []byte(keyPassword))
		}
	}
	var file bytes.Buffer
	if err != nil || entries.Store(&file, []byte(secret)) != nil {
		t.Fatal("cannot make a JKS file:", err)
	}
	return write(t, file.Bytes())
}

func TestMutualTLS(t *testing.T) {
	ca := issue(nil, "Test CA")
	middle := issue(ca, "Issuing CA", func(c *x509.Certificate) { c.IsCA = true })
	user, stranger := issue(middle, "user"), issue(issue(nil, "Other CA"), "stranger")
	expired := issue(ca, "expired", func(c *x509.Certificate) { c.NotAfter = time.Now().Add(-time.Minute) })
	_, address := start(t, kfake.TLS(issue(ca, "broker", forLoopback).serverTLS(ca)))

	chain := user.certificatePEM() + middle.certificatePEM()
	encrypted := pemOf("ENCRYPTED PRIVATE KEY", must(pkcs8.MarshalPrivateKey(user.key, []byte(secret), nil)))
	keysJKS := "ssl.keystore.location=" + jks(t, ca, "key-"+secret, []*identity{stranger}, []*identity{user, middle})
	trustJKS := "ssl.truststore.location=" + jks(t, ca, "")
	keysP12 := "ssl.keystore.location=" + write(t, must(pkcs12.Modern.Encode(user.key, user.certificate, []*x509.Certificate{ca.certificate, middle.certificate}, secret)))
	trustP12 := "ssl.truststore.location=" + write(t, must(pkcs12.Modern.EncodeTrustStore([]*x509.Certificate{ca.certificate}, secret)))
	storePasswords := "ssl.keystore.password=" + secret + "\nssl.truststore.password=" + secret
	file := func(text string) string { return write(t, []byte(text)) }

	for name, lines := range map[string][]string{
		"PEM files":           {"ssl.keystore.type=PEM", "ssl.keystore.location=" + file(user.keyPEM()+chain), "ssl.truststore.location=" + file(ca.certificatePEM())},
		"PEM out of order":    {trusting(ca), "ssl.keystore.location=" + file(middle.certificatePEM()+user.certificatePEM()+user.keyPEM())},
		"PEM inline":          {trusting(ca), "ssl.keystore.key=" + inline(user.keyPEM()), "ssl.keystore.certificate.chain=" + inline(chain)},
		"PEM encrypted":       {trusting(ca), "ssl.keystore.location=" + file(encrypted+chain), "ssl.key.password=" + secret},
		"JKS with two keys":   {keysJKS, trustJKS, storePasswords, "ssl.key.password=key-" + secret},
		"JKS without its own": {keysJKS, trustJKS, "ssl.key.password=key-" + secret},
		"PKCS12 called JKS":   {keysP12, trustP12, storePasswords, "ssl.keystore.type=JKS"},
		"TLS 1.2":             {keysP12, trustP12, storePasswords, "ssl.enabled.protocols=TLSv1.2,TLSv1.1"},
		"librdkafka":          {"ssl.ca.location=" + file(ca.certificatePEM()), "ssl.certificate.location=" + file(chain), "ssl.key.location=" + file(user.keyPEM())},
	} {
		t.Run(name, func(t *testing.T) {
			options := optionsFor(address, append(lines, ssl)...)
			options.Warn = func(text string) { t.Error(text) }
			connect(t, options)
		})
	}

	pemKey := func(text string) string { return "ssl.keystore.location=" + file(text) }
	for want, lines := range map[string][]string{
		address + ": it requires a client certificate\n":              {trusting(ca)},
		"it requires a client certificate\nSet ssl.keystore.location": {trusting(ca), "ssl.protocol=TLSv1.2"},
		"has none from an authority that it trusts": {
			trusting(ca), pemKey(stranger.keyPEM() + stranger.certificatePEM()),
		},
		"it did not accept the client certificate":       {trusting(ca), pemKey(expired.keyPEM() + expired.certificatePEM())},
		"no certificate that belongs to the private":     {pemKey(stranger.keyPEM() + chain)},
		"it contains no private key":                     {pemKey(chain)},
		"it contains no certificate":                     {"ssl.truststore.location=" + file(user.keyPEM())},
		"store\": ssl.key.password is wrong":             {pemKey(encrypted + chain), "ssl.key.password=not-" + secret},
		"ssl.key.password is wrong or missing":           {pemKey(encrypted + chain)},
		"the key \"stranger\": ssl.key.password":         {keysJKS, storePasswords},
		"store\": the password is wrong":                 {trustJKS, "ssl.truststore.password=not-" + secret},
		"the password is wrong or missing":               {keysP12},
		"it is not a JKS, PKCS12 or PEM file":            {pemKey("words")},
		"the JKS file is damaged":                        {pemKey("\xfe\xed\xfe\xed\x00")},
		"end each line except the last with a backslash": {"ssl.keystore.key=" + user.keyPEM()},
		"a client certificate needs its private key":     {"ssl.keystore.certificate.chain=" + inline(chain)},
		`cannot read "-----...": `:                       {"ssl.keystore.location=" + inline(user.keyPEM())},
		"client.properties:1: ssl.keystore.location: ":   {"ssl.keystore.location=missing.jks"},
	} {
		t.Run(want, func(t *testing.T) { refused(t, optionsFor(address, append(lines, ssl)...), want) })
	}
}

func TestBrokerCertificate(t *testing.T) {
	ca := issue(nil, "Test CA")
	serve := func(name string, changes ...func(*x509.Certificate)) string {
		_, address := start(t, kfake.TLS(issue(ca, name, changes...).serverTLS(nil)))
		return address
	}
	const anyHost = "ssl.endpoint.identification.algorithm="
	good, misnamed := serve("broker", forLoopback), serve("kafka.example")
	refused(t, optionsFor(good, ssl), good, "not trusted: it was issued by CN=Test CA", "ssl.truststore.location")
	refused(t, optionsFor(good, ssl, trusting(issue(nil, "Other CA")), anyHost), "not trusted")
	refused(t, optionsFor(misnamed, ssl, trusting(ca)), misnamed, "it names kafka.example, not 127.0.0.1")
	connect(t, optionsFor(misnamed, ssl, trusting(ca), anyHost))

	expired := serve("broker", forLoopback, func(c *x509.Certificate) { c.NotAfter = time.Now().Add(-time.Minute) })
	refused(t, optionsFor(expired, ssl, trusting(ca), anyHost), "expired")

	// The common name counts only where there is no DNS name.
	byName := func(address string) string { return strings.Replace(address, "127.0.0.1", "localhost", 1) }
	connect(t, optionsFor(byName(serve("localhost", forLoopback)), ssl, trusting(ca)))
	overruled := serve("localhost", forLoopback, func(c *x509.Certificate) { c.DNSNames = []string{"kafka.example"} })
	refused(t, optionsFor(byName(overruled), ssl, trusting(ca)), "another host")
}

func TestTLSVersionsAndSuites(t *testing.T) {
	ca := issue(nil, "Test CA")
	const suite = "TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384"
	config := issue(ca, "broker", forLoopback).serverTLS(nil)
	config.MaxVersion, config.CipherSuites = tls.VersionTLS12, []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384}
	_, address := start(t, kfake.TLS(config))
	connect(t, optionsFor(address, ssl, trusting(ca), "ssl.cipher.suites="+suite))
	refused(t, optionsFor(address, ssl, trusting(ca), "ssl.cipher.suites="+strings.Replace(suite, "256_GCM_SHA384", "128_GCM_SHA256", 1)), "refused the TLS handshake")
	refused(t, optionsFor(address, ssl, trusting(ca), "ssl.enabled.protocols=TLSv1.3"), "refused the TLS handshake")
}

func TestTLSOnOneSideOnly(t *testing.T) {
	_, secured := start(t, kfake.TLS(issue(nil, "broker").serverTLS(nil)))
	refused(t, optionsFor(secured), secured, "probably uses TLS")

	// Kafka reads a handshake as the length of a huge request, and hangs up.
	plain := listen(t, func(conn net.Conn) { _, _ = conn.Read(make([]byte, 4)) })
	refused(t, optionsFor(plain, ssl), plain, "probably plaintext", "security.protocol=PLAINTEXT")
}

func TestTrustStoresThatJavaLoads(t *testing.T) {
	ca := issue(nil, "Test CA", func(c *x509.Certificate) { c.SerialNumber = big.NewInt(0x7f123456) })
	_, address := start(t, kfake.TLS(issue(ca, "broker", forLoopback).serverTLS(nil)))
	// Go makes no negative serial number. Nothing checks the signature of a trusted certificate, so its bytes can be changed.
	negative := &x509.Certificate{Raw: bytes.Replace(ca.certificate.Raw, []byte{0x7f, 0x12, 0x34, 0x56}, []byte{0x80, 0x12, 0x34, 0x56}, 1)}
	p12 := func(encoder *pkcs12.Encoder, certificate *x509.Certificate, password string) string {
		entries := []pkcs12.TrustStoreEntry{{Cert: certificate, FriendlyName: "ca"}}
		return "ssl.truststore.location=" + write(t, must(encoder.EncodeTrustStoreEntries(entries, password)))
	}
	for name, store := range map[string]string{
		"no password":               p12(pkcs12.Passwordless, ca.certificate, ""),
		"negative serial in PKCS12": p12(pkcs12.Modern, negative, secret),
		"negative serial in JKS":    "ssl.truststore.location=" + jks(t, &identity{certificate: negative}, ""),
		"negative serial in PEM":    trusting(&identity{certificate: negative}),
	} {
		t.Run(name, func(t *testing.T) { connect(t, optionsFor(address, ssl, store, "ssl.truststore.password="+secret)) })
	}
	refused(t, optionsFor(address, ssl, p12(pkcs12.Modern, ca.certificate, ""), "ssl.truststore.password="+secret), "the password is wrong")
}
