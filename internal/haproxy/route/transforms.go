package route

import (
	"cmp"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"hash"
	"hash/crc32"
	"math"
	"slices"
	"strings"

	"haplab/internal/haproxy/syntax"
)

// transform is a converter that reads nothing but its input and its arguments.
type transform struct {
	in      kind
	convert func(v value, call *syntax.Call) value
}

func ofText(in kind, f func(string) string) transform {
	return transform{in, func(v value, _ *syntax.Call) value { return stringValue(f(v.text)) }}
}

func ofNumber(f func(int64) value) transform {
	return transform{integer, func(v value, _ *syntax.Call) value { return f(v.number) }}
}

var simpleConverters = map[string]transform{
	"debug":  {anyKind, func(v value, _ *syntax.Call) value { return v }},
	"lower":  ofText(str, lower),
	"upper":  ofText(str, upper),
	"length": {str, func(v value, _ *syntax.Call) value { return intValue(int64(len(v.text))) }},
	"ltrim":  {str, func(v value, c *syntax.Call) value { return stringValue(strings.TrimLeft(v.text, c.Arg(0))) }},
	"rtrim":  {str, func(v value, c *syntax.Call) value { return stringValue(strings.TrimRight(v.text, c.Arg(0))) }},
	"field":  {str, func(v value, c *syntax.Call) value { return field(v.text, c, false) }},
	"word":   {str, func(v value, c *syntax.Call) value { return field(v.text, c, true) }},
	"param":  {str, parameter},
	"json":   {str, escapeJSON},
	"iif":    {boolean, func(v value, c *syntax.Call) value { return stringValue(c.Arg(1 - int(min(uint64(v.number), 1)))) }},

	"reverse":  ofText(str, reversed),
	"cut_crlf": ofText(str, func(text string) string { return text[:strings.IndexAny(text+"\n", "\r\n")] }),
	"host_only": ofText(str, func(text string) string {
		host, _ := splitHost(text)
		return lower(host)
	}),
	"port_only": {str, func(v value, _ *syntax.Call) value {
		_, port := splitHost(v.text)
		if strings.Trim(port, "0123456789") != "" || len(port) > 9 {
			return notModelled("port of", v.text)
		}
		return intValue(leadingInteger(port))
	}},

	"url_dec": {str, decodeURL},
	"url_enc": ofText(str, func(text string) string { return escapeBytes(text, func(b byte) bool { return !isUnreserved(b) }) }),
	"hex":     ofText(binary, func(text string) string { return upper(hex.EncodeToString([]byte(text))) }),
	"base64":  ofText(binary, func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }),
	"ub64enc": ofText(binary, func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) }),
	"b64dec":  decodeBase64(base64.StdEncoding),
	"ub64dec": decodeBase64(base64.RawURLEncoding),
	"hex2i":   {str, hexToInteger},

	"bool": ofNumber(func(n int64) value { return boolValue(n != 0) }),
	"not":  ofNumber(func(n int64) value { return boolValue(n == 0) }),
	"odd":  ofNumber(func(n int64) value { return boolValue(n&1 == 1) }),
	"even": ofNumber(func(n int64) value { return boolValue(n&1 == 0) }),
	"cpl":  ofNumber(func(n int64) value { return intValue(^n) }),
	"neg":  ofNumber(func(n int64) value { return intValue(-max(n, -math.MaxInt64)) }),

	"crc32":  checksum(crc32.ChecksumIEEE),
	"crc32c": checksum(func(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }),
	"djb2":   checksum(rollingHash(5381, 33)),
	"sdbm":   checksum(rollingHash(0, 65599)),
	"sha1":   {binary, func(v value, _ *syntax.Call) value { return digest("sha1", v) }},
	"sha2":   {binary, func(v value, c *syntax.Call) value { return digest("sha"+cmp.Or(c.Arg(0), "256"), v) }},
	"digest": {binary, func(v value, c *syntax.Call) value { return digest(lower(c.Arg(0)), v) }},
}

func reversed(text string) string {
	data := []byte(text)
	slices.Reverse(data)
	return string(data)
}

// field is the converter field, or with skipEmpty the converter word. Its arguments are an index, separators and a count.
func field(text string, call *syntax.Call, skipEmpty bool) value {
	index, separators, wanted := leadingInteger(call.Arg(0)), call.Arg(1), int64(1)
	if len(call.Args) > 2 {
		wanted = leadingInteger(call.Arg(2))
	}
	fromEnd := index < 0
	if fromEnd {
		text, index = reversed(text), -index
	}
	first, last := -1, len(text)
	for start, end := 0, 0; end <= len(text); end++ {
		if end < len(text) && strings.IndexByte(separators, text[end]) < 0 {
			continue
		}
		if start < end || !skipEmpty {
			if index--; index == 0 {
				first = start
			}
			if first >= 0 && 1-index == wanted {
				last = end
				break
			}
		}
		start = end + 1
	}
	switch {
	case first < 0:
		return value{}
	case fromEnd:
		return stringValue(reversed(text[first:last]))
	}
	return stringValue(text[first:last])
}

func parameter(v value, call *syntax.Call) value {
	for pair := range strings.SplitSeq(v.text, cmp.Or(call.Arg(1), "&")[:1]) {
		if name, text, _ := strings.Cut(pair, "="); name == call.Arg(0) {
			return stringValue(text)
		}
	}
	return value{}
}

func splitHost(text string) (host, port string) {
	if i := strings.LastIndexAny(text, ":]"); i >= 0 && text[i] == ':' {
		return text[:i], text[i+1:]
	}
	return text, ""
}

func escapeJSON(v value, call *syntax.Call) value {
	const plain, escaped = "\"\\/\b\f\r\n\t", `"\/bfrnt`
	if !isASCII(v.text) && cmp.Or(call.Arg(0), "ascii") != "ascii" {
		return notModelled("converter", "json of text that is not ASCII")
	}
	var out strings.Builder
	for _, b := range []byte(v.text) {
		if i := strings.IndexByte(plain, b); i >= 0 {
			out.WriteString(`\` + escaped[i:i+1])
		} else if b < ' ' || b > '~' {
			out.WriteString(`\u00` + hex.EncodeToString([]byte{b}))
		} else {
			out.WriteByte(b)
		}
	}
	return stringValue(out.String())
}

// decodeURL takes a plus sign for a space after a question mark, or everywhere if its argument says so.
func decodeURL(v value, call *syntax.Call) value {
	start := strings.IndexByte(v.text+"?", '?')
	if leadingInteger(call.Arg(0)) != 0 {
		start = 0
	}
	spaced := v.text[:start] + strings.ReplaceAll(v.text[start:], "+", " ")
	text, wellFormed := mapEscapes(spaced, func(_ string, b byte) string { return string([]byte{b}) })
	if !wellFormed {
		return value{}
	}
	if strings.Contains(text, "\x00") {
		return unknownValue("a decoded text has a zero byte, at which some of HAProxy's functions stop")
	}
	return stringValue(text)
}

func decodeBase64(alphabet *base64.Encoding) transform {
	return transform{str, func(v value, call *syntax.Call) value {
		if data, err := alphabet.DecodeString(v.text); err == nil {
			return binaryValue(data)
		}
		if strings.Contains(v.text, "=") || alphabet != base64.StdEncoding {
			return notModelled("converter", call.Name.Text+" of malformed text")
		}
		return value{}
	}}
}

func hexToInteger(v value, _ *syntax.Call) value {
	var n int64
	for _, b := range []byte(v.text) {
		if syntax.HexValue(b) < 0 {
			return value{}
		}
		n = n<<4 + int64(syntax.HexValue(b))
	}
	return intValue(n)
}

func maskAddress(v value, call *syntax.Call) value {
	ip, mask := embeddedIPv4(v.ip), call.Arg(0)
	if ip.Is6() {
		mask = call.Arg(1)
	}
	if mask == "" {
		return value{}
	}
	network, ok := parseNetwork(ip.String() + "/" + mask)
	if !ok {
		return notModelled("mask", mask)
	}
	return addressValue(network.Addr())
}

func checksum(sum func([]byte) uint32) transform {
	return transform{binary, func(v value, call *syntax.Call) value {
		if leadingInteger(call.Arg(0)) != 0 {
			return notModelled("converter", call.Name.Text+" with an avalanche")
		}
		return intValue(int64(sum([]byte(v.text))))
	}}
}

func rollingHash(seed, factor uint32) func([]byte) uint32 {
	return func(data []byte) uint32 {
		sum := seed
		for _, b := range data {
			sum = sum*factor + uint32(b)
		}
		return sum
	}
}

var digests = map[string]func() hash.Hash{
	"md5": md5.New, "sha1": sha1.New, "sha224": sha256.New224, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New,
}

func digest(algorithm string, v value) value {
	if digests[algorithm] == nil {
		return notModelled("digest", algorithm)
	}
	h := digests[algorithm]()
	h.Write([]byte(v.text))
	return binaryValue(h.Sum(nil))
}
