package redact

import (
	"encoding/base64"
	"regexp"
	"strings"
)

const (
	placeholder = "redacted"
	// encodedPlaceholder is placeholder in base64.
	encodedPlaceholder = "cmVkYWN0ZWQ="
)

// publicKeyPlaceholder is an RSA key of 2048 bits that public_key_info reads. Nobody has its private half.
var publicKeyPlaceholder = "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEA" + strings.Repeat(placeholder, 43)[:341] + "QIDAQAB"

var (
	pemLabel  = regexp.MustCompile(`-----BEGIN ([A-Z0-9 ]+)-----`)
	publicKey = regexp.MustCompile(`^\s*-----BEGIN PUBLIC KEY-----\s+([\w+/=\s]*[\w+/=])\s+-----END PUBLIC KEY-----\s*$`)
	htpasswd  = regexp.MustCompile(`^[^:\s]+:([^\s/]\S*)\s*$`)
	cryptHash = regexp.MustCompile(`^(\$(?:[156]|2[abxy]?|apr1|y)\$(?:\d\d\$|rounds=\d+\$)?)([\w./$]{20,})\s*$`)
)

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

// decoded gives what base64 holds, as far as it is base64.
func decoded(value string) string {
	data, _ := base64.StdEncoding.DecodeString(strings.ReplaceAll(value, " ", ""))
	return string(data)
}

// encodedLike gives a placeholder, in base64, that has the form of what the base64 value holds.
func encodedLike(value string) string {
	text, like := decoded(value), ""
	for _, label := range pemLabel.FindAllStringSubmatch(text, 8) {
		body := encodedPlaceholder
		if label[1] == "PUBLIC KEY" {
			body = publicKeyPlaceholder
		}
		like += label[0] + "\n" + body + "\n-----END " + label[1] + "-----\n"
	}
	if like == "" {
		like = lineLike(text)
	}
	return encoded(like)
}

// valueLike gives the placeholder of a value that may or may not be base64.
func valueLike(value string) string {
	if isBase64Text(value) {
		return encodedLike(value)
	}
	return lineLike(value)
}

// isPlaceholder reports whether a value has been replaced already, as in a link that is shared on.
func isPlaceholder(value string) bool {
	return value == valueLike(value) || strings.Contains(publicKeyPlaceholder, value) && len(value) > len(placeholder)
}

// lineLike gives a placeholder of one line that has the form of text. It can stand in any scalar in which text could.
func lineLike(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	if strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "{{") {
		return "{}"
	}
	if user := htpasswd.FindStringSubmatch(line); user != nil {
		return placeholder + ":" + hashLike(user[1])
	}
	return hashLike(line)
}

// hashLike keeps the method and the lengths of a password hash, which templates check.
func hashLike(text string) string {
	hash := cryptHash.FindStringSubmatch(text)
	if hash == nil {
		return placeholder
	}
	parts := strings.Split(hash[2], "$")
	for i, part := range parts {
		parts[i] = strings.Repeat(placeholder, len(part)/len(placeholder)+1)[:len(part)]
	}
	return hash[1] + strings.Join(parts, "$")
}
