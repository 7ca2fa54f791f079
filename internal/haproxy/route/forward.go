package route

import (
	"cmp"
	"slices"
	"strings"

	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// finishRequest does what HAProxy does after all rules: it picks a server by use-server or a cookie, and adds headers.
func (t *trace) finishRequest() {
	front, back := t.frontend, t.backend
	first := len(t.Steps)
	t.runRules(back.rules[serverRules], keywords.BackendServerChoice)
	for _, step := range t.Steps[first:] {
		if t.upgradeStep > 0 && slices.ContainsFunc(step.uses, func(i int) bool { return i >= t.upgradeStep }) {
			t.giveUp("after a frontend in mode tcp, HAProxy may run use-server before the http-request rules")
		}
	}
	if !t.isHTTP {
		return
	}
	t.runSetting(back, "cookie", func(t *trace, words []syntax.Word) { t.readCookie(words, t.ignoresCookie) })
	if front.has("unique-id-format") {
		t.runSetting(front, "unique-id-header", func(t *trace, words []syntax.Word) {
			t.addHeader(lower(at(words, 0)), t.uniqueID())
		})
	}
	t.runSetting(back, "option forwarded", (*trace).addForwarded)
	t.addAddressHeader("option forwardfor", "x-forwarded-for", "src", t.source.address)
	t.addAddressHeader("option originalto", "x-original-to", "dst", t.destination.address)
	for _, p := range []*proxy{front, back} {
		t.runSetting(p, "compression offload", func(t *trace, _ []syntax.Word) {
			if t.lines("accept-encoding") != nil {
				t.addHeader("accept-encoding", unknownValue("it is removed if HAProxy compresses the answer"))
			}
		})
	}
}

// uniqueID gives the value of the frontend's unique-id-format, which is computed once.
func (t *trace) uniqueID() value {
	words := t.frontend.settings["unique-id-format"].words
	if len(words) > 0 && t.id.kind == missing {
		// The format may ask for the ID itself.
		t.id = unknownValue("the unique ID is random, or depends on the time")
		random := t.chance
		t.fresh, t.touched = nil, nil
		if id := t.frontend.format(words[0], true).evaluate(t); t.touched == nil {
			t.id = id
		}
		t.chance = random
	}
	return t.id
}

// addAddressHeader carries out "option forwardfor" or "option originalto", which the frontend and the backend may both have.
func (t *trace) addAddressHeader(keyword, name, fetch string, ip value) {
	owner, onlyIfNone, excepted := t.frontend, true, false
	for _, p := range []*proxy{t.frontend, t.backend} {
		if !p.has(keyword) {
			continue
		}
		words := p.settings[keyword].words
		owner, onlyIfNone = p, onlyIfNone && has(words, "if-none")
		if network, found := after(words, "except"); found && ip.known() {
			prefix, _ := parseNetwork(network)
			excepted = excepted || prefix.Contains(ip.ip)
		}
	}
	t.runSetting(owner, keyword, func(t *trace, words []syntax.Word) {
		custom, _ := after(words, "header")
		name = cmp.Or(lower(custom), name)
		t.read(fetch)
		t.step.Applied = !excepted && ip.kind != missing && (!onlyIfNone || t.lines(name) == nil)
		if t.step.Applied {
			t.addHeader(name, ip)
		}
	})
}

// addForwarded computes the header of RFC 7239 only in its default form, and where there is none to add to.
func (t *trace) addForwarded(words []syntax.Word) {
	ip := t.source.address
	if len(words) > 0 || t.lines("forwarded") != nil || !ip.known() {
		t.addHeader("forwarded", notModelled("option", "forwarded"))
		return
	}
	scheme, node := "http", ip.String()
	if t.secure {
		scheme = "https"
	}
	if !ip.ip.Is4() {
		node = `"[` + node + `]"`
	}
	t.addHeader("forwarded", stringValue("proto="+scheme+";for="+node))
}

// readCookie picks the server that the backend's cookie names, and hides the cookie from it where HAProxy does.
func (t *trace) readCookie(words []syntax.Word, ignored bool) {
	name, prefixed := at(words, 0), has(words, "prefix")
	if reason, spoilt := t.unknownHeaders["cookie"]; spoilt {
		t.giveUp(reason)
		return
	}
	t.step.Applied = false
	spaced := false
	for _, line := range t.lines("cookie") {
		for _, c := range cookies(line) {
			spaced = spaced || c.spaced
			if c.name != name {
				continue
			}
			t.step.Applied = true
			t.step.Saw = append(t.step.Saw, Seen{Sample: "cookie " + name, Values: []string{c.value}})
			if t.target == nil && !ignored {
				t.persist(c.value, prefixed, has(words, "dynamic"))
			}
		}
	}
	if spaced {
		t.addHeader("cookie", unusualCookies)
	} else if t.step.Applied && (prefixed || has(words, "insert") && has(words, "indirect")) {
		t.hideCookie(name, prefixed)
	}
}

func (t *trace) persist(text string, prefixed, dynamic bool) {
	if prefixed {
		text, _, _ = strings.Cut(text, "~")
	} else if strings.Contains(text, "|") {
		t.assume("the cookie has not expired")
		text, _, _ = strings.Cut(text, "|")
	}
	for _, s := range t.backend.servers {
		if s.cookie == text && text != "" && (!s.disabled || t.forced) {
			t.useServer(s)
			t.step.Saw[len(t.step.Saw)-1].Matched = true
			return
		}
	}
	if dynamic && t.backend.has("dynamic-cookie-key") {
		t.assume("the cookie names no server: haplab does not compute dynamic cookies")
	}
}

var unusualCookies = unknownValue("HAProxy rewrites a Cookie header that is not of the usual form")

// hideCookie removes a cookie, or its prefix, from lines of the usual form "a=1; b=2".
func (t *trace) hideCookie(name string, prefixed bool) {
	var kept []header
	for _, h := range t.headers {
		if h.name != "cookie" {
			kept = append(kept, h)
			continue
		}
		var before, remaining []string
		for _, c := range cookies(h.value) {
			before = append(before, c.name+"="+c.value)
			if _, rest, found := strings.Cut(c.value, "~"); c.name == name && prefixed && found {
				c.value = rest
			}
			if c.name != name || prefixed {
				remaining = append(remaining, c.name+"="+c.value)
			}
		}
		if strings.Join(before, "; ") != h.value {
			t.addHeader("cookie", unusualCookies)
			return
		}
		if remaining != nil {
			kept = append(kept, header{"cookie", strings.Join(remaining, "; ")})
		}
	}
	t.headers = kept
	t.changedHeader("cookie")
}

// connectionHeaders are about one connection, and what HAProxy passes on of them depends on its state.
var connectionHeaders = []string{"connection", "expect", "te", "upgrade"}

// leave makes the changes that HAProxy makes as it writes the request to a server.
func (t *trace) leave(servers []*server) {
	if !t.isHTTP {
		return
	}
	closes := func(p *proxy) bool { return p.has("option httpclose") || p.has("option http-server-close") }
	for _, name := range connectionHeaders {
		if t.lines(name) != nil || name == "connection" && (closes(t.frontend) || closes(t.backend)) {
			t.message.addHeader(name, unknownValue("HAProxy manages this header for each connection"))
		}
	}
	if name := lower(at(t.backend.settings["http-send-name-header"].words, 0)); name != "" {
		t.removeHeader(name)
		if len(servers) == 1 {
			t.message.addHeader(name, stringValue(servers[0].name))
		} else {
			t.message.addHeader(name, unknownValue("it names the server that the balancing picks"))
		}
	}
}
