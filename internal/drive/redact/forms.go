package redact

import (
	"regexp"
	"strings"
)

// A form is a way in which a credential is written on a line.
type form struct {
	// hints are in lower case, and the pattern is only tried on a line that holds one.
	hints []string
	// pattern matches up to the value, unless it has a group "value". A group "name" must be the name of a credential.
	pattern *regexp.Regexp
	what    string
}

func newForm(hints, what, pattern string) form {
	return form{strings.Fields(hints), regexp.MustCompile(pattern), what}
}

const (
	nameHints = "pass pw psk token key secret auth cred salt pepper pin sig sess sid bearer jwt hmac otp seed login community kennwort wachtwoord contrasena senha"
	nameGroup = `(?P<name>[A-Za-z_][\w./-]*)`
	// quote may be escaped, in a string that holds JSON or code.
	quote = `\\*["']?`
	// untilSpace is a value that ends with the word or the string.
	untilSpace = `(?P<value>[^\s"'\\]+)`
)

var (
	assignment  = newForm(nameHints, "", nameGroup+quote+`\]?(?: string)?[ \t]*(?::=|=>|[=!]=|[:=])[ \t]*`)
	fromLiteral = newForm("from-literal", "a value of --from-literal", `--from-literal[= ]`+quote+`(?P<key>[\w.-]+)=`)
)

var forms = []form{
	assignment,
	newForm("--", "", `(?:^|[\s"'\[])--`+nameGroup+`(?: +|", *)`),
	newForm("</", "", `<`+nameGroup+`>(?P<value>[^<]+)</`),
	newForm("fallback default", "", `[."]`+nameGroup+`["\])]* *\| *(?:fallback|default) *\(?(?P<value>"[^"]*")`),
	newForm("pass masterauth", "", `(?:^\s*|\\n)(?P<name>requirepass|masterauth|\w+_pass(?:word)?) +`),

	// HAProxy, and the snippets of other controllers.
	newForm("stats", "the password of stats auth", `\bstats\s+auth\s+["']?(?:\{\{.*?\}\}|[^\s:])+:`),
	newForm("password", "a password of a userlist", `(?:\binsecure-password|(?:^|[#:"']|\\n)\s*user\s+(?:\{\{.*?\}\}|\S+)\s+(?:groups\s+\S+\s+)?password)[ \t]+`),
	newForm("header hdr setenv", "", `(?:(?:set|add)[-_]header|\bhdr|setenv)[ \t]+`+nameGroup+`[ \t]+`),
	newForm("x- authorization", "", `(?:^\s*|: +["']?)(?P<name>[Xx]-[\w-]+|Authorization)[ \t]+`),
	newForm("x-", "", `^\s*#[\s#]*(?P<name>X-[\w-]+)[ \t]+(?P<value>\S+)$`),
	// What set-var is given is a fetch, unless it stands in str().
	newForm("set-var", "", `set-var[( ]+`+nameGroup+`[,\w]*\)? +str\(`),
	newForm("set-var-fmt", "", `set-var-fmt[( ]+`+nameGroup+`[,\w]*\)? +`),
	newForm("dynamic-cookie-key", "a cookie key", `(?:^|#)\s*dynamic-cookie-key[ \t]+`),
	newForm("hmac( jwt_verify(", "a signing key", `\b(?:hmac|jwt_verify)\([^,()]+, *["']?(?P<value>[^\s"'(),]{6,})["']?\)`),
	newForm("send", "a password in a health check", `\bsend +"?(?i:AUTH)\\? `+untilSpace),
	newForm("passphrase", "a passphrase", `passphrase-cmd +["']?(?:/\S*/)?echo +`),
	newForm("b64enc", "a value that a template encodes", `\{\{[ -]*(?P<value>"[^"]*") *\| *b64enc`),
	newForm("b64enc", "a value that a template encodes", `\{\{[ -]*b64enc(?:ode)?[ (]*(?P<value>"[^"]*")[ )]*[|}-]`),

	// Commands.
	newForm("env", "", `^[\s#]*ENV +`+nameGroup+` +`),
	fromLiteral,
	newForm("curl wget", "a password in a command", `\s-u *["']?[^\s:]+:`),
	newForm("--user", "a password in a command", `\s--user[= ]["']?[A-Za-z][^\s:]*:`),
	newForm("base64", "a value that is piped to base64", `\b(?:echo(?: +-\w+)*|printf(?: +["']?%s["']?)?) +(?P<value>"[^"]*"|'[^']*'|[^\s|]+) *\| *base64`),
	newForm("htpasswd", "a password in a command", `\bhtpasswd(?: +-\w+)* +-\w*b\w*(?: +[^\s|>)]+)+ +(?P<value>"[^"]*"|'[^']*'|[^\s|>)]+)`),
	newForm("passwd", "a password in a command", `\b(?:mkpasswd|openssl passwd)(?: +(?:-m|-salt|-S|-R) +\S+| +-\S+)+ +`),
	newForm("mysql redis-cli sshpass login", "a password in a command", `\b(?:mysql\w* .*? -p|redis-cli .*?-a |sshpass -p *|(?:docker|registry) login .*?-p )`),

	newForm("machine", "a password of .netrc", `\bmachine +\S+ +login +\S+ +password +`),
	newForm(":5432: :6432: :*:", "a password of .pgpass", `^[\s#]*[\w.*-]+:(?:\d+|\*):[\w*-]+:[\w*-]+:`+untilSpace),
	newForm("password identified", "a password in SQL", `(?i)\b(?:(?:with|encrypted|login) +password|identified +by) +(?P<value>'[^']*')`),

	// Values that speak for themselves.
	newForm("@", "a password in a URL", `(?:://|:\\/\\/)[^\s/:@"']*:(?P<value>[^\s"']*[^\s"'@])@[\w\[{$]`),
	newForm("@", "a token in a URL", `://(?P<value>[\w-]{20,})@`),
	newForm("@tcp(", "a password in a URL", `\w:(?P<value>[^\s"':]+)@tcp\(`),
	newForm("bearer basic", "an Authorization header", `\b(?:Bearer|Basic|bearer)(?:\\? |\\s[+*]?)+(?P<value>[\w.~+/-]*[\d=][\w.~+/=-]*)`),
	newForm("bearer", "an Authorization header", `["']Bearer (?P<value>[\w.~+/=-]{6,})\\*["']`),
	newForm("/bot", "an access token", `/bot(?P<value>\d+:[\w-]{30,})`),
	newForm("$", "a password hash", `(?P<value>\$(?:[156]|2[abxy]?|apr1|y)\$[\w./$=]{20,}|\$argon2\w+\$[\w./$=,+]{20,})`),
	newForm("{sha} {ssha}", "a password hash", `\{S?SHA\}(?P<value>[\w+/=]{20,})`),
	newForm("eyj", "a JSON Web Token", `\b(?P<value>eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`),
	newForm("hook", "the token of a webhook", `(?:hooks\.slack\.com/\w+|discord(?:app)?\.com/api/webhooks|webhook\.office\.com/\w+)/(?P<value>[\w/@-]{16,})`),
	newForm("ghp_ gho_ ghs_ ghu_ _pat_ glpat- xox akia asia aiza _live_ sk- hvs. npm_ sg. age-secret", "an access token",
		`\b(?P<value>(?:gh[pous]_|github_pat_|glpat-|xox[abprs]-|AIza|[sr]k_live_|sk-|hvs\.|npm_|SG\.|AGE-SECRET-KEY-)[\w.-]*\d[\w.-]{8,}|A[KS]IA[A-Z0-9]{16})`),
}

var (
	// namedEntry is a variable of a Pod, or a header of a route.
	namedEntry = regexp.MustCompile(`name` + quote + `: *` + quote + nameGroup + quote + `,?[\s#]*` + quote + `value` + quote + `: *`)
	// valueFirstEntry is the same with its two fields swapped.
	valueFirstEntry = regexp.MustCompile(`\bvalue` + quote + `: *([^\s,{}][^\n,{}]*),?[\s#]*` + quote + `name` + quote + `: *` + quote + nameGroup)
	// loginLines are those of .netrc and of mail clients, which put no sign after a name.
	loginLines = regexp.MustCompile(`(?m)^[ \t#]*(?:user|username|login) +\S+\r?\n[ \t#]*password +(\S+)\r?$`)
	// comparison is an ACL that compares a header, a parameter, a cookie or a variable with one or more strings.
	comparison = regexp.MustCompile(`(?:\bacl +\S+|\{) +[\w.]*(?:hdr|param|urlp|cook|var)\(` + nameGroup + `\)(?:,\w+)*(?: +-m +(?:str|beg|end|sub|reg)| +-i| +--)* +`)
	openName   = regexp.MustCompile(`^(?:["']?--([\w-]+)["']?,?|([\w./-]+): *[|>][+-]?)$`)
	// credentialWord makes a comment worth reading word by word.
	credentialWord = regexp.MustCompile(`(?i)\b(?:pass(?:word|wd|phrase)?s?|pwd?|tokens?|secret|api[ -]?key|cred(?:ential)?s?|log ?in)\b`)
	passwordWord   = regexp.MustCompile(`(?i)(?:password|passphrase|passwd|token|api[_-]?key)\w*[\s("',]`)
	// statedPassword is a sentence that ends in one.
	statedPassword = regexp.MustCompile(`(?i)\b(?:password|passphrase|passwd|pw)\b.{0,40}?\b(?:is|was)(?: now| still)?:? +["'\x60]?([^\s"'\x60]{4,}?)["'\x60]?\.?$`)
	commentStart   = regexp.MustCompile(`(?:^|\s)(?:#|//|\{#)|^\s*(?:description|notes?|comment|[\w./-]+/(?:description|notes?|comment)):`)
	word           = regexp.MustCompile("[^\\s\"'`(),;]+")
)

func (t *sheet) searchForms() {
	code := codeOf(t.text)
	var previous span
	for _, line := range t.lines() {
		t.searchBelow(previous, line)
		previous = line
		if !t.isOpen(line) {
			continue
		}
		lower := strings.ToLower(t.at(line))
		for i := range forms {
			if containsAny(lower, forms[i].hints...) {
				t.searchForm(&forms[i], line, code)
			}
		}
		if containsAny(lower, "pass", "pw", "token", "secret", "key", "cred", "log") {
			t.searchProse(line)
		}
		if containsAny(lower, "hdr(", "param(", "urlp(", "cook(", "var(") {
			t.searchComparisons(line)
		}
	}
	t.searchEntries()
}

// searchComparisons takes every string that an ACL accepts. Another flag, such as -f, says that none follows.
func (t *sheet) searchComparisons(line span) {
	done := 0
	for _, match := range comparison.FindAllStringSubmatchIndex(t.at(line), -1) {
		name := t.at(line)[match[2]:match[3]]
		if line.start+match[1] < done || readName(name).strength == harmless {
			continue
		}
		for done = line.start + match[1]; done < line.end && strings.IndexByte("-}#", t.text[done]) < 0; {
			value := t.valueAt(done, line.end, toWordEnd)
			t.named(name, value, "the value of "+name)
			rest := strings.TrimLeft(t.text[value.end:line.end], `"'`)
			if value.end == done || !strings.HasPrefix(rest, " ") || isExpression(t.at(value)) {
				break
			}
			done = line.end - len(strings.TrimLeft(rest, " "))
		}
	}
}

// searchEntries finds the credentials whose name may stand on another line.
func (t *sheet) searchEntries() {
	for _, match := range loginLines.FindAllStringSubmatchIndex(t.text, -1) {
		t.named("password", t.valueAt(match[2], match[3], toWordEnd), "the password of a login")
	}
	for _, match := range valueFirstEntry.FindAllStringSubmatchIndex(t.text, -1) {
		name := t.text[match[4]:match[5]]
		t.named(name, t.valueAt(match[2], match[3], toFlowEnd), "the value of "+name)
	}
	var value span
	for _, match := range namedEntry.FindAllStringSubmatchIndex(t.text, -1) {
		if name := t.text[match[2]:match[3]]; match[1] >= value.end && readName(name).strength != harmless {
			value = t.valueAt(match[1], len(t.text), toFlowEnd)
			t.named(name, value, "the value of "+name)
		}
	}
}

// searchBelow takes a line for the value of the flag or the block scalar that the line above it ends in.
func (t *sheet) searchBelow(above, line span) {
	if !containsAny(t.at(above), "--", "|", ">") {
		return
	}
	if match := openName.FindStringSubmatch(t.at(t.rowOf(above).span)); match != nil {
		name, r := match[1]+match[2], t.rowOf(line)
		if r.start < r.end && t.text[r.start] != '-' && readName(name).strength == certain {
			t.named(name, t.valueAt(r.start, r.end, toLineEnd), "the value of "+name)
		}
	}
}

func (t *sheet) searchForm(f *form, line span, code []bool) {
	// A value may hold another, as a URL holds its query. A long one is not read again for each, which would be quadratic.
	const longestReread = 512
	if f.pattern == fromLiteral.pattern && containsAny(t.at(line), " configmap ", " cm ") {
		return
	}
	skipTo := 0
	for _, match := range f.pattern.FindAllStringSubmatchIndex(t.at(line), -1) {
		group := func(name string) (span, bool) {
			i := 2 * f.pattern.SubexpIndex(name)
			if i < 0 || match[i] < 0 {
				return span{}, false
			}
			return span{line.start + match[i], line.start + match[i+1]}, true
		}
		name, isNamed := group("name")
		start := line.start + match[1]
		if start < skipTo || isNamed && readName(t.at(name)).strength == harmless {
			continue
		}
		value, isGiven := group("value")
		switch {
		case isGiven && strings.ContainsAny(t.text[value.start:value.start+1], `"'`):
			value = t.valueAt(value.start, value.end, toWordEnd)
		case !isGiven:
			value = t.valueAt(start, line.end, t.extentAfter(f, line, name, start))
		}
		if value.end-value.start > longestReread {
			skipTo = value.end
		}
		switch text := t.at(value); {
		case !isGiven && value.start == start && start < len(code) && code[start] && f.pattern == assignment.pattern && !t.isInText(name, start):
			// In code, a value without quotes is a variable.
		case isNamed:
			t.named(t.at(name), value, "the value of "+t.at(name))
		case !isExpression(text) && !isCommonWord(text) && !patternSyntax.MatchString(text) && !location.MatchString(text) && len(text) > 1:
			key, _ := group("key")
			t.replaceValue(value, f.what, reachOf(t.at(key)))
		}
	}
}

// isInText reports whether an assignment in code stands inside a string, as a URL's query or a header does.
func (t *sheet) isInText(name span, value int) bool {
	before, sign := t.text[max(name.start-1, 0)], t.text[name.end:value]
	return sign == "=" && strings.IndexByte(`?&;"`, before) >= 0
}

// extentAfter says where a value without quotes ends. Only that of a line's own key may hold spaces.
func (t *sheet) extentAfter(f *form, line, name span, value int) extent {
	switch {
	case f.pattern != assignment.pattern:
		return toWordEnd
	case name.start > line.start && strings.IndexByte("?&;", t.text[name.start-1]) >= 0:
		return toParameterEnd
	case name.start == t.rowOf(span{line.start, name.end}).start && t.text[value-1] == ' ':
		return toLineEnd
	}
	return toWordEnd
}

// named replaces a value, or warns of it, if its name and its look call for that.
func (t *sheet) named(name string, value span, what string) {
	part, verdict := t.judge(readName(name), t.at(value))
	part = span{value.start + part.start, value.start + part.end}
	switch verdict {
	case credential:
		t.replaceValue(part, what, everywhere)
	case suspect:
		t.warn(part, what+" may be a credential")
	case innocent:
		// Where the text does not parse, quotes are all that tells a passphrase from a remark.
		quoted := value.start > 0 && strings.IndexByte(`"'`, t.text[value.start-1]) >= 0
		if text := t.at(value); quoted && readName(name).strength == certain && isProse(text) && !isExpression(text) && !authScheme.MatchString(text) {
			t.warn(value, what+" may be a passphrase")
		}
	}
}

// searchProse reads a comment or a description that speaks of a credential.
func (t *sheet) searchProse(line span) {
	start := commentStart.FindStringIndex(t.at(line))
	if start == nil {
		t.warnBesideCredentialWord(line)
		return
	}
	prose := span{line.start + start[1], line.end}
	text := t.at(prose)
	if !credentialWord.MatchString(text) {
		return
	}
	if isProse(text) || !fieldName.MatchString(strings.TrimLeft(text, " -")) {
		t.replacePasswordLike(prose, "what looks like a credential in a comment")
	}
	if stated := statedPassword.FindStringSubmatchIndex(text); stated != nil {
		value := span{prose.start + stated[2], prose.start + stated[3]}
		if last := t.at(value); !isCommonWord(last) && !isTechnical(last) && !isPlaceholder(last) && !strings.HasSuffix(last, "ed") {
			t.warn(value, "this comment may give away a password")
		}
	}
}

// warnBesideCredentialWord is the last resort for a syntax that no form knows.
func (t *sheet) warnBesideCredentialWord(line span) {
	const reach = 60
	for _, mention := range passwordWord.FindAllStringIndex(t.at(line), -1) {
		after := span{line.start + mention[1], min(line.start+mention[1]+reach, line.end)}
		for _, s := range t.passwordLikeWords(after) {
			if s.end < after.end || after.end == line.end {
				t.warn(s, "this looks like a credential")
			}
		}
	}
}

func (t *sheet) replacePasswordLike(prose span, what string) {
	for _, s := range t.passwordLikeWords(prose) {
		t.replaceValue(s, what, everywhere)
	}
}

func (t *sheet) passwordLikeWords(prose span) (words []span) {
	for _, match := range word.FindAllStringIndex(t.at(prose), -1) {
		s := span{prose.start + match[0], prose.start + match[1]}
		s.end = s.start + len(strings.TrimRight(t.at(s), ".:"))
		// Of name=value and user:password, only the value goes.
		if sign := strings.IndexAny(strings.TrimRight(t.at(s), "="), "=:"); sign >= 0 && !location.MatchString(t.at(s)) {
			s.start += sign + 1
		}
		if text := t.at(s); (isPasswordLike(text) || isBase64Text(text)) && !t.objectNames[text] {
			words = append(words, s)
		}
	}
	return words
}
