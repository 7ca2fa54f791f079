package route

import (
	"cmp"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/syntax"
)

// certificates is what a bind can present, by the names that select them.
type certificates struct {
	// byName has exact names, and wildcards without their star. The default is under the empty name.
	byName map[string][]*certificate
	// doubt says why the choice is not known.
	doubt string
	// strict refuses a name that selects nothing, and verifies a client without a certificate.
	strict, verifies bool
}

type certificate struct {
	file string
	// listed is its line in a crt-list, if it has one.
	listed   diag.Place
	ecdsa    bool
	excluded []string
	verify   string
}

func (b *bind) loadCertificates() *certificates {
	r := b.owner.Router
	c := &certificates{byName: map[string][]*certificate{}}
	for _, o := range slices.Concat(options(r.table.Bind, r.bindDefaults), b.options) {
		switch o.name {
		case "crt":
			c.addPath(r, o.value.Text, certificate{}, nil)
		case "default-crt":
			c.addPath(r, o.value.Text, certificate{}, []string{"*"})
		case "crt-list":
			c.addList(r, o.value.Text)
		case "strict-sni", "no-strict-sni":
			c.strict = o.name == "strict-sni"
		case "verify":
			c.verifies = o.value.Text == "required"
		case "generate-certificates":
			c.doubt = "the bind generates certificates"
		}
	}
	if len(c.byName) == 0 && !c.strict {
		c.doubt = cmp.Or(c.doubt, "the bind line names no certificate")
	}
	return c
}

// addList reads a crt-list, whose lines are: file [options] filters.
func (c *certificates) addList(r *Router, name string) {
	list, _ := r.locator.Locate(name)
	if !list.Read {
		c.doubt = fmt.Sprintf("the crt-list %s is not among the files", name)
	}
	for number, line := range syntax.Entries(list.Content) {
		file, rest, _ := strings.Cut(line.Text, "[")
		settings, filters, _ := strings.Cut(rest, "]")
		words := strings.Fields(file + " " + filters)
		if len(words) == 0 {
			continue
		}
		cert := certificate{listed: diag.Place{File: list.Name, Line: number}}
		if _, mode, found := strings.Cut(" "+settings, " verify "); found {
			cert.verify, _, _ = strings.Cut(strings.TrimSpace(mode), " ")
		}
		c.addPath(r, words[0], cert, words[1:])
	}
}

// addPath adds a file, or the files of a directory.
func (c *certificates) addPath(r *Router, name string, cert certificate, filters []string) {
	file, _ := r.locator.Locate(name)
	if file.Read {
		c.add(file, cert, filters)
		return
	}
	before := len(c.byName)
	for _, key := range slices.Sorted(maps.Keys(r.in.Files)) {
		if path.Dir(key) == file.Name && !slices.Contains([]string{".key", ".issuer", ".ocsp", ".sctl"}, path.Ext(key)) {
			c.add(haproxy.File{Name: key, Content: r.in.Files[key]}, cert, filters)
		}
	}
	if len(c.byName) == before {
		c.doubt = fmt.Sprintf("the certificate %s is not among the files", name)
	}
}

func (c *certificates) add(file haproxy.File, cert certificate, filters []string) {
	leaf := firstCertificate(file.Content)
	if leaf == nil {
		c.doubt = fmt.Sprintf("the certificate %s cannot be read", file.Name)
		return
	}
	cert.file, cert.ecdsa = file.Name, leaf.PublicKeyAlgorithm == x509.ECDSA
	names := filters
	if len(filters) == 0 || filters[0] == "*" && cert.listed.Line == 0 {
		names = slices.Concat(filters, leaf.DNSNames, []string{leaf.Subject.CommonName})
	}
	if len(c.byName) == 0 {
		names = append(slices.Clip(names), "*")
	}
	for _, name := range names {
		if excluded, negated := strings.CutPrefix(lower(name), "!"); negated {
			cert.excluded = append(cert.excluded, excluded)
		} else if key := strings.TrimPrefix(lower(name), "*"); name != "" {
			c.byName[key] = append(c.byName[key], &cert)
		}
	}
}

func firstCertificate(content string) *x509.Certificate {
	for block, rest := pem.Decode([]byte(content)); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" {
			leaf, _ := x509.ParseCertificate(block.Bytes)
			return leaf
		}
	}
	return nil
}

// find gives the certificate for a name, or for none the default. HAProxy prefers ECDSA, even that of a wildcard.
func (c *certificates) find(name string) *certificate {
	fitting := slices.Clone(c.byName[name])
	if dot := strings.IndexByte(name, '.'); dot > 0 {
		for _, cert := range c.byName[name[dot:]] {
			if !slices.Contains(cert.excluded, name) {
				fitting = append(fitting, cert)
			}
		}
	}
	if len(fitting) == 0 {
		return nil
	}
	return fitting[max(slices.IndexFunc(fitting, func(cert *certificate) bool { return cert.ecdsa }), 0)]
}

// selectCertificate notes the certificate at the bind's step, and ends a handshake that cannot succeed.
func (t *trace) selectCertificate() {
	if t.bind.certificates == nil {
		t.bind.certificates = t.bind.loadCertificates()
	}
	c, step := t.bind.certificates, &t.Steps[t.bindStep]
	name := lower(t.serverName.text)
	if t.serverName.kind == unknown {
		step.Unknown = t.serverName.text
	}
	step.Unknown = cmp.Or(step.Unknown, c.doubt)
	var cert *certificate
	if name != "" {
		cert = c.find(name)
	}
	if cert == nil && !c.strict {
		cert = c.find("")
	}
	switch {
	case step.Unknown != "" && (c.strict || c.verifies || cert != nil && cert.verify == "required"):
		t.giveUp(step.Unknown)
	case step.Unknown != "":
	case cert == nil:
		t.close(fmt.Sprintf("no certificate has the name %q, and the bind has strict-sni", name))
	default:
		t.present(cert, step, name)
		if cert.verify == "required" || c.verifies && cert.verify == "" {
			t.assume(noClientCertificate)
			t.close("the bind requires a client certificate")
		}
	}
}

const noClientCertificate = "the client has no certificate"

// present records a certificate. The result names the one that the client sees.
func (t *trace) present(cert *certificate, step *Step, name string) {
	if len(t.relays) == 0 {
		t.Certificate = cmp.Or(t.Certificate, cert.file)
	}
	step.Set = append(step.Set, Change{Name: "certificate", Value: &cert.file})
	if cert.listed.Line > 0 {
		step.Lookups = append(step.Lookups, Lookup{Place: cert.listed, Key: name, Value: cert.file})
	}
}
