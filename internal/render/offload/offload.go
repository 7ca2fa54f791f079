// Package offload describes the calls that the engine hands to its host: public_key_info, jwks_public_keys, untar_gz and
// the look-up of a time zone. What they need (x509, gzip, tar, the zone database) is too heavy for the
// browser's first download, so it lives in package decode, which the command line links and the browser
// loads only when a template needs it.
package offload

// The functions that are offloaded.
const (
	PublicKeyInfo = "public_key_info"
	UntarGz       = "untar_gz"
	TimeZone      = "time_zone"
	// The input of JWKSPublicKeys is the algorithm, escaped as in a URL, a space and the key set. It answers with Files.
	JWKSPublicKeys = "jwks_public_keys"
)

// A Call is one use of an offloaded function.
type Call struct {
	Function string `json:"function"`
	Input    []byte `json:"input"`
}

// An Answer is the result of a Call: an error, or the field that belongs to the function.
type Answer struct {
	Error string            `json:"error,omitempty"`
	Key   *Key              `json:"key,omitempty"`
	Files map[string][]byte `json:"files,omitempty"`
	// Zone is a time zone in the TZif format.
	Zone []byte `json:"zone,omitempty"`
	// Unpacked counts the bytes that were decompressed, also when the archive was then refused.
	Unpacked int `json:"unpacked,omitempty"`
}

// Key describes a public key.
type Key struct {
	// Algorithm is RSA, ECDSA or Ed25519.
	Algorithm string `json:"algorithm"`
	Bits      int    `json:"bits"`
	// Curve is the name of an ECDSA key's curve, such as P-256.
	Curve string `json:"curve"`
	// PEM is the key as one PUBLIC KEY block.
	PEM string `json:"pem"`
}

// A Provider answers calls. One that has no answer yet returns false: the render then lists the call
// in its result and yields no output, and the host renders again once it has the answer.
type Provider func(Call) (Answer, bool)
