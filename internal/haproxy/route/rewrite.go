package route

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"haplab/internal/haproxy/syntax"
)

// edited gives the message that header rules act on.
func (t *trace) edited() *message { return cmp.Or(t.response, &t.message) }

// changedHeader records the lines that a header has after a step.
func (t *trace) changedHeader(name string) {
	m := t.edited()
	var v value
	if reason, spoilt := m.unknownHeaders[name]; spoilt {
		v = unknownValue(reason)
	} else if lines := m.lines(name); lines != nil {
		v = stringValue(strings.Join(lines, ", "))
	}
	t.changed("header "+name, v)
	t.step.Mattered = t.step.Mattered || name == "host" || name == "location"
	size := len(m.uri.text)
	for _, h := range m.headers {
		size += len(h.name) + len(h.value) + 8
	}
	if size > maxValueBytes {
		t.giveUp("the headers outgrow HAProxy's buffer")
	}
}

func (t *trace) addHeader(name string, v value) {
	t.edited().addHeader(name, v)
	t.changedHeader(name)
}

// rewriteAction compiles an action that changes the request.
func (p *proxy) rewriteAction(_ ruleSet, call *syntax.Call, args []syntax.Word) action {
	name, header := call.Name.Text, lower(at(args, 0))
	spoilHeader := func(t *trace, why value) { t.addHeader(header, why) }
	verb, part, _ := strings.Cut(name, "-")
	isURI := part == "path" || part == "pathq" || part == "uri" || part == "query"
	switch {
	case len(args) == 0:
	case name == "del-header":
		return p.deleteHeaders(args[0].Text, cmp.Or(at(args, 2), "str"))
	case name == "normalize-uri":
		return normalizeAction(args[0].Text, at(args, 1), false)
	case name == "set-method":
		text := p.format(args[0], true)
		return effect(func(t *trace) { t.setMethod(t.text(text)) }, (*trace).setMethod)
	case verb == "set" && isURI:
		text := p.format(args[0], true)
		return effect(func(t *trace) { t.setURIPart(part, t.text(text)) }, (*trace).setURI)
	case len(args) == 1:
	case name == "set-header" || name == "add-header":
		text := p.format(args[1], true)
		return effect(func(t *trace) {
			v := t.text(text)
			if verb == "set" {
				t.edited().removeHeader(header)
			}
			t.addHeader(header, v)
		}, spoilHeader)
	case verb == "replace" && isURI:
		re, text := p.regex(args[0].Text, false), p.format(args[1], true)
		return effect(func(t *trace) { t.replaceURIPart(part, re, text) }, (*trace).setURI)
	case len(args) > 2 && (name == "replace-header" || name == "replace-value"):
		re, text := p.regex(args[1].Text, false), p.format(args[2], true)
		return effect(func(t *trace) { t.replaceHeader(header, part == "value", re, t.text(text)) }, spoilHeader)
	}
	return action{}
}

func (p *proxy) deleteHeaders(pattern, method string) action {
	names := p.newPatterns(method, method != "reg")
	names.add(entry{key: pattern})
	each := func(t *trace, change func(name string)) {
		m := t.edited()
		present := slices.Sorted(maps.Keys(m.unknownHeaders))
		for _, h := range m.headers {
			present = append(present, h.name)
		}
		slices.Sort(present)
		for _, name := range slices.Compact(present) {
			if found, why := names.find(t, stringValue(name)); why != "" {
				t.addHeader(name, unknownValue(why))
			} else if found != nil {
				change(name)
			}
		}
	}
	return effect(func(t *trace) {
		each(t, func(name string) {
			t.edited().removeHeader(name)
			t.changedHeader(name)
		})
	}, func(t *trace, why value) { each(t, func(name string) { t.addHeader(name, why) }) })
}

func (t *trace) replaceHeader(name string, eachValue bool, re *regex, replacement value) {
	m, replaced := t.edited(), false
	t.read("header " + name)
	for i, h := range m.headers {
		if h.name != name {
			continue
		}
		parts := []string{h.value}
		if eachValue {
			parts = splitValues(h.value)
		}
		for j, part := range parts {
			switch v := re.replace(t, trimBlanks(part), replacement); v.kind {
			case unknown:
				t.addHeader(name, v)
				return
			case str:
				parts[j], replaced = v.text, true
			}
		}
		m.headers[i].value = trimBlanks(strings.Join(parts, ","))
	}
	if replaced {
		t.changedHeader(name)
	}
}

func (t *trace) setMethod(v value) {
	if v.known() && !isToken(v.text) {
		v = unknownValue(fmt.Sprintf("the method %q is malformed", syntax.Clip(v.text)))
	} else if v.known() {
		v.kind = method
	}
	t.method, t.step.Mattered = v, true
	t.changed("method", v)
}

func (t *trace) setURI(v value) {
	t.uri, t.step.Mattered = v, true
	t.changed("uri", v)
}

// setURIPart replaces the path, the query, both, or the whole URI.
func (t *trace) setURIPart(part string, v value) {
	if part == "uri" || v.kind == unknown {
		t.setURI(v)
		t.requireOriginForm()
		return
	}
	t.read("uri")
	if t.uri.kind == unknown {
		return
	}
	origin, path, query := splitURI(t.uri.text)
	switch {
	case part == "query":
		before, _, hadQuery := strings.Cut(t.uri.text, "?")
		if hadQuery || v.text != "" {
			t.setURI(stringValue(before + "?" + v.text))
		}
	case path == "":
		t.setURI(unknownValue(fmt.Sprintf("the URI %q has no path to replace", syntax.Clip(t.uri.text))))
	case part == "path":
		t.setURI(stringValue(origin + v.text + query))
	default:
		t.setURI(stringValue(origin + v.text))
	}
}

// requireOriginForm gives up on a URI that names a host, which HAProxy keeps in step with the Host header.
func (t *trace) requireOriginForm() {
	if t.uri.known() && !strings.HasPrefix(t.uri.text, "/") {
		t.giveUp(fmt.Sprintf("haplab does not follow the URI %q, which does not begin with a slash", syntax.Clip(t.uri.text)))
	}
}

func (t *trace) replaceURIPart(part string, re *regex, replacement *format) {
	t.read("uri")
	if t.uri.kind == unknown {
		return
	}
	_, subject, query := splitURI(t.uri.text)
	switch part {
	case "pathq":
		subject += query
	case "uri":
		subject = t.uri.text
	}
	if v := re.replace(t, subject, t.text(replacement)); subject != "" && v.kind != missing {
		t.setURIPart(part, v)
	}
}

func (t *trace) restrictHeaderNames(words []syntax.Word) {
	for _, h := range slices.Clone(t.headers) {
		odd := strings.ContainsFunc(h.name, func(r rune) bool { return r != '-' && !syntax.IsLetter(byte(r)) && !syntax.IsDigit(byte(r)) })
		switch {
		case odd && at(words, 0) == "delete":
			t.removeHeader(h.name)
			t.changedHeader(h.name)
		case odd && at(words, 0) == "reject":
			t.fail(403, fmt.Sprintf("the name of the header %s has more than letters, digits and hyphens", h.name))
			return
		}
	}
}
