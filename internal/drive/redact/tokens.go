package redact

import (
	"encoding/base64"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This search looks at each long run of base64's digits that no other has a name for.

func isDigit64(c byte) bool {
	return isAlphanumeric(c) || c == '+' || c == '/'
}

func isAlphanumeric(c byte) bool {
	return c|' ' >= 'a' && c|' ' <= 'z' || c >= '0' && c <= '9'
}

// isBase64Text reports whether a value is base64 of something that can be read.
func isBase64Text(value string) bool {
	const shortest = 8
	data, err := base64.StdEncoding.Strict().DecodeString(value)
	if len(value) < shortest || err != nil || !utf8.Valid(data) {
		return false
	}
	// Many a word decodes to some letter beyond ASCII.
	mayBeWord := len(value) < 3*shortest && !strings.HasSuffix(value, "=")
	return !strings.ContainsFunc(string(data), func(r rune) bool {
		return !unicode.IsPrint(r) && !unicode.IsSpace(r) || mayBeWord && r >= utf8.RuneSelf
	})
}

// publicContext matches the words before what is random and no secret.
var publicContext = regexp.MustCompile(`(?i)sha\d|hash|checksum|digest|etag|fingerprint|public|integrity|ssh-|cert|\.crt|ca-?bundle|"(?:n|x|y|kid|x5[ct])"|id\b|nonce|commit|revision|version|image`)

func (t *sheet) searchTokens() {
	const shortestToken, contextBytes = 10, 60
	inPEM := false
	for _, line := range t.lines() {
		text := t.at(line)
		inPEM = inPEM && !strings.Contains(text, ": ") || strings.Contains(text, "-----BEGIN")
		for next := 0; next < len(text) && !inPEM; {
			start, end := next, next
			for end < len(text) && isDigit64(text[end]) {
				end++
			}
			next = end + 1
			if end-start < shortestToken {
				continue
			}
			end = len(text) - len(strings.TrimLeft(text[end:], "="))
			token := span{line.start + start, line.start + end}
			switch value := t.at(token); {
			case !t.isOpen(token), isPlaceholder(value), strings.HasPrefix(value, "LS0tLS1CRUdJT"):
			case strings.HasPrefix(value, "H4sI"):
				t.warn(token, "this is compressed data, which was not searched")
			case isBase64Text(value):
				held := t.addSheet(t.name, decoded(value))
				held.parent, held.source = t, token
			case isRandom(value) && !publicContext.MatchString(text[max(start-contextBytes, 0):start]):
				t.warn(token, "this looks like a key or a token")
			}
		}
		inPEM = inPEM && !strings.Contains(text, "-----END")
	}
}

// syllable is what names are made of, and chance seldom gives.
var syllable = regexp.MustCompile(`[a-z]{3,}`)

var hexadecimal = regexp.MustCompile(`^[0-9a-fA-F]{16,}$`)

// isRandom tells a generated key from a long name.
func isRandom(token string) bool {
	const shortest = 16
	isMixed := token != strings.ToLower(token) && token != strings.ToUpper(token) && strings.ContainsAny(token, "0123456789")
	if hexadecimal.MatchString(token) {
		return strings.ContainsAny(token, "0123456789") && strings.ContainsAny(token, "abcdefABCDEF")
	}
	return len(token) >= shortest && isMixed && 5*len(syllable.ReplaceAllString(token, "")) > 3*len(token)
}

var loneWord = regexp.MustCompile(`^\S{6,64}$`)

// handToParent puts what was found in decoded text back into the base64 that it came from.
func (t *sheet) handToParent() {
	text, replaced, warnings := t.apply()
	if len(replaced) > 0 {
		t.parent.replace(t.source, encoded(text), "in base64, "+replaced[0].what)
	} else if len(warnings) > 0 {
		t.parent.warnings = append(t.parent.warnings, find{span: t.source, what: "in base64, " + warnings[0].what})
	} else if word := strings.TrimSpace(text); loneWord.MatchString(word) && !isPlaceholder(word) {
		t.parent.warn(t.source, "this is one word in base64, as a Secret's value would be")
	}
}
