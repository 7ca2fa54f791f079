package check

import "strings"

// checkSteps is how far the http-check or tcp-check rules of a section have come.
type checkSteps struct {
	// last is "connect", "send" or "expect", or empty before the first of them.
	last      string
	connected bool
}

// noteCheckOption takes an option that may choose the kind of health check. The last one counts.
func (c *checker) noteCheckOption() {
	if name := c.arg(1); strings.HasSuffix(name, "chk") || strings.HasSuffix(name, "-check") {
		c.proxy.checkOption = c.kept(1)
	}
}

func (p *proxy) checksBy(option string) bool {
	return p.checkOption != nil && p.checkOption.Text == option
}

// noteCheckRule holds the rules to their order: connect, send, expect, and then connect again.
func (c *checker) noteCheckRule(k *keyword) {
	p, steps := c.proxy, &c.tcpSteps
	if k.Name == "http-check" {
		steps = &c.httpSteps
	}
	step, _, _ := strings.Cut(c.arg(1), "-")
	if step != "connect" && step != "send" && step != "expect" || c.arg(1) == "send-state" {
		return
	}
	at := c.words[1].Span
	p.checksConnect = p.checksConnect || step == "connect" && (c.failed || c.literal("port") != nil || c.literal("addr") != nil && !c.portless)
	p.checksTLS = p.checksTLS || step == "connect" && c.literal("ssl") != nil && !c.unsure
	switch {
	case p.vague || steps.last == "":
	case step == "connect" && !steps.connected:
		c.errorf(at, `with a "connect" here, the first %s rule must be a "connect" too`, k.Name)
	case k.Name != "http-check" || !p.checksBy("httpchk"):
	case step == "send" && steps.last != "connect":
		c.errorf(at, `"http-check send" cannot follow %q: it comes first, or after a "connect"`, steps.last)
	case step == "expect" && steps.last == "connect":
		c.errorf(at, `"http-check expect" needs a "send" between it and the "connect" above`)
	case step == "connect" && steps.last != "expect":
		c.errorf(at, `"http-check connect" needs an "expect" between it and the %q above`, steps.last)
	}
	steps.last, steps.connected = step, steps.connected || step == "connect"
	c.checkHostOnce()
}

func (c *checker) checkHostOnce() {
	hosts := 0
	for _, i := range c.literals {
		if c.arg(i) == "hdr" && strings.EqualFold(c.arg(i+1), "host") {
			if hosts++; hosts > 1 {
				c.errorf(c.words[i+1].Span, "a check sends only one Host header")
			}
		}
	}
}

func (c *checker) finishExternalCheck(p *proxy) {
	if !p.back || !p.checksBy("external-check") {
		return
	}
	switch at := p.checkOption.Span; {
	case !c.externalChecks:
		c.errorf(at, `"option external-check" needs "external-check" in the global section`)
	case p.checkCommand == nil:
		c.errorf(at, `"option external-check" needs an "external-check command"`)
	case !strings.HasPrefix(p.checkCommand.Text, "/") && !p.checkPath:
		c.errorf(p.checkCommand.Span, `the command %q needs a full path, or an "external-check path"`, p.checkCommand.Text)
	}
}

// trackable is what another server needs to know of one that it tracks.
type trackable struct {
	checked bool
	tracks  string
}

// resolveTrack follows a chain of servers that track each other, which must end at one with a check.
func (c *checker) resolveTrack(r *reference) {
	c.resolveServer(r)
	p, name := r.from, r.name.Text
	for step := 0; step < 100 && !c.failed; step++ {
		if backend, server, ok := strings.Cut(name, "/"); ok {
			p, name = c.findProxy(backend, (*proxy).isBackend), server
		}
		if p == nil || p.vague {
			return
		}
		target, known := p.trackables[name]
		switch {
		case p == r.from && name == r.about.Text:
			c.errorf(r.name.Span, "tracking %q leads back to this server", r.name.Text)
		case !known || target.checked:
			return
		case target.tracks == "" && step == 0:
			c.errorf(r.name.Span, `the server %q cannot be tracked, as it has no "check"`, r.name.Text)
		}
		name = target.tracks
	}
}
