// Package certs describes the PEM blocks of rendered certificate files. It needs crypto/x509, so the
// browser loads it as part of a later module.
package certs

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"slices"
	"strings"
	"time"

	"haplab/internal/protocol"
)

// Report answers a Certificates request.
type Report struct {
	protocol.Outcome
	Certificates []protocol.CertificateDetails `json:"certificates,omitempty"`
}

// Describe decodes every PEM block of the files.
func Describe(files []protocol.File) *Report {
	report := &Report{}
	for _, file := range files {
		report.Certificates = append(report.Certificates, describeFile(file)...)
	}
	return report
}

type publicKey interface{ Equal(crypto.PublicKey) bool }

const begin = "-----BEGIN "

func describeFile(file protocol.File) []protocol.CertificateDetails {
	var all []protocol.CertificateDetails
	var certified []crypto.PublicKey
	private := map[int]publicKey{}
	pieces := strings.Split(file.Text, begin)
	line := 1 + strings.Count(pieces[0], "\n")
	for _, piece := range pieces[1:] {
		label, _, _ := strings.Cut(piece, "\n")
		details := protocol.CertificateDetails{File: file.Name, Line: line, Type: strings.TrimRight(label, "- \r")}
		line += strings.Count(piece, "\n")
		switch block, _ := pem.Decode([]byte(begin + piece)); {
		case block == nil:
			details.Problem = "the block is not valid PEM: it needs base64 text, and an END line of its own"
		case block.Type == "CERTIFICATE":
			if key := describeCertificate(&details, block.Bytes); key != nil {
				certified = append(certified, key)
			}
		case strings.HasSuffix(block.Type, "PRIVATE KEY"):
			if key := describePrivateKey(&details, block); key != nil {
				private[len(all)] = key
			}
		}
		all = append(all, details)
	}
	for i, key := range private {
		if len(certified) > 0 && !slices.ContainsFunc(certified, key.Equal) {
			all[i].Problem = "the key does not belong to any certificate of this file"
		}
	}
	return all
}

func describeCertificate(details *protocol.CertificateDetails, der []byte) crypto.PublicKey {
	c, err := x509.ParseCertificate(der)
	if err != nil {
		details.Problem = "the certificate cannot be read: " + strings.TrimPrefix(err.Error(), "x509: ")
		return nil
	}
	details.Subject, details.Issuer = c.Subject.String(), c.Issuer.String()
	details.Names = slices.Concat(c.DNSNames, c.EmailAddresses)
	for _, address := range c.IPAddresses {
		details.Names = append(details.Names, address.String())
	}
	for _, uri := range c.URIs {
		details.Names = append(details.Names, uri.String())
	}
	details.NotBefore, details.NotAfter = c.NotBefore.UTC().Format(time.RFC3339), c.NotAfter.UTC().Format(time.RFC3339)
	details.Key, details.CA = keyName(c.PublicKey), c.IsCA
	details.Serial, details.Fingerprint = c.SerialNumber.Text(16), fmt.Sprintf("%x", sha256.Sum256(der))
	return c.PublicKey
}

func describePrivateKey(details *protocol.CertificateDetails, block *pem.Block) publicKey {
	var key any
	var err error
	switch {
	case block.Type == "ENCRYPTED PRIVATE KEY" || block.Headers["DEK-Info"] != "":
		details.Problem = "the key is encrypted"
		return nil
	case block.Type == "RSA PRIVATE KEY":
		key, err = x509.ParsePKCS1PrivateKey(block.Bytes)
	case block.Type == "EC PRIVATE KEY":
		key, err = x509.ParseECPrivateKey(block.Bytes)
	default:
		key, err = x509.ParsePKCS8PrivateKey(block.Bytes)
	}
	signer, ok := key.(crypto.Signer)
	if err != nil || !ok {
		details.Problem = "the key cannot be read as an RSA, ECDSA or Ed25519 key"
		return nil
	}
	details.Key = keyName(signer.Public())
	public, _ := signer.Public().(publicKey)
	return public
}

func keyName(key crypto.PublicKey) string {
	switch key := key.(type) {
	case *rsa.PublicKey:
		return fmt.Sprint("RSA ", key.N.BitLen())
	case *ecdsa.PublicKey:
		return "ECDSA " + key.Params().Name
	case ed25519.PublicKey:
		return "Ed25519"
	}
	return ""
}
