package redact

import (
	"regexp"
	"strings"
)

const (
	// gap is what stands between the lines of a PEM block: in a block scalar, in a quoted one, or in a comment.
	gap = `(?:[\s\x{A0}#>]|\\+[nrt ]|\\\r?\n)`
	// digit is one of base64, with the escapes that some writers of JSON use.
	digit     = `(?:[A-Za-z0-9+/=]|\\+/|\\+u00[23][BbDdFf])`
	keyBegins = `-----BEGIN(?:[A-Z0-9]|` + gap + `)*?PRIVATE` + gap + `+KEY(?: BLOCK)?-----` + gap + `*`
	pemHeader = `(?:(?:Proc-Type|DEK-Info): [\w,-]+|(?:Version|Comment): [^\n\\"']*)`
	pemBody   = `(?:` + pemHeader + gap + `+)*` + digit + `{4,}(?:` + gap + `+` + digit + `+)*`
	fullLines = digit + `{40,}(?:` + gap + `+` + digit + `{40,})*`
)

var privateKeys = []*regexp.Regexp{
	regexp.MustCompile(keyBegins + `(` + pemBody + `)` + gap + `*-----END`),
	// Where a key has lost its first or its last line, only the lines of full length are known to belong to it.
	regexp.MustCompile(keyBegins + `(` + fullLines + `)`),
	regexp.MustCompile(`(` + fullLines + `(?:` + gap + `+` + digit + `+)?)` + gap + `*-----END[A-Z0-9 ]* PRIVATE KEY`),
}

// encodedPEM begins as "-----BEGIN" does in base64.
var encodedPEM = regexp.MustCompile(`LS0tLS1CRUdJT[A-Za-z0-9+/]+=*(?:\r?\n[ \t#]*[A-Za-z0-9+/]{40,}=*)*`)

func (t *sheet) searchKeys() {
	if strings.Contains(t.text, "PRIVATE") {
		for _, pattern := range privateKeys {
			for _, match := range pattern.FindAllStringSubmatchIndex(t.text, -1) {
				t.replace(span{match[2], match[3]}, encodedPlaceholder, "a private key")
			}
		}
	}
	for _, match := range encodedPEM.FindAllStringIndex(t.text, -1) {
		key := span{match[0], match[1]}
		if value := strings.ReplaceAll(t.at(key), "#", ""); strings.Contains(decoded(value), "PRIVATE KEY") {
			t.replace(key, encodedLike(value), "a private key in base64")
		}
	}
}
