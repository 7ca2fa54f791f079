package route

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// monitor answers the frontend's monitor-uri, before any rule.
func (t *trace) monitor() {
	front := t.frontend
	t.runSetting(front, "monitor-uri", func(t *trace, words []syntax.Word) {
		if t.uri.kind == unknown {
			t.giveUp(t.uri.text)
		}
		t.step.Applied = t.uri == stringValue(at(words, 0))
		t.step.Mattered = t.step.Mattered || t.step.Applied
	})
	if !front.has("monitor-uri") || t.done() || !t.Steps[len(t.Steps)-1].Applied {
		return
	}
	status := 200
	if t.runRules(front.rules[monitorRules], front.stage(keywords.RequestHeaders)) != nil {
		status = 503
	}
	if !t.done() {
		t.fail(status, "")
	}
}

// stats answers for the statistics page of a proxy.
func (t *trace) stats(p *proxy) {
	keyword := "stats enable"
	prefix := "/haproxy?stats"
	if p.has("stats uri") {
		keyword, prefix = "stats uri", at(p.settings["stats uri"].words, 0)
	}
	t.runSetting(p, keyword, func(t *trace, _ []syntax.Word) {
		t.step.Applied = false
		switch method := t.currentMethod(); {
		case t.uri.kind == unknown || method.kind == unknown:
			t.giveUp("the request may be for the statistics page")
		case !strings.HasPrefix(t.uri.text, prefix) || !slices.Contains([]string{"GET", "HEAD", "POST"}, method.text):
		case p.has("stats http-request") || method.text == "POST":
			t.giveUp("haplab does not follow the rules and the form of the statistics page")
		case p.statsUsers != nil && !slices.Contains(p.statsUsers, t.credentials().joined()):
			t.step.Applied = true
			t.fail(401, "")
		default:
			t.step.Applied = true
			t.respond(answer{status: 200}, "the statistics page answers")
		}
	})
}

func (t *trace) serveMetrics() {
	if !t.uri.known() || strings.Contains(t.uri.text, "?") {
		t.giveUp("the Prometheus exporter may refuse the parameters of the request")
		return
	}
	t.respond(answer{status: 200}, "the Prometheus exporter answers")
}

// credentials is what an Authorization header holds. The scheme is "Basic", "Bearer" or empty.
type credentials struct{ scheme, user, password, token string }

func (c credentials) joined() string { return c.user + ":" + c.password }

func (t *trace) credentials() credentials {
	scheme, token, found := strings.Cut(t.firstValue("authorization").text, " ")
	token = strings.TrimLeft(token, " ")
	if found && lower(scheme) == "bearer" {
		return credentials{scheme: "Bearer", token: token}
	}
	decoded, err := base64.StdEncoding.DecodeString(token)
	if user, password, found := strings.Cut(string(decoded), ":"); found && err == nil && lower(scheme) == "basic" {
		return credentials{scheme: "Basic", user: user, password: password}
	}
	return credentials{}
}

// authFetch compiles one of the http_auth fetches.
func (p *proxy) authFetch(name, argument string) func(*trace) value {
	return func(t *trace) value {
		header := "authorization"
		if name == "http_auth_bearer" && argument != "" {
			header = lower(argument)
		}
		line := t.firstValue(header)
		c := t.credentials()
		switch scheme, token, _ := strings.Cut(line.text, " "); {
		case !line.known():
			return line
		case name == "http_auth_bearer" && lower(scheme) == "bearer":
			return stringValue(strings.TrimLeft(token, " "))
		case name == "http_auth_type" && c.scheme != "":
			return stringValue(c.scheme)
		case c.scheme != "Basic" || name == "http_auth_bearer":
			return value{}
		case name == "http_auth_user":
			return stringValue(c.user)
		case name == "http_auth_pass":
			return stringValue(c.password)
		}
		valid, _ := p.authenticate(argument, c)
		if name == "http_auth" || valid.kind == unknown {
			return valid
		}
		if valid.number == 0 {
			return value{}
		}
		return stringValue(c.user)
	}
}

// authenticate checks credentials against a userlist, and gives the user's groups.
func (r *Router) authenticate(userlist string, c credentials) (valid value, groups []string) {
	section := r.sections[sectionName{"userlist", userlist}]
	if section == nil {
		return unknownValue(fmt.Sprintf("there is no userlist %s", userlist)), nil
	}
	for _, line := range section.Lines {
		words := r.tree.Words(nil, line)
		if members, _ := after(words, "users"); at(words, 0) == "group" && slices.Contains(strings.Split(members, ","), c.user) {
			groups = append(groups, at(words, 1))
		}
		if at(words, 0) != "user" || at(words, 1) != c.user || valid.kind != missing {
			continue
		}
		own, _ := after(words[2:], "groups")
		groups = append(groups, strings.Split(own, ",")...)
		password, plain := after(words[2:], "insecure-password")
		valid = boolValue(password == c.password)
		if doubt := doubtOf(line, words); doubt != "" || !plain {
			valid = unknownValue(cmp.Or(doubt, fmt.Sprintf("the password of %s is hashed, and haplab does not run crypt", c.user)))
		}
	}
	return cmp.Or(valid, boolValue(false)), groups
}

// useCache compiles a search of a cache, which finds nothing. One that varies may put Accept-Encoding in lower case.
func (p *proxy) useCache(name string) action {
	varies := false
	if section := p.sections[sectionName{"cache", name}]; section != nil {
		varies = slices.ContainsFunc(section.Lines, func(line syntax.Line) bool {
			return p.tree.Word(line, 0).Text == "process-vary" && p.tree.Word(line, 1).Text == "on"
		})
	}
	search := func(t *trace) {
		t.assume("the cache is empty")
		if text := strings.Join(t.lines("accept-encoding"), ","); varies && text != lower(text) {
			t.message.addHeader("accept-encoding", unknownValue("a cache with process-vary may put it in lower case"))
		}
	}
	return effect(search, func(t *trace, _ value) { search(t) })
}
