package certs

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"math/big"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"haplab/internal/protocol"
)

func newPair(t *testing.T) (certificate, key string) {
	t.Helper()
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{
		SerialNumber: big.NewInt(255),
		Subject:      pkix.Name{CommonName: "shop.example"},
		DNSNames:     []string{"*.shop.example"},
		IPAddresses:  []net.IP{net.IPv4(192, 0, 2, 1)},
		NotAfter:     time.Date(2040, 1, 2, 0, 0, 0, 0, time.UTC),
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	if err != nil {
		t.Fatal(err)
	}
	keyDER, err := x509.MarshalPKCS8PrivateKey(private)
	if err != nil {
		t.Fatal(err)
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})),
		string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}))
}

func TestDetails(t *testing.T) {
	certificate, key := newPair(t)
	got := Describe([]protocol.File{{Name: "a.pem", Text: "# comment\n" + certificate + key}}).Certificates
	if len(got) != 2 {
		t.Fatalf("got %+v", got)
	}
	c, k := got[0], got[1]
	if c.Line != 2 || c.Subject != "CN=shop.example" || c.Serial != "ff" || c.NotAfter != "2040-01-02T00:00:00Z" ||
		c.Key != "ECDSA P-256" || !slices.Equal(c.Names, []string{"*.shop.example", "192.0.2.1"}) {
		t.Errorf("certificate: %+v", c)
	}
	if k.Type != "PRIVATE KEY" || k.Line != 2+strings.Count(certificate, "\n") || k.Key != c.Key || k.Problem != "" {
		t.Errorf("key: %+v", k)
	}
}

func TestProblems(t *testing.T) {
	certificate, key := newPair(t)
	_, otherKey := newPair(t)
	for text, want := range map[string]string{
		certificate + otherKey: "does not belong",
		certificate[:100]:      "not valid PEM",
		strings.ReplaceAll(key, "PRIVATE KEY", "CERTIFICATE"):           "certificate cannot be read",
		strings.ReplaceAll(certificate, "CERTIFICATE", "PRIVATE KEY"):   "key cannot be read",
		strings.ReplaceAll(key, "PRIVATE KEY", "ENCRYPTED PRIVATE KEY"): "encrypted",
	} {
		got := Describe([]protocol.File{{Text: text}}).Certificates
		if last := got[len(got)-1]; !strings.Contains(last.Problem, want) {
			t.Errorf("want %q, got %+v", want, last)
		}
	}
}
