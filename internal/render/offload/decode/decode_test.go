package decode

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"haplab/internal/render/offload"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func archive(padding int, headers ...tar.Header) []byte {
	var out bytes.Buffer
	zipped := must(gzip.NewWriterLevel(&out, gzip.BestSpeed))
	entries := tar.NewWriter(zipped)
	for _, header := range headers {
		must(0, entries.WriteHeader(&header))
		must(entries.Write(bytes.Repeat([]byte("x"), int(header.Size))))
	}
	must(0, entries.Close())
	must(zipped.Write(make([]byte, padding)))
	must(0, zipped.Close())
	return out.Bytes()
}

func TestUntarGivesRegularFiles(t *testing.T) {
	got := Answer(offload.Call{Function: offload.UntarGz, Input: archive(0,
		tar.Header{Name: "rules/", Typeflag: tar.TypeDir},
		tar.Header{Name: "./rules/a.conf", Size: 3},
		tar.Header{Name: "link", Typeflag: tar.TypeSymlink, Linkname: "rules/a.conf"},
	)})
	if got.Error != "" || len(got.Files) != 1 || string(got.Files["rules/a.conf"]) != "xxx" {
		t.Errorf("got %+v", got)
	}
}

func TestUntarRefuses(t *testing.T) {
	damaged := archive(0, tar.Header{Name: "a", Size: 1})
	damaged[len(damaged)-6] ^= 1
	for want, input := range map[string][]byte{
		"not a gzip":   []byte("plain text, long enough"),
		"checksum":     damaged,
		"leads out":    archive(0, tar.Header{Name: "a/../../b"}),
		"4096 entries": archive(0, slices.Repeat([]tar.Header{{Name: "a"}}, maxEntries+1)...),
		"8 MiB":        archive(0, tar.Header{Name: "a", Size: maxFile + 1}),
		"32 MiB":       archive(0, slices.Repeat([]tar.Header{{Name: "a", Size: maxFile}}, 5)...),
		"64 MiB":       archive(maxStream),
	} {
		if got := Answer(offload.Call{Function: offload.UntarGz, Input: input}); !strings.Contains(got.Error, want) || got.Files != nil {
			t.Errorf("want an error with %q and no files, got %q and %d files", want, got.Error, len(got.Files))
		}
	}
}

func TestPublicKey(t *testing.T) {
	block := func(kind string, der []byte) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	}
	pkix := func(key any) string { return block("PUBLIC KEY", must(x509.MarshalPKIXPublicKey(key))) }
	rsaKey := &rsa.PublicKey{N: new(big.Int).SetBit(big.NewInt(1), 2047, 1), E: 65537}
	ecKey := must(ecdsa.GenerateKey(elliptic.P384(), rand.Reader))
	edKey := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)).Public()
	for input, want := range map[string]*offload.Key{
		pkix(rsaKey): {Algorithm: "RSA", Bits: 2048, PEM: pkix(rsaKey)},
		block("RSA PUBLIC KEY", x509.MarshalPKCS1PublicKey(rsaKey)): {Algorithm: "RSA", Bits: 2048, PEM: pkix(rsaKey)},
		pkix(&ecKey.PublicKey):    {Algorithm: "ECDSA", Bits: 384, Curve: "P-384", PEM: pkix(&ecKey.PublicKey)},
		"\n" + pkix(edKey):        {Algorithm: "Ed25519", Bits: 256, PEM: pkix(edKey)},
		pkix(edKey) + pkix(edKey): nil,
		block("EC PRIVATE KEY", must(x509.MarshalECPrivateKey(ecKey))): nil,
		"text": nil,
	} {
		got := Answer(offload.Call{Function: offload.PublicKeyInfo, Input: []byte(input)})
		if (want == nil) != (got.Error != "") || want != nil && *got.Key != *want {
			t.Errorf("%s\ngot %+v, %q; want %+v", input, got.Key, got.Error, want)
		}
	}
}

func TestZoneAgreesWithTheDatabase(t *testing.T) {
	for _, name := range []string{"Europe/Berlin", "Australia/Lord_Howe", "Asia/Kolkata", "Etc/GMT+5"} {
		got := must(time.LoadLocationFromTZData(name, Answer(offload.Call{Function: offload.TimeZone, Input: []byte(name)}).Zone))
		for moment := time.Date(1950, 1, 1, 0, 0, 0, 0, must(time.LoadLocation(name))); moment.Year() < 2100; moment = moment.Add(1000 * time.Hour) {
			if moment.In(got).String() != moment.String() {
				t.Fatalf("%s: got %v, want %v", name, moment.In(got), moment)
			}
		}
	}
	if Answer(offload.Call{Function: offload.TimeZone, Input: []byte("Mars/Olympus")}).Error == "" {
		t.Error("an unknown zone must be an error")
	}
}
