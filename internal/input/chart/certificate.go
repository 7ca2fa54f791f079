package chart

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"math/big"
	"net"
	"reflect"
	"time"

	"github.com/Masterminds/sprig/v3"
)

// StandInCertificate returns a self-signed certificate and its key, in PEM. They depend on the names alone, so that two
// runs of a chart differ only where their values do. Anyone can derive the key, and the subject says so.
func StandInCertificate(commonName string, names []string) (certificate, key string, err error) {
	seed := sha256.Sum256(fmt.Append(nil, commonName, names))
	private, err := ecdsa.ParseRawPrivateKey(elliptic.P256(), seed[:])
	if err != nil {
		return "", "", err
	}
	details := &x509.Certificate{
		SerialNumber:          new(big.Int).SetBytes(seed[:8]),
		Subject:               pkix.Name{CommonName: commonName, Organization: []string{"haplab stand-in: its key is no secret"}},
		NotBefore:             time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC),
		NotAfter:              time.Date(2120, 1, 1, 0, 0, 0, 0, time.UTC),
		KeyUsage:              x509.KeyUsageDigitalSignature,
		ExtKeyUsage:           []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
		BasicConstraintsValid: true,
	}
	for _, name := range names {
		if ip := net.ParseIP(name); ip != nil {
			details.IPAddresses = append(details.IPAddresses, ip)
		} else {
			details.DNSNames = append(details.DNSNames, name)
		}
	}
	// Without a source of randomness the signature is that of RFC 6979.
	signed, err := x509.CreateCertificate(nil, details, details, private.Public(), private)
	if err != nil {
		return "", "", err
	}
	encoded, err := x509.MarshalECPrivateKey(private)
	block := func(kind string, content []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}))
	}
	return block("CERTIFICATE", signed), block("EC PRIVATE KEY", encoded), err
}

// genSelfSignedCert gives a stand-in, as a value of the type that Sprig's other functions take.
func genSelfSignedCert(commonName string, addresses, hosts []any, _ int) (any, error) {
	var names []string
	for _, name := range append(addresses[:len(addresses):len(addresses)], hosts...) {
		text, ok := name.(string)
		if !ok {
			return nil, fmt.Errorf("the alternative name %v is not a string", name)
		}
		names = append(names, text)
	}
	certificate, key, err := StandInCertificate(commonName, names)
	if err != nil {
		return nil, err
	}
	encoded := func(text string) reflect.Value {
		return reflect.ValueOf(base64.StdEncoding.EncodeToString([]byte(text)))
	}
	built := reflect.ValueOf(sprig.TxtFuncMap()["buildCustomCert"]).Call([]reflect.Value{encoded(certificate), encoded(key)})
	err, _ = built[1].Interface().(error)
	return built[0].Interface(), err
}
