package route

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/haproxy/syntax"
)

// answer is what HAProxy sends itself.
type answer struct {
	status int
	// location is missing if there is no such header.
	location value
}

// respond ends the request with an answer, which the rules for responses may still change on its way out.
func (t *trace) respond(a answer, reason string) {
	t.Outcome, t.Status, t.Reason, t.step.Mattered = Respond, a.status, reason, true
	t.response = &message{}
	if a.location.kind != missing {
		t.response.addHeader("location", a.location)
	}
}

// finishAnswer runs the http-after-response rules, and then all response rules of each hop on the way back.
func (t *trace) finishAnswer() {
	response := t.response
	t.runResponseRules(afterResponseRules)
	for _, relay := range slices.Backward(t.relays) {
		t.stream, t.response = relay, response
		t.runResponseRules(responseRules)
		t.runResponseRules(afterResponseRules)
	}
	if reason, spoilt := response.unknownHeaders["location"]; spoilt {
		t.giveUp(reason)
	} else if lines := response.lines("location"); lines != nil && t.Outcome == Respond {
		t.Location = lines[0]
	}
}

func (t *trace) runResponseRules(set ruleSet) {
	if t.backend != nil && t.backend != t.frontend && t.Outcome == Respond {
		t.runSet(t.backend, set)
	}
	if t.Outcome == Respond {
		t.runSet(t.frontend, set)
	}
}

// fail answers with the error page for a status, which the backend or the frontend may have replaced.
func (t *trace) fail(status int, reason string) {
	for _, p := range []*proxy{t.backend, t.frontend} {
		if p == nil {
			continue
		}
		for _, page := range slices.Backward(p.errorPages) {
			if t.errorPage(page.words, status, reason) {
				return
			}
		}
	}
	t.respond(answer{status: status}, reason)
}

// errorPage answers with a line of errorfile, errorfiles, errorloc or http-error, if that is for the status.
func (t *trace) errorPage(words []syntax.Word, status int, reason string) bool {
	code, keyword := strconv.Itoa(status), at(words, 0)
	switch {
	case keyword == "errorfiles":
		return (len(words) == 2 || has(words[min(2, len(words)):], code)) && t.sectionPage(at(words, 1), status, reason)
	case keyword == "http-error":
		if given, _ := after(words, "status"); given != code {
			return false
		}
		t.frontend.readReply(status, words[1:]).send(t, reason)
	case at(words, 1) != code:
		return false
	case keyword == "errorfile":
		t.sendFile(at(words, 2), status, reason)
	case keyword == "errorloc303":
		t.respond(answer{303, stringValue(at(words, 2))}, reason)
	default:
		t.respond(answer{302, stringValue(at(words, 2))}, reason)
	}
	return true
}

// sectionPage answers with a page of an http-errors section, if that has one for the status.
func (t *trace) sectionPage(name string, status int, reason string) bool {
	section := t.sections[sectionName{"http-errors", name}]
	if section == nil {
		return false
	}
	for _, line := range slices.Backward(section.Lines) {
		if t.tree.Word(line, 1).Text == strconv.Itoa(status) {
			t.sendFile(t.tree.Word(line, 2).Text, status, reason)
			return true
		}
	}
	return false
}

// sendFile answers with a file that is a whole response, whose status need not be the one that it stands for.
func (t *trace) sendFile(name string, status int, reason string) {
	file, _ := t.locator.Locate(name)
	switch {
	case name == "/dev/null" || file.Read && file.Content == "":
		t.close(fmt.Sprintf("the error file for the status %d is empty", status))
	case !file.Read:
		t.assume(fmt.Sprintf("the error file %s, which is not among the files, has the status %d", name, status))
		t.respond(answer{status: status}, reason)
	default:
		t.respond(readAnswer(file.Content), reason)
	}
}

func readAnswer(response string) answer {
	var a answer
	for line := range strings.Lines(strings.TrimLeft(response, "\r\n")) {
		line = strings.TrimSpace(line)
		if line == "" {
			break
		}
		if _, rest, _ := strings.Cut(line, " "); a.status == 0 {
			a.status = int(syntax.Atoi(rest))
		} else if name, text, _ := strings.Cut(line, ":"); lower(name) == "location" {
			a.location = stringValue(text)
		}
	}
	return a
}

// reply is an answer that a rule or an http-error line describes.
type reply struct {
	status   int
	location *format
	// file is an error file, and section an http-errors section. The usual page is the proxy's own for the status.
	file, section string
	usualPage     bool
	// described says that the words give more than a deny_status, which alone keeps the usual page.
	described bool
}

func (p *proxy) readReply(status int, words []syntax.Word) *reply {
	r := &reply{status: status}
	for i := 0; i < len(words); i += 2 {
		name, argument := words[i].Text, at(words, i+1)
		switch name {
		case "status", "deny_status":
			r.status = int(syntax.Atoi(argument))
		case "errorfile":
			r.file = argument
		case "errorfiles":
			r.section = argument
		case "default-errorfiles":
			r.usualPage = true
			i--
		case "hdr":
			i++
			if lower(argument) == "location" && i+1 < len(words) && r.location == nil {
				r.location = p.format(words[i+1], true)
			}
		}
		r.described = r.described || name != "deny_status"
	}
	return r
}

func (r *reply) send(t *trace, reason string) {
	switch {
	case r.file != "":
		t.sendFile(r.file, r.status, reason)
	case r.section != "" && t.sectionPage(r.section, r.status, reason):
	case r.location != nil && r.section == "" && !r.usualPage:
		location := t.text(r.location)
		if location == stringValue("") {
			location = value{}
		}
		t.respond(answer{r.status, location}, reason)
	default:
		t.respond(answer{status: r.status}, reason)
	}
}

// reply compiles return, deny or tarpit.
func (p *proxy) reply(name string, words []syntax.Word) action {
	r := p.readReply(map[string]int{"return": 200, "deny": 403, "tarpit": 500}[name], words)
	if r.usualPage || name != "return" && !r.described {
		return final(func(t *trace) { t.fail(r.status, "") })
	}
	return final(func(t *trace) { r.send(t, "") })
}

// redirect is a redirect rule.
type redirect struct {
	// kind is location, prefix or scheme.
	kind   string
	target *format
	status int
	flags  []string
}

// redirect compiles one. Its target is a format only after http-request.
func (p *proxy) redirect(words []syntax.Word, formatted bool) action {
	r := &redirect{status: 302}
	for i := 0; i < len(words); i++ {
		switch name := words[i].Text; {
		case i+1 == len(words):
			r.flags = append(r.flags, name)
		case name == "location" || name == "prefix" || name == "scheme":
			i++
			r.kind, r.target = name, literalFormat(words[i].Text)
			if name == "prefix" && words[i].Text == "/" {
				r.target = literalFormat("")
			} else if formatted {
				r.target = p.format(words[i], true)
			}
		case name == "code":
			i++
			r.status = int(syntax.Atoi(words[i].Text))
		default:
			r.flags = append(r.flags, name)
		}
	}
	if r.target == nil {
		return opaque("a redirect has no target")
	}
	return action{run: func(t *trace) bool {
		location := r.location(t)
		if location.kind == unknown {
			t.giveUp(location.text)
		} else if location.kind != missing {
			t.respond(answer{r.status, location}, "")
		}
		return t.done()
	}}
}

// location is missing where the rule is to be passed over.
func (r *redirect) location(t *trace) value {
	target := t.text(r.target)
	keepsQuery := slices.Contains(r.flags, "keep-query")
	switch {
	case target.kind == unknown:
		return target
	case r.kind == "location" && target.text == "" && slices.Contains(r.flags, "ignore-empty"):
		return value{}
	case r.kind == "location" && !keepsQuery:
		return target
	case t.uri.kind == unknown:
		return t.uri
	}
	t.read("uri")
	_, path, query := splitURI(t.uri.text)
	if r.kind == "location" {
		return stringValue(withQuery(target.text, strings.TrimPrefix(query, "?")))
	}
	if slices.Contains(r.flags, "drop-query") {
		query = ""
	}
	if r.kind == "scheme" {
		host := t.firstValue("host")
		if host.kind == unknown {
			return host
		}
		target.text += "://" + host.text
	}
	location := target.text + cmp.Or(path, "/") + query
	if slices.Contains(r.flags, "append-slash") && !strings.HasSuffix(location, "/") {
		location += "/"
	}
	return stringValue(location)
}

func withQuery(location, query string) string {
	switch i := strings.IndexByte(location, '?'); {
	case query == "":
		return location
	case i < 0:
		return location + "?" + query
	case i < len(location)-1:
		return location + "&" + query
	}
	return location + query
}
