package redact

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// This file judges by words: whether a name is that of a credential, and whether a value can be one.

// strength is how much a name says about its value.
type strength int

const (
	harmless strength = iota
	// doubtful is a name that as often refers to something, like auth-secret. Its value has to look the part.
	doubtful
	certain
)

// A credentialName is what the words of a key, a header, a variable or a flag say.
type credentialName struct {
	strength strength
	plural   bool
	// refers says that the value may be the name of a Secret.
	refers bool
	// bareKey is the key of a selector, a toleration or a map far more often than that of a lock.
	bareKey bool
	// variable says that it is spelt as one of the environment, where a secret is seldom the name of a Secret.
	variable bool
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var (
	certainEndings = []string{
		"password", "passwd", "passphrase", "passwort", "passcode", "token", "apikey", "accesskey", "secretkey", "authkey",
		"clientsecret", "authorization", "requirepass", "storepass", "keypass", "masterauth", "kennwort", "wachtwoord", "contrasena", "senha",
	}
	certainWords  = wordSet("pwd pw psk pass")
	doubtfulWords = wordSet("secret community key auth credential cred salt pepper pin sig signature session sessionid jsessionid " +
		"phpsessid sid bearer jwt hmac otp seed login htpasswd")
	// qualifiers make a doubtful word after them certain.
	qualifiers = wordSet("api access private license licence signing encryption session cookie master hmac shared client " +
		"account app application webhook subscription consumer db admin root smtp redis stats user aws oauth dynamic jwt bind")
	// suffixes follow a credential's name and change nothing.
	suffixes = wordSet("value hash hashed b64 base64 base encoded plain plaintext text old new prod production staging dev " +
		"current previous backup string raw hex")
	// publicWords name what a Secret holds beside its credentials.
	publicWords = wordSet("user username host hostname server port database db dbname name namespace realm region bucket " +
		"crt cert ca pub type email id scheme driver sslmode header path description ref")
	commonWords = wordSet("true false null nil none yes no on off enabled disabled required optional string bool object any " +
		"int default empty basic bearer digest password passwd secret secrets token key value auth pass user username name " +
		"missing invalid wrong correct valid present found unset set plain plaintext hash hashed encoded encrypted " +
		"include omit always never auto example placeholder todo tbd used ignored expired rotated generated needed here there " +
		"same blank stored provided configured changed incorrect mandatory header cookie query file env read write")
	stopWords = wordSet("the a an for of to is are in must be if or and with from this that not when by as it use used should " +
		"will can see your only each every no")
)

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// wordsOf splits DB_PASSWORD, dbPassword and db-password alike, in lower case and without digits.
func wordsOf(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if !unicode.IsLetter(r) {
			r = ' '
		} else if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.Fields(spaced.String())
}

func readName(text string) credentialName {
	const longestName = 200
	if len(text) > longestName {
		return credentialName{}
	}
	words := wordsOf(text)
	for len(words) > 1 && (suffixes[words[len(words)-1]] || len(words[len(words)-1]) == 1) {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return credentialName{}
	}
	last, before := words[len(words)-1], ""
	if len(words) > 1 {
		before = words[len(words)-2]
	}
	var name credentialName
	if last != "pass" {
		last, name.plural = strings.CutSuffix(last, "s")
	}
	name.refers = last == "secret" || last == "credential"
	name.variable = name.refers && text == strings.ToUpper(text)
	namesSecret := name.refers && strings.Contains(text, "/") // as an annotation such as jwt-secret does
	endsIn := func(ending string) bool { return strings.HasSuffix(last, strings.TrimSuffix(ending, "s")) }
	switch {
	case before == "public", before == "max", before == "page", last == "pass" && (before == "proxy" || before == "grpc" || before == "fastcgi" || before == "uwsgi"), last == "key" && (before == "topology" || before == "cache"):
	case name.plural && (last == "user" || last == "account" || last == "login"):
		name.strength = doubtful
	case certainWords[last], slices.ContainsFunc(certainEndings, endsIn):
		name.strength = certain
	// Kubernetes spells the key of a Secret's entry secretKey, and applications spell their own secret_key.
	case last == "key" && before == "secret" && strings.Contains(text, "_"),
		(last == "key" || name.refers) && (qualifiers[before] || words[0] == "x") && !namesSecret:
		name.strength = certain
	case doubtfulWords[last], slices.ContainsFunc(words, func(word string) bool { return word == "password" }) && !publicWords[last]:
		name.strength = doubtful
	}
	name.bareKey = last == "key" && name.strength == doubtful
	name.refers = name.refers || name.bareKey
	return name
}

// A verdict is what to do about a value.
type verdict int

const (
	innocent verdict = iota
	suspect
	credential
)

var (
	authScheme = regexp.MustCompile(`(?i)^(?:bearer|basic|token|apikey|api-key|negotiate|sso-key)(?:\\? |\\s[+*]?|%20)+`)
	objectName = regexp.MustCompile(`^[a-z0-9][a-z0-9./_-]*$`)
	// location matches a path, a URL, a file's name and an annotation's key.
	location = regexp.MustCompile(`^(?:\.{0,2}/[a-z_.]+[\w.-]*(?:/[\w.-]*)*|~/\S*|\w+://\S*|[\w./-]+\.(?:pem|key|crt|txt|json|ya?ml|map|cfg|md|go)` +
		`|[a-z0-9.-]+\.[a-z]+/[\w./-]+)$`)
	// expression matches what a template, a shell or HAProxy fills in, and what a reader is meant to.
	expression = regexp.MustCompile(`\{\{|\{%|\$\{|\$\(|%\[|^%[a-z]$|^\$[A-Z_]+$|^\$[a-z_]+$|^<.*>$|^ENC\[|^[*.xX•…_-]+$|^(?i:your[-_ ]|ref\+|vault:)`)
	// patternSyntax is that of an assertion's regular expression.
	patternSyntax = regexp.MustCompile(`^\.[*+]|^\^.*[*+$]$|^\\+[sSwd]|^\(\?|^\[\^|^\[\w-\w`)
	technical     = regexp.MustCompile(`(?i)^(?:(?:sha|md|base|b|utf|https?|h|tls|ssl|aes|hs|rs|es|ps|x|ipv|oauth|k|rfc|pbkdf|argon|pkcs|ed|iso|cve|rsa|` +
		`ecdsa|p|u?int|float|ec|s|log|apr|route|auth|user|pass|password|secret|key|token|test|app|server|srv|backend|line|step)?v?-?[\d.]+` +
		`(?:[a-z]{0,3}|(?:alpha|beta)\d|sum|crypt|encoded?|decoded?|url|-[a-z]+)|[\d:.TZ/+-]+)$`)
)

func isExpression(value string) bool { return expression.MatchString(value) }
func isTechnical(value string) bool  { return technical.MatchString(value) }
func isCommonWord(value string) bool {
	return commonWords[strings.ToLower(strings.Trim(value, ".,:;!?()"))]
}

// isLocation leaves out what begins with a slash by chance, as one generated password in 64 does.
func isLocation(value string) bool {
	generated := value[0] == '/' && value != strings.ToLower(value) && strings.ContainsAny(value, "0123456789") && strings.Count(value, "/") < 3
	return location.MatchString(value) && !generated
}

func isProse(value string) bool {
	words := strings.Fields(strings.ToLower(value))
	return len(words) > 1 && slices.ContainsFunc(words, func(word string) bool { return stopWords[word] || isCommonWord(word) })
}

// judge says what a value under a name is, and which part of it: "Bearer " is no secret.
func (s *search) judge(name credentialName, value string) (span, verdict) {
	const shortestValue, shortestBareKey = 3, 12
	part := span{len(authScheme.FindString(value)), len(value)}
	value = value[part.start:]
	switch {
	case name.strength == harmless, len(value) < shortestValue, isPlaceholder(value), isCommonWord(value), isProse(value),
		isExpression(value), patternSyntax.MatchString(value), isLocation(value), strings.HasPrefix(value, "-----"),
		name.refers && s.objectNames[value[strings.LastIndexByte(value, '/')+1:]]:
		return part, innocent
	case name.strength == certain, part.start > 0, userAndPassword.MatchString(value) && !name.bareKey:
		return part, credential
	case name.variable && objectName.MatchString(value) && !isLongHex(value):
		return part, suspect
	case strings.Contains(value, " ") || !isPasswordLike(value) && !isBase64Text(value):
		return part, innocent
	case name.refers && objectName.MatchString(value) && !isLongHex(value):
		if name.bareKey && len(value) < shortestBareKey {
			return part, innocent
		}
		return part, suspect
	}
	return part, credential
}

var (
	userAndPassword = regexp.MustCompile(`^[\w.@-]+:[^\s:/]{4,}$`)
	longHex         = regexp.MustCompile(`^[0-9a-fA-F-]{24,}$`)
	passwordSign    = regexp.MustCompile(`^[^@]*[A-Za-z0-9][!#$%^&*@]+[^.]*$`)
)

func isLongHex(value string) bool { return longHex.MatchString(value) }

// isPasswordLike reports whether a word is unlike both language and the names of things: it mixes letters with digits or signs.
func isPasswordLike(word string) bool {
	const shortestPassword, shortestMix = 6, 5
	if len(word) < shortestPassword || isTechnical(word) || isExpression(word) || location.MatchString(word) || isPlaceholder(word) {
		return false
	}
	hasDigit := strings.ContainsAny(word, "0123456789")
	if passwordSign.MatchString(strings.TrimRight(word, "*")) && (hasDigit || !strings.HasSuffix(word, "!")) {
		return true
	}
	if hasDigit && unicode.IsUpper(rune(word[0])) && word != strings.ToUpper(word) && !strings.ContainsAny(word, "./([") {
		return true
	}
	for part := range strings.FieldsFuncSeq(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if len(part) >= shortestMix && strings.ContainsAny(part, "0123456789") && !isTechnical(part) {
			return true
		}
	}
	return false
}
