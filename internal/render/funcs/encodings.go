package funcs

import (
	"crypto/hmac"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"hash"
	"io"
	"math/rand/v2"
	"strings"

	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

func encodings() Topic {
	toBase64 := func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }
	return Topic{Title: "Encodings and digests", Funcs: []*run.Func{
		fn("b64decode", "(s any) (string, error)", "Decodes padded base64, as in the data of a Secret. Line breaks are ignored.",
			func(c *run.Call) value.Value {
				s := textOf(c, c.Args[0])
				c.Step(len(s) / mappedPerStep)
				c.Alloc(len(s))
				decoded, err := base64.StdEncoding.DecodeString(s)
				return results(c, string(decoded), err)
			}),
		fn("b64encode", "(s any) string", "Encodes the text of any value as padded base64.", growing(2, toBase64)),
		fn("base64", "(s string) string", "Is b64encode for strings only.", growing(2, toBase64)),
		fn("hex", "(s string) string", "Encodes each byte as two lower-case hexadecimal digits.",
			growing(2, func(s string) string { return hex.EncodeToString([]byte(s)) })),
		fn("htmlEscape", "(s string) string", "Escapes ampersands, angle brackets and quotes for HTML.", growing(5, htmlEscape)),
		fn("queryEscape", "(s string) string", "Escapes all but ASCII letters, digits, dashes, dots and underscores as %xx.", growing(3, queryEscape)),
		fn("md5", "(s string) string", "Gives the MD5 digest in hexadecimal.", digest(md5.New)),
		fn("sha1", "(s string) string", "Gives the SHA-1 digest in hexadecimal.", digest(sha1.New)),
		fn("sha256", "(s string) string", "Gives the SHA-256 digest in hexadecimal.", digest(sha256.New)),
		fn("hmacSHA1", "(message, key string) string", "Gives the HMAC with SHA-1 in base64.", signature(sha1.New)),
		fn("hmacSHA256", "(message, key string) string", "Gives the HMAC with SHA-256 in base64.", signature(sha256.New)),
		fn("randBytes", "(n int) string", "Gives n random bytes.", randBytes),
		fn("cycleRandomBytes", "(n int) string", "Gives n random bytes. Fails unless n is from 0 to 1048576.",
			func(c *run.Call) value.Value {
				const most = 1 << 20
				if n := c.Int(0); n < 0 || n > most {
					c.Abort("the number of bytes must be from 0 to %d, not %d", most, n)
				}
				return randBytes(c)
			}),
	}}
}

// growing is mapped for a function whose result may be up to factor times as long as its argument.
func growing(factor int, f func(string) string) func(*run.Call) value.Value {
	return func(c *run.Call) value.Value {
		s := textOf(c, c.Args[0])
		c.Step(len(s) / mappedPerStep)
		c.Alloc(product(len(s), factor))
		return f(s)
	}
}

var htmlEscape = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&#34;", "'", "&#39;").Replace

func queryEscape(s string) string {
	const digits = "0123456789abcdef"
	out := make([]byte, 0, len(s))
	for _, b := range []byte(s) {
		if 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9' || b == '-' || b == '.' || b == '_' {
			out = append(out, b)
		} else {
			out = append(out, '%', digits[b>>4], digits[b&15])
		}
	}
	return string(out)
}

// sum hashes the first argument, and charges for all of them.
func sum(c *run.Call, h hash.Hash) []byte {
	const stepsPerDigest = 32
	for i := range c.Args {
		c.Step(stepsPerDigest + len(c.String(i))/mappedPerStep)
	}
	c.Alloc(2 * h.Size())
	_, _ = io.WriteString(h, c.String(0))
	return h.Sum(nil)
}

func digest(newHash func() hash.Hash) func(*run.Call) value.Value {
	return func(c *run.Call) value.Value { return hex.EncodeToString(sum(c, newHash())) }
}

func signature(newHash func() hash.Hash) func(*run.Call) value.Value {
	return func(c *run.Call) value.Value {
		return base64.StdEncoding.EncodeToString(sum(c, hmac.New(newHash, []byte(c.String(1)))))
	}
}

func randBytes(c *run.Call) value.Value {
	n, state := max(c.Int(0), 0), stateOf(c.Thread)
	c.Alloc(n)
	c.Step(n / mappedPerStep)
	if state.Random == nil {
		state.Random = rand.NewChaCha8([32]byte{})
	}
	state.Volatile = true
	bytes := make([]byte, n)
	if _, err := io.ReadFull(state.Random, bytes); err != nil {
		c.Abort("%v", err)
	}
	return string(bytes)
}
