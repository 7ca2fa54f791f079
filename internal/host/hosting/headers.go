// Package hosting serves the built site with the headers that netlify.toml declares.
package hosting

import "strings"

// Policy is the Content-Security-Policy. Scripts and styles come from the site alone. connect-src is wider,
// because a user may click to have a template's URL fetched for real.
const Policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; style-src 'self'; " +
	"img-src 'self' data:; font-src 'self'; connect-src 'self' https: http://127.0.0.1:* http://localhost:*; " +
	"frame-src 'self'; base-uri 'none'; form-action 'none'"

// A Rule gives headers to the paths that match For, in which * stands for anything.
type Rule struct {
	For    string
	Values map[string]string
}

// Rules are the [[headers]] of netlify.toml. No two that match one path set the same header.
var Rules = []Rule{
	{"/*", map[string]string{
		"Content-Security-Policy":      Policy,
		"X-Content-Type-Options":       "nosniff",
		"Referrer-Policy":              "no-referrer",
		"Access-Control-Allow-Origin":  "*",
		"Cross-Origin-Resource-Policy": "cross-origin",
	}},
	{"/assets/*", map[string]string{"Cache-Control": "public, max-age=31536000, immutable"}},
	{"/assets/*.wasm", map[string]string{"Content-Type": "application/wasm"}},
}

// revalidate is what Netlify sends when no rule says otherwise.
const revalidate = "public, max-age=0, must-revalidate"

func (r Rule) matches(path string) bool {
	prefix, suffix, _ := strings.Cut(r.For, "*")
	rest, ok := strings.CutPrefix(path, prefix)
	return ok && strings.HasSuffix(rest, suffix)
}
