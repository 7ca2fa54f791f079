package route

import (
	"cmp"
	"crypto"
	"crypto/ecdsa"
	"crypto/hmac"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/haproxy/syntax"
)

// tokenConverter compiles a converter that reads JSON, or checks a signature. It is empty for any other.
func (p *proxy) tokenConverter(call *syntax.Call) converter {
	switch name := call.Name.Text; name {
	case "json_query":
		return converter{str, func(_ *trace, v value) value { return queryJSON(v.text, call) }}
	case "jwt_header_query", "jwt_payload_query":
		index := 0
		if name == "jwt_payload_query" {
			index = 1
		}
		return converter{binary, func(_ *trace, v value) value { return queryToken(v.text, index, call) }}
	case "jwt_verify":
		return converter{binary, func(t *trace, v value) value { return t.verifyToken(v.text, call) }}
	case "hmac":
		return converter{binary, func(t *trace, v value) value { return t.sign(v.text, lower(call.Arg(0)), call.Arg(1)) }}
	}
	return converter{}
}

// textOperand gives an argument that is a text, or the name of a variable.
func (t *trace) textOperand(text string) value {
	if scope, _, found := strings.Cut(text, "."); found && slices.Contains([]string{"proc", "sess", "txn", "req", "res"}, scope) {
		return t.variable(text).as(str)
	}
	return stringValue(text)
}

// sign is the converter hmac, whose key is in base64.
func (t *trace) sign(data, algorithm, keyArgument string) value {
	key := t.textOperand(keyArgument)
	if !key.known() {
		return key
	}
	secret, err := base64.StdEncoding.DecodeString(key.text)
	if err != nil || digests[algorithm] == nil {
		return notModelled("converter", "hmac with this digest and key")
	}
	mac := hmac.New(digests[algorithm], secret)
	mac.Write([]byte(data))
	return binaryValue(mac.Sum(nil))
}

func queryToken(token string, index int, call *syntax.Call) value {
	parts := strings.Split(token, ".")
	if index >= len(parts) || call.Arg(0) == "" {
		return value{}
	}
	document, err := base64.RawURLEncoding.DecodeString(parts[index])
	if err != nil {
		return value{}
	}
	return queryJSON(string(document), call)
}

// queryJSON follows a path of names, such as $.realm.roles. HAProxy's parser is lenient, so what is no JSON is unknown.
func queryJSON(document string, call *syntax.Call) value {
	names, isPath := strings.CutPrefix(call.Arg(0), "$.")
	raw := json.RawMessage(document)
	if !isPath || strings.ContainsAny(names, `[\`) || !json.Valid(raw) {
		return notModelled("converter", call.Name.Text+" of this text or path")
	}
	for name := range strings.SplitSeq(names, ".") {
		var members map[string]json.RawMessage
		if json.Unmarshal(raw, &members) != nil || members[name] == nil {
			return value{}
		}
		raw = members[name]
	}
	switch text := string(raw); text[0] {
	case '{', 'n':
		return value{}
	case 't', 'f':
		return boolValue(text == "true")
	case '[':
		return unknownValue("versions of HAProxy differ on an array in JSON")
	case '"':
		if strings.Contains(text, `\`) {
			return notModelled("converter", call.Name.Text+" of a string with escapes")
		}
		return stringValue(text[1 : len(text)-1])
	default:
		if call.Arg(1) == "int" {
			return intValue(leadingInteger(text))
		}
		number, _ := strconv.ParseFloat(text, 64)
		return stringValue(strconv.FormatFloat(number, 'g', 6, 64))
	}
}

// The results of jwt_verify other than 0 and 1.
const (
	unknownAlgorithm = -1
	invalidToken     = -3
)

var tokenHashes = map[string]crypto.Hash{"S256": crypto.SHA256, "S384": crypto.SHA384, "S512": crypto.SHA512}

func (t *trace) verifyToken(token string, call *syntax.Call) value {
	algorithm, key := t.textOperand(call.Arg(0)), t.textOperand(call.Arg(1))
	for _, argument := range []value{algorithm, key} {
		if !argument.known() {
			return argument
		}
	}
	name, parts := algorithm.text, strings.Split(token, ".")
	hash, isKnown := tokenHashes[name[min(1, len(name)):]]
	switch {
	case name == "none":
		return notModelled("algorithm", name)
	case !isKnown || !strings.ContainsAny(name[:1], "HREP"):
		return intValue(unknownAlgorithm)
	case len(parts) != 3 || parts[2] == "":
		return intValue(invalidToken)
	}
	signature, err := base64.RawURLEncoding.DecodeString(parts[2])
	if err != nil {
		return intValue(invalidToken)
	}
	h := hash.New()
	if name[0] == 'H' {
		h = hmac.New(hash.New, []byte(key.text))
	}
	h.Write([]byte(parts[0] + "." + parts[1]))
	if name[0] == 'H' {
		return boolValue(hmac.Equal(h.Sum(nil), signature)).as(integer)
	}
	if key.text != call.Arg(1) {
		return unknownValue("a key that a variable names works only if another line loads it")
	}
	return t.verifySignature(name[0], key.text, hash, h.Sum(nil), signature).as(integer)
}

// verifySignature checks a digest with the public key in a file. The family is the first letter of the algorithm.
func (t *trace) verifySignature(family byte, keyFile string, hash crypto.Hash, sum, signature []byte) value {
	const costOfVerifying = 100_000
	t.work.spent += costOfVerifying
	file, _ := t.locator.Locate(keyFile)
	block, _ := pem.Decode([]byte(file.Content))
	key, _ := x509.ParsePKIXPublicKey(cmp.Or(block, &pem.Block{}).Bytes)
	switch key := key.(type) {
	case *rsa.PublicKey:
		// Go refuses keys below 1,024 bits, which OpenSSL takes.
		if family == 'R' && key.N.BitLen() >= 1024 {
			return boolValue(rsa.VerifyPKCS1v15(key, hash, sum, signature) == nil)
		}
		if family == 'P' && key.N.BitLen() >= 1024 {
			return boolValue(rsa.VerifyPSS(key, hash, sum, signature, nil) == nil)
		}
	case *ecdsa.PublicKey:
		if half := len(signature) / 2; family == 'E' && len(signature)%2 == 0 {
			return boolValue(ecdsa.Verify(key, sum, new(big.Int).SetBytes(signature[:half]), new(big.Int).SetBytes(signature[half:])))
		}
	}
	return unknownValue(fmt.Sprintf("%s is not among the files, or holds no public key for the token's algorithm", syntax.Clip(keyFile)))
}
