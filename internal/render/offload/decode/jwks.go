package decode

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rsa"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"slices"
)

// HAPTIC's bounds on a JSON Web Key Set.
const (
	maxKeySetBytes = 1 << 20
	maxWebKeys     = 64
	maxKeyIDBytes  = 256
)

// A webKey is an entry of a key set, as in RFC 7517.
type webKey struct {
	Type       string          `json:"kty"`
	ID         string          `json:"kid"`
	Algorithm  string          `json:"alg"`
	Use        string          `json:"use"`
	Operations []string        `json:"key_ops"`
	Curve      string          `json:"crv"`
	Modulus    string          `json:"n"`
	Exponent   string          `json:"e"`
	X          string          `json:"x"`
	Y          string          `json:"y"`
	Private    json.RawMessage `json:"d"`
}

// webKeys gives the keys that can verify a signature of the algorithm, as PEM by their IDs.
func webKeys(text []byte, algorithm string) (map[string][]byte, error) {
	curve := map[string]elliptic.Curve{"ES256": elliptic.P256(), "ES384": elliptic.P384(), "ES512": elliptic.P521()}[algorithm]
	if curve == nil && !slices.Contains([]string{"RS256", "RS384", "RS512", "PS256", "PS384", "PS512"}, algorithm) {
		return nil, fmt.Errorf("the algorithm must be RS, PS or ES with 256, 384 or 512, not %.40q", algorithm)
	}
	entries, err := readKeySet(text)
	if err != nil {
		return nil, err
	}
	keys := map[string][]byte{}
	for i, entry := range entries {
		if !entry.verifies(algorithm, curve) {
			continue
		}
		if entry.ID == "" || len(entry.ID) > maxKeyIDBytes || keys[entry.ID] != nil {
			return nil, fmt.Errorf("keys[%d] needs a kid of its own, of 1 to %d bytes", i, maxKeyIDBytes)
		}
		if keys[entry.ID], err = entry.pem(curve); err != nil {
			return nil, fmt.Errorf("key %q: %w", entry.ID, err)
		}
	}
	return keys, nil
}

func readKeySet(text []byte) ([]*webKey, error) {
	if len(text) > maxKeySetBytes {
		return nil, errors.New("the key set is larger than 1 MiB")
	}
	var set struct{ Keys []*webKey }
	switch err := json.Unmarshal(text, &set); {
	case err != nil:
		return nil, fmt.Errorf("the key set is not valid JSON: %w", err)
	case set.Keys == nil:
		return nil, errors.New("the key set has no list of keys")
	case len(set.Keys) > maxWebKeys:
		return nil, fmt.Errorf("the key set has more than %d keys", maxWebKeys)
	case slices.Contains(set.Keys, nil):
		return nil, errors.New("the key set has a null among its keys")
	}
	return set.Keys, nil
}

// verifies reports whether the key is meant for the algorithm, whose curve is nil for RSA.
func (k *webKey) verifies(algorithm string, curve elliptic.Curve) bool {
	fits := k.Type == "RSA"
	if curve != nil {
		fits = k.Type == "EC" && k.Curve == curve.Params().Name
	}
	return fits && (k.Algorithm == "" || k.Algorithm == algorithm) && (k.Use == "" || k.Use == "sig") &&
		(k.Operations == nil || slices.Contains(k.Operations, "verify"))
}

func (k *webKey) pem(curve elliptic.Curve) ([]byte, error) {
	switch {
	case k.Private != nil:
		return nil, errors.New("it holds the private part d")
	case curve != nil:
		return k.ecdsaPEM(curve)
	}
	n, e := unsigned(k.Modulus), unsigned(k.Exponent)
	switch {
	case n == nil || e == nil:
		return nil, errors.New("n and e must be unpadded base64url without a leading zero byte")
	case n.Bit(0) == 0 || n.BitLen() < 2048 || n.BitLen() > 8192:
		return nil, errors.New("n must be odd and have 2048 to 8192 bits")
	case e.Bit(0) == 0 || e.BitLen() < 2 || e.BitLen() > 31:
		return nil, errors.New("e must be odd and from 3 to 2147483647")
	}
	return encodeKey(&rsa.PublicKey{N: n, E: int(e.Int64())})
}

func (k *webKey) ecdsaPEM(curve elliptic.Curve) ([]byte, error) {
	const uncompressed = 4
	width, point := (curve.Params().BitSize+7)/8, []byte{uncompressed}
	for _, text := range []string{k.X, k.Y} {
		coordinate, err := base64.RawURLEncoding.Strict().DecodeString(text)
		if err != nil || len(coordinate) != width {
			return nil, fmt.Errorf("x and y must each be %d bytes in unpadded base64url", width)
		}
		point = append(point, coordinate...)
	}
	key, err := ecdsa.ParseUncompressedPublicKey(curve, point)
	if err != nil {
		return nil, errors.New("the point is not on the curve " + k.Curve)
	}
	return encodeKey(key)
}

// unsigned reads a number in its shortest form, or gives nil.
func unsigned(text string) *big.Int {
	digits, err := base64.RawURLEncoding.Strict().DecodeString(text)
	if err != nil || len(digits) == 0 || digits[0] == 0 {
		return nil
	}
	return new(big.Int).SetBytes(digits)
}
