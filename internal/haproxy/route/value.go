package route

import (
	"encoding/hex"
	"fmt"
	"net/netip"
	"strconv"
	"strings"
	"unicode/utf8"

	"haplab/internal/haproxy/syntax"
)

import encoding "encoding/binary"

var bigEndian = encoding.BigEndian

// kind is the type of a sample.
type kind uint8

const (
	// missing is the lack of a value, as of a header that is not there.
	missing kind = iota
	unknown
	boolean
	integer
	address
	str
	binary
	method
	// anyKind is only ever asked for.
	anyKind
)

// value is a sample.
type value struct {
	kind kind
	// text is that of a string, a binary or a method. For an unknown value it says what was lacking.
	text string
	// Of an unknown value, number is the least that it can be, if above 0, and prefix how it begins.
	number int64
	prefix string
	ip     netip.Addr
}

// maxValueBytes is HAProxy's default buffer. What it does with more depends on the converter.
const maxValueBytes = 15_000

func stringValue(text string) value {
	if len(text) > maxValueBytes {
		return unknownValue("a value outgrows HAProxy's buffer")
	}
	return value{kind: str, text: text}
}

func binaryValue(data []byte) value { return stringValue(string(data)).as(binary) }

func intValue(n int64) value { return value{kind: integer, number: n} }

func boolValue(b bool) value {
	if b {
		return value{kind: boolean, number: 1}
	}
	return value{kind: boolean}
}

func addressValue(ip netip.Addr) value {
	if !ip.IsValid() {
		return value{}
	}
	return value{kind: address, ip: ip}
}

func unknownValue(reason string) value { return value{kind: unknown, text: reason} }

func notModelled(noun, name string) value {
	if strings.HasPrefix(name, "lua.") {
		return unknownValue(fmt.Sprintf("%s runs Lua", name))
	}
	return unknownValue(fmt.Sprintf("haplab cannot compute the %s %s", noun, name))
}

// known reports whether there is a value, and it is known.
func (v value) known() bool { return v.kind > unknown }

// as casts a value by HAProxy's table. Where there is no cast, there is no value.
func (v value) as(to kind) value {
	if !v.known() || v.kind == to || to == anyKind {
		return v
	}
	isNumber := v.kind == integer || v.kind == boolean
	switch {
	case to == str:
		text, _, _ := strings.Cut(v.String(), "\x00")
		return value{kind: str, text: text}
	case to == binary:
		return value{kind: binary, text: v.bytes()}
	case to == address && v.kind == str:
		return addressValue(parseAddress(v.text))
	case to == address && v.kind == integer:
		return addressValue(netip.AddrFrom4([4]byte([]byte(v.bytes()[4:]))))
	case to == address:
	case isNumber:
		return value{kind: to, number: v.number}
	case v.kind == str && v.text != "":
		return value{kind: to, number: leadingInteger(v.text)}
	case v.kind == address && v.ip.Is4() && to == integer:
		return intValue(int64(bigEndian.Uint32(v.ip.AsSlice())))
	}
	return value{}
}

// String gives the text of a known value.
func (v value) String() string {
	switch v.kind {
	case boolean, integer:
		return strconv.FormatInt(v.number, 10)
	case address:
		return v.ip.String()
	}
	return v.text
}

// shown gives a known value for a step. A binary that is no text is given in hexadecimal.
func (v value) shown() string {
	if v.kind == binary && (!utf8.ValidString(v.text) || strings.ContainsFunc(v.text, isControl)) {
		return syntax.Clip("0x" + hex.EncodeToString([]byte(v.text)))
	}
	return syntax.Clip(v.String())
}

func (v value) bytes() string {
	switch v.kind {
	case boolean:
		return string(bigEndian.AppendUint64(nil, min(uint64(v.number), 1)))
	case integer:
		return string(bigEndian.AppendUint64(nil, uint64(v.number)))
	case address:
		return string(v.ip.AsSlice())
	}
	return v.text
}

// leadingInteger reads the number with which a text begins. It is 0 without digits, and stops at the limits of int64.
func leadingInteger(text string) int64 {
	end := 0
	if text != "" && (text[0] == '-' || text[0] == '+') {
		end++
	}
	for end < len(text) && syntax.IsDigit(text[end]) {
		end++
	}
	n, _ := strconv.ParseInt(text[:end], 10, 64)
	return n
}

// parseAddress reads a text as an address. HAProxy takes an IPv4 address with anything after it, and with leading zeros.
func parseAddress(text string) netip.Addr {
	rest := strings.TrimLeft(text, "0123456789.")
	if parts := strings.Split(text[:len(text)-len(rest)], "."); len(parts) == 4 {
		var octets [4]byte
		for i, part := range parts {
			n, err := strconv.ParseUint(part, 10, 8)
			if err != nil {
				return netip.Addr{}
			}
			octets[i] = byte(n)
		}
		return netip.AddrFrom4(octets)
	}
	if ip, err := netip.ParseAddr(text); err == nil && ip.Zone() == "" {
		return ip
	}
	return netip.Addr{}
}

// embeddedIPv4 gives the IPv4 address in a mapped, a compatible or a 6to4 address, and any other address as it is.
func embeddedIPv4(ip netip.Addr) netip.Addr {
	switch b := ip.As16(); {
	case [12]byte(b[:]) == [12]byte{}:
		return netip.AddrFrom4([4]byte(b[12:]))
	case b[0] == 0x20 && b[1] == 0x02:
		return netip.AddrFrom4([4]byte(b[2:]))
	}
	return ip.Unmap()
}

// lower and upper change only ASCII letters, as HAProxy does.
func lower(text string) string { return shiftLetters(text, 'A', 'a') }

func upper(text string) string { return shiftLetters(text, 'a', 'A') }

func shiftLetters(text string, from, to byte) string {
	var changed []byte
	for i := range len(text) {
		if n := text[i] - from; n < 26 {
			if changed == nil {
				changed = []byte(text)
			}
			changed[i] = to + n
		}
	}
	if changed == nil {
		return text
	}
	return string(changed)
}
