package decode

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"

	"haplab/internal/render/offload"
)

func publicKey(text []byte) (*offload.Key, error) {
	block, rest := pem.Decode(text)
	if block == nil {
		return nil, errors.New("the text holds no PEM block")
	}
	if len(bytes.TrimSpace(rest)) > 0 || bytes.Count(text, []byte("-----BEGIN")) > 1 {
		return nil, errors.New("the text must hold exactly one PEM block")
	}
	parsed, err := parseKey(block)
	if err != nil {
		return nil, err
	}
	var key offload.Key
	switch k := parsed.(type) {
	case *rsa.PublicKey:
		key = offload.Key{Algorithm: "RSA", Bits: k.N.BitLen()}
	case *ecdsa.PublicKey:
		key = offload.Key{Algorithm: "ECDSA", Bits: k.Params().BitSize, Curve: k.Params().Name}
	case ed25519.PublicKey:
		key = offload.Key{Algorithm: "Ed25519", Bits: 8 * ed25519.PublicKeySize}
	default:
		return nil, errors.New("the key is not an RSA, ECDSA or Ed25519 key")
	}
	encoded, err := encodeKey(parsed)
	key.PEM = string(encoded)
	return &key, err
}

func encodeKey(key any) ([]byte, error) {
	der, err := x509.MarshalPKIXPublicKey(key)
	return pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der}), err
}

func parseKey(block *pem.Block) (any, error) {
	switch block.Type {
	case "PUBLIC KEY":
		return x509.ParsePKIXPublicKey(block.Bytes)
	case "RSA PUBLIC KEY":
		return x509.ParsePKCS1PublicKey(block.Bytes)
	}
	return nil, fmt.Errorf("the PEM block is a %q, not a public key", block.Type)
}
