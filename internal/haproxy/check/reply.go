package check

import (
	"strconv"
	"strings"

	"haplab/internal/haproxy/syntax"
)

func readErrorStatus(c *checker, _ *value) { c.errorStatus(c.take(), "") }

// errorStatus requires a status for which HAProxy has a page of its own.
func (c *checker) errorStatus(w *word, advice string) {
	const known = "200 400 401 403 404 405 407 408 410 413 414 421 422 425 429 431 500 501 502 503 504"
	if n := syntax.Atoi(w.Text); n < 100 || n > 999 || !strings.Contains(known, strconv.FormatInt(n, 10)) {
		c.errorf(w.Span, "HAProxy has no error page for the status %q, only for %s%s", w.Text, known, advice)
	}
}

// reply checks the parts of an HTTP response that a rule gives.
func (c *checker) reply() {
	sources := []string{"file", "lf-file", "string", "lf-string", "errorfile", "errorfiles", "default-errorfiles"}
	source, body := c.literal(sources...), c.literal(sources[:4]...)
	i := c.literalIndex("status", "deny_status")
	status := syntax.Atoi(c.valueOf("status", "deny_status"))
	switch {
	case c.countLiterals(sources...) > 1:
		c.errorf(source.Span, "%q gives more than one body", c.subject())
	case c.more() && !syntax.BeginsCondition(c.peek().Text):
		// The word at which the reply stopped is the better thing to report.
	case body != nil && body.Text == "file" && c.isEmptyFile(c.valueOf("file")):
	case body != nil && (status == 204 || status == 304):
		c.errorf(body.Span, "a response with the status %d has no body", status)
	case body != nil && c.countLiterals("content-type") == 0:
		c.errorf(body.Span, `%q gives a body, and so needs "content-type"`, c.subject())
	case i == 0:
	case c.arg(0) == "http-error", c.countLiterals("errorfiles", "default-errorfiles") > 0:
		c.errorStatus(&c.words[i+1], "")
	case c.arg(i) == "deny_status" && len(c.literals) == 1:
		c.errorStatus(&c.words[i+1], `; "status" in place of "deny_status" takes any`)
	}
}

// isEmptyFile is true too of a file whose content is not known.
func (c *checker) isEmptyFile(name string) bool {
	f, _ := c.locator.Locate(name)
	return f.Content == ""
}
