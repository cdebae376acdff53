package login

import (
	"bytes"
	"cmp"
	"crypto"
	"crypto/x509"
	"errors"
	"fmt"
	"strings"

	"github.com/pavlo-v-chernykh/keystore-go/v4"
	"golang.org/x/text/encoding/charmap"
	"software.sslmate.com/src/go-pkcs12"

	"github.com/topicvet/topicvet/internal/text/glyph"
)

func decodeJKS(data []byte, p passwords) (store, error) {
	// The library treats each byte of a password as one of Java's characters.
	encoder := charmap.ISO8859_1.NewEncoder()
	storePassword, storeErr := encoder.Bytes([]byte(p.store))
	keyPassword, keyErr := encoder.Bytes([]byte(cmp.Or(p.key, p.store)))
	if storeErr != nil || keyErr != nil {
		return store{}, errors.New("a JKS password with characters beyond Latin-1 is not supported")
	}
	entries := keystore.New(keystore.WithOrderedAliases(), keystore.WithCaseExactAliases())
	switch err := entries.Load(bytes.NewReader(data), storePassword); {
	case err == nil:
	case err.Error() != "got invalid digest":
		return store{}, fmt.Errorf("the JKS file is damaged: %w", err)
	case p.store != "": // With no password, Java too skips the check.
		return store{}, errWrongPassword
	}
	var contents store
	for _, alias := range entries.Aliases() {
		chain, _ := entries.GetPrivateKeyEntryCertificateChain(alias)
		if trusted, err := entries.GetTrustedCertificateEntry(alias); err == nil {
			chain = []keystore.Certificate{trusted.Certificate}
		} else if p.wantKeys {
			key, err := jksKey(entries, alias, keyPassword)
			if err != nil {
				return store{}, fmt.Errorf("the key %s: %w", glyph.Quote(alias), err)
			}
			contents.keys = append(contents.keys, key)
		} else {
			// Java trusts a key's own certificate, but not those who issued it.
			chain = chain[:min(1, len(chain))]
		}
		for _, certificate := range chain {
			if err := contents.addCertificate(certificate.Content); err != nil {
				return store{}, err
			}
		}
	}
	return contents, nil
}

func jksKey(entries keystore.KeyStore, alias string, password []byte) (crypto.PrivateKey, error) {
	entry, err := entries.GetPrivateKeyEntry(alias, password)
	if err != nil {
		return nil, errWrongKeyPassword
	}
	return x509.ParsePKCS8PrivateKey(entry.PrivateKey)
}

// decodePKCS12 returns every certificate, so a key store that is also the trust store trusts its key's issuers too.
func decodePKCS12(data []byte, p passwords) (store, error) {
	password := cmp.Or(p.store, p.key)
	if trusted, err := pkcs12.DecodeTrustStore(data, password); err == nil {
		return store{certificates: trusted}, nil
	}
	key, first, others, err := pkcs12.DecodeChain(data, password)
	if err != nil && password != "" && strings.Contains(err.Error(), "no MAC in data") {
		// Nothing in the file checks a password, so Java loads it with any.
		return decodePKCS12(data, passwords{})
	}
	if errors.Is(err, pkcs12.ErrIncorrectPassword) {
		return store{}, errWrongPassword
	} else if err != nil {
		return store{}, fmt.Errorf("a PKCS12 file must contain either one private key that has the store's password, "+
			"or certificates imported by keytool (%s)", glyph.Shorten(err.Error(), 100))
	}
	return store{[]crypto.PrivateKey{key}, append([]*x509.Certificate{first}, others...)}, nil
}
