package login

import (
	"cmp"
	"crypto"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"strings"

	"github.com/youmark/pkcs8"

	"github.com/topicvet/topicvet/internal/support/lazy"
)

var errWrongKeyPassword = errors.New("ssl.key.password is wrong or missing")

// A properties file joins the lines of a value, which encoding/pem cannot read.
var pemBlock = lazy.Regexp(`(?s)-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END [A-Z0-9 ]+-----`)

func decodePEM(text string, p passwords) (store, error) {
	var contents store
	blocks := pemBlock().FindAllStringSubmatch(text, -1)
	if len(blocks) == 0 || len(blocks) != strings.Count(text, "-----BEGIN ") {
		return store{}, errors.New("it is not complete PEM text, from -----BEGIN to -----END; " +
			"in a properties file, end each line except the last with a backslash")
	}
	for _, block := range blocks {
		kind, body := block[1], block[2]
		isKey := strings.HasSuffix(kind, "PRIVATE KEY") && p.wantKeys
		if !isKey && kind != "CERTIFICATE" {
			continue
		}
		if strings.Contains(body, "Proc-Type:") {
			return store{}, errors.New("the key is encrypted in OpenSSL's legacy format; " +
				"convert it with openssl pkcs8 -topk8 -v2 aes-256-cbc")
		}
		der, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(body), ""))
		if err != nil {
			return store{}, errors.New("its PEM text is not valid base64")
		}
		if isKey {
			var key crypto.PrivateKey
			key, err = parseKey(kind, der, cmp.Or(p.key, p.store))
			contents.keys = append(contents.keys, key)
		} else {
			err = contents.addCertificate(der)
		}
		if err != nil {
			return store{}, err
		}
	}
	return contents, nil
}

func parseKey(kind string, der []byte, password string) (key crypto.PrivateKey, err error) {
	switch kind {
	case "ENCRYPTED PRIVATE KEY":
		return decryptKey(der, password)
	case "RSA PRIVATE KEY":
		key, err = x509.ParsePKCS1PrivateKey(der)
	case "EC PRIVATE KEY":
		key, err = x509.ParseECPrivateKey(der)
	default:
		key, err = x509.ParsePKCS8PrivateKey(der)
	}
	if err != nil {
		return nil, errors.New("the private key is damaged, or is not an RSA, ECDSA or Ed25519 key")
	}
	return key, nil
}

func decryptKey(der []byte, password string) (key crypto.PrivateKey, err error) {
	// The library hands lengths from the file to a cipher, which panics on wrong ones.
	defer func() {
		if recover() != nil {
			err = errors.New("the encrypted private key is damaged")
		}
	}()
	key, err = pkcs8.ParsePKCS8PrivateKey(der, []byte(password))
	switch {
	case err == nil:
		return key, nil
	case password == "" || strings.Contains(err.Error(), "incorrect password"):
		return nil, errWrongKeyPassword
	}
	return nil, errors.New("the key's encryption is not supported; convert it with openssl pkcs8 -topk8 -v2 aes-256-cbc")
}
