package check

// serverOptions is what the words of default-server and server lines add up to.
type serverOptions struct {
	ssl, check, checkPort, authority bool
	verify                           string
	resolvers                        word
}

// endpointWord reads one word of a bind or server line with its value. It returns nil after an error.
func (c *checker) endpointWord(s *scope) *keyword {
	k := c.find(s)
	if k == nil {
		return nil
	}
	c.first, c.last = c.next, c.next
	c.next++
	c.admit(k)
	if c.match(k.Args); c.failed {
		return nil
	}
	return k
}

func (c *checker) bindWords() {
	var ssl, verify span
	var certificates, authority bool
	for c.more() {
		k := c.endpointWord(c.table.Bind)
		if k == nil {
			return
		}
		switch k.Name {
		case "ssl":
			ssl = c.subjectSpan()
		case "crt", "default-crt", "strict-sni", "generate-certificates":
			certificates = true
		case "crt-list":
			// Its lines may name authorities of their own.
			certificates, authority = certificates || !c.emptyList, true
		case "ca-file", "ca-verify-file":
			authority = true
		case "verify":
			if verify = c.subjectSpan(); c.arg(c.last+1) == "none" {
				verify = span{}
			}
		}
	}
	p := c.proxy
	if p == nil || ssl.End == 0 || c.unsure || p.disabled || !p.front {
		return
	}
	if !certificates && p.bareBind.End == 0 {
		p.bareBind = ssl
	}
	if verify.End > 0 && !authority && certificates {
		c.errorf(verify, `"verify" needs a "ca-file" to verify clients against`)
	}
}

func (c *checker) serverWords() {
	p := c.proxy
	var o serverOptions
	if p != nil {
		o = p.server
	}
	for c.more() {
		k := c.endpointWord(c.table.Server)
		if k == nil {
			if p != nil && c.arg(0) == "default-server" {
				p.vague = true
			}
			return
		}
		c.noteServerWord(&o, k)
	}
	switch {
	case p == nil:
	case c.arg(0) == "default-server":
		p.server = o
	case !p.vague && !p.disabled:
		c.finishServer(&o)
	}
}

func (c *checker) noteServerWord(o *serverOptions, k *keyword) {
	switch k.Name {
	case "ssl", "no-ssl":
		o.ssl = k.Name == "ssl"
	case "check", "no-check":
		o.check = k.Name == "check"
	case "port", "addr", "healthcheck":
		o.checkPort = true
	case "ca-file":
		o.authority = true
	case "verify":
		o.verify = c.arg(c.last + 1)
	case "resolvers":
		o.resolvers = c.words[c.next-1]
	}
}

func (c *checker) finishServer(o *serverOptions) {
	at := between(c.words[0].Start, c.words[1].End)
	if o.ssl && !o.authority && o.verify != "none" {
		c.refer("authority", word{Span: at, Text: o.verify})
	}
	if o.resolvers.Text != "" && o.resolvers.Text != "resolvers" {
		c.refer("resolvers", o.resolvers)
	}
	if o.check && !o.checkPort && c.portless && o.resolvers.Text == "" {
		c.refer("check", word{Span: at})
	}
}
