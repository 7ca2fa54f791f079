package reload

import (
	"path"
	"strings"

	"haplab/internal/render/plan"
)

func (c *comparison) compareCertificates() {
	for _, file := range c.newPaths {
		kind := c.new.Plan.Files[file].Kind
		if dir := path.Dir(file); kind == plan.CertificateFile && c.certificateDir == "" && dir != "." {
			c.certificateDir = dir
		}
		if kind != plan.CertificateFile && kind != plan.CAFile || !c.differs(file) {
			continue
		}
		if !isSafe(file) {
			c.reload(ReasonPlace{File: file, Line: 1}, "the path of %s %s", file, unsafeWord)
			continue
		}
		op := Op{Kind: string(kind) + "_new", Path: file}
		if c.loaded(file, kind) {
			op.Kind = string(kind) + "_set"
		}
		c.stored[file] = op.Kind
		c.push(storeCertificates, op)
	}
}

// available reports whether the running process has, or is given, the file that a keyword names. Most name none.
func (c *comparison) available(k plan.Keyword) bool {
	if k.Name != "crt" && k.Name != "ca-file" && k.Name != "crl-file" {
		return true
	}
	if len(k.Args) != 1 {
		return false
	}
	file := k.Args[0]
	if k.Name == "crt" {
		file = c.certificatePath(file)
		return c.stored[file] != "" || c.loaded(file, plan.CertificateFile)
	}
	return c.stored[file] != "" || k.Name == "ca-file" && c.loaded(file, plan.CAFile)
}

// certificatePath gives the name under which HAProxy holds a certificate that a configuration names.
func (c *comparison) certificatePath(name string) string {
	if c.certificateDir == "" || strings.HasPrefix(name, "/") || c.loaded(name, plan.CertificateFile) || c.stored[name] != "" {
		return name
	}
	return c.certificateDir + "/" + name
}
