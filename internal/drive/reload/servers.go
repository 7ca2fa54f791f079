package reload

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/render/plan"
)

// mostServerDeletions is how many servers an agent can be deleting at once.
const mostServerDeletions = 1000

// addable has the keywords that `add server` takes, each between spaces.
const addable = " addr agent-check agent-inter agent-port agent-send alpn backup ca-file check ciphers ciphersuites cookie crl-file crt" +
	" disabled downinter fall fastinter guid init-state inter maxconn maxqueue minconn observe on-marked-down port proto rise send-proxy" +
	" send-proxy-v2 slowstart sni ssl ssl-max-ver ssl-min-ver verify verifyhost weight "

const isTemplate = "it is a server-template"

func isListed(word, list string) bool { return isSafe(word) && strings.Contains(list, " "+word+" ") }

// refuseServer says why a server cannot come or go at run time, if it cannot.
func (c *comparison) refuseServer(s *plan.Server) string {
	switch {
	case !c.Version.AtLeast(3, 0):
		return "HAPTIC adds and deletes servers at run time only from HAProxy 3.0"
	case s.Template > 0:
		return isTemplate
	case !isSafe(s.Name):
		return "its name " + unsafeWord
	}
	return ""
}

func (c *comparison) addServer(b *plan.Backend, s *plan.Server) (ops []Op, refusal string) {
	keywords := keywordsOf(b, s)
	for _, refusal := range []string{c.refuseServer(s), refuseBalance(b), refuseAddress(s), c.refuseKeywords(keywords)} {
		if refusal != "" {
			return nil, refusal
		}
	}
	supply := func(name, arg string) {
		if !has(keywords, name) {
			keywords = append(keywords, plan.Keyword{Name: name, Args: []string{arg}})
		}
	}
	if s.Weight != nil {
		supply("weight", strconv.Itoa(*s.Weight))
	}
	if s.GUID != "" {
		supply("guid", s.GUID)
	}
	if has(keywords, "check") && c.Version.AtLeast(3, 1) {
		supply("init-state", "up")
	}
	ops = []Op{{Kind: "server_add", Backend: b.Name, Server: s.Name, Address: s.Address, Port: s.Port, Keywords: keywords}}
	if !s.Disabled {
		ops = append(ops, enable(b, s))
	}
	return ops, ""
}

func enable(b *plan.Backend, s *plan.Server) Op {
	return Op{Kind: "server_enable", Backend: b.Name, Server: s.Name, Health: has(b.DefaultServer, "check") || has(s.Extra, "check")}
}

func refuseBalance(b *plan.Backend) string {
	firstWord := func(setting string) string {
		word, _, _ := strings.Cut(strings.TrimSpace(setting), " ")
		word, _, _ = strings.Cut(word, "(")
		return word
	}
	switch algorithm := firstWord(b.Balance); {
	case algorithm == "" || isListed(algorithm, " roundrobin leastconn random first "):
	case algorithm == "static-rr":
		return "balance static-rr takes no new server at run time"
	case firstWord(b.HashType) != "consistent":
		return "balance " + b.Balance + " takes a new server at run time only with hash-type consistent"
	}
	return ""
}

func refuseAddress(s *plan.Server) string {
	if address, err := netip.ParseAddr(s.Address); err != nil || address.Zone() != "" {
		return "the runtime API takes only an IP address, not " + strconv.Quote(s.Address)
	}
	if s.Port < 1 || s.Port > 65535 {
		return "its port is not between 1 and 65535"
	}
	return ""
}

func (c *comparison) refuseKeywords(keywords []plan.Keyword) string {
	for _, k := range keywords {
		switch {
		case !isListed(k.Name, addable):
			return "`add server` does not take the keyword " + k.Name
		case k.Name == "init-state" && !c.Version.AtLeast(3, 1):
			return "`add server` takes init-state only from HAProxy 3.1"
		case !isSafe(k.Args...):
			return "an argument of its keyword " + k.Name + " " + unsafeWord
		case !c.available(k):
			return "HAProxy has not loaded its " + k.Name + " " + strings.Join(k.Args, " ")
		}
	}
	return ""
}

func updateServer(b *plan.Backend, was, is *plan.Server) (ops []Op, refusal string) {
	isMaxconn := func(k plan.Keyword) bool { return k.Name == "maxconn" }
	isOther := func(k plan.Keyword) bool { return !isMaxconn(k) }
	without := func(s *plan.Server, drop func(plan.Keyword) bool) []plan.Keyword {
		return slices.DeleteFunc(slices.Clone(s.Extra), drop)
	}
	switch {
	case was.Template > 0 || is.Template > 0:
		return nil, isTemplate
	case was.GUID != is.GUID || !sameKeywords(without(was, isMaxconn), without(is, isMaxconn)):
		return nil, "its guid or keywords cannot be set at run time"
	}
	if was.Address != is.Address || was.Port != is.Port {
		if refusal = refuseAddress(is); refusal != "" {
			return nil, refusal
		}
		ops = append(ops, Op{Kind: "server_set_addr", Address: is.Address, Port: is.Port})
	}
	if was.Weight != nil && is.Weight == nil {
		return nil, "its weight cannot be taken away at run time"
	}
	if is.Weight != nil && (was.Weight == nil || *was.Weight != *is.Weight) {
		ops = append(ops, Op{Kind: "server_set_weight", Weight: is.Weight})
	}
	if maxconn := without(is, isOther); !sameKeywords(without(was, isOther), maxconn) {
		if has(keywordsOf(b, is), "minconn") {
			return nil, "its maxconn cannot be set at run time beside a minconn"
		}
		n, isCount := countIn(maxconn)
		if !isCount {
			return nil, "its maxconn can be set at run time only to one whole number"
		}
		ops = append(ops, Op{Kind: "server_set_maxconn", Maxconn: &n})
	}
	if is.Disabled && !was.Disabled {
		ops = append(ops, Op{Kind: "server_set_state", State: "maint"})
	} else if was.Disabled && !is.Disabled {
		ops = append(ops, enable(b, is))
	}
	for i := range ops {
		ops[i].Backend, ops[i].Server = b.Name, is.Name
	}
	return ops, ""
}

// countIn gives the argument of a keyword that stands once, with one number.
func countIn(keywords []plan.Keyword) (n int, isCount bool) {
	if len(keywords) != 1 || len(keywords[0].Args) != 1 {
		return 0, false
	}
	n, err := strconv.Atoi(keywords[0].Args[0])
	return n, err == nil && n >= 0
}

func (c *comparison) removeServer(b *plan.Backend, s *plan.Server) (ops []Op, refusal string) {
	if refusal = c.refuseServer(s); refusal != "" {
		return nil, refusal
	}
	if c.deletedServers == mostServerDeletions {
		return nil, "1,000 others are being deleted already"
	}
	c.deletedServers++
	return []Op{
		{Kind: "server_disable", Backend: b.Name, Server: s.Name},
		{Kind: "wait_srv_removable", Backend: b.Name, Server: s.Name, TimeoutMs: removalWaitMs},
		{Kind: "server_del", Backend: b.Name, Server: s.Name},
	}, ""
}

// keywordsOf lays a server's keywords over its backend's, since `add server` inherits none.
func keywordsOf(b *plan.Backend, s *plan.Server) []plan.Keyword {
	keywords, position := slices.Clone(b.DefaultServer), map[string]int{}
	for i, k := range slices.Backward(keywords) {
		position[k.Name] = i
	}
	for _, k := range s.Extra {
		if i, known := position[k.Name]; known {
			keywords[i] = k
		} else {
			position[k.Name], keywords = len(keywords), append(keywords, k)
		}
	}
	return keywords
}

func has(keywords []plan.Keyword, name string) bool {
	return slices.ContainsFunc(keywords, func(k plan.Keyword) bool { return k.Name == name })
}

func sameKeywords(a, b []plan.Keyword) bool {
	return slices.EqualFunc(a, b, func(a, b plan.Keyword) bool { return a.Name == b.Name && slices.Equal(a.Args, b.Args) })
}
