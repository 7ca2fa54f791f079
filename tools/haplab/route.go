package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/engine"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/route"
	"haplab/internal/host/report"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
	"haplab/internal/protocol"
)

var routeVerb = verb{
	name:    "route",
	usage:   "(-f CONFIG [-r RESOURCES] | --cfg FILE) (URL... | 'curl ...' | --requests FILE) [flags]",
	summary: "Follow requests through the rendered configuration",
	run:     runRoute,
}

// routeResult is what route prints as JSON: that of the render, if there is one, with the routes.
type routeResult struct {
	*engine.Result
	Routes []route.Route `json:"routes,omitzero"`
}

// requestsFlag declares --requests.
func (in *inputs) requestsFlag() {
	in.call.flags.StringVar(&in.requests, "requests", "", "`FILE` of requests, and what is expected of them")
}

// typedRequests holds the flags that describe the requests of the command line.
type typedRequests struct {
	method, source, frontend string
	headers                  []string
}

func (c *call) typedRequestFlags() *typedRequests {
	typed := &typedRequests{}
	c.flags.StringVar(&typed.method, "method", "", "the `METHOD` of the request (default GET)")
	c.shorthand("X", "method")
	c.repeated(&typed.headers, "header", "a `HEADER` of the request, as 'Name: value'")
	c.shorthand("H", "header")
	c.flags.StringVar(&typed.source, "source", "", "the client's `ADDRESS` (default "+route.DefaultSource+")")
	c.flags.StringVar(&typed.frontend, "frontend", "", "send it to the frontend `NAME`, whatever the URL's port")
	return typed
}

// read gives a request for each word, or one for all the words of a curl command.
func (typed *typedRequests) read(words []string) ([]route.Request, error) {
	if len(words) == 0 && (typed.method+typed.source+typed.frontend != "" || typed.headers != nil) {
		return nil, wrongCall("-X, -H, --source and --frontend describe a URL: in a requests file, each request has its own")
	}
	var requests []route.Request
	for i, word := range words {
		request, err := route.Parse(word)
		if word == "curl" {
			request, err = route.FromCurl(words[i+1:])
		}
		request.Method, request.Source, request.Frontend = cmp.Or(typed.method, request.Method), typed.source, typed.frontend
		for _, line := range typed.headers {
			err = cmp.Or(err, request.AddHeaderLine(line))
		}
		if err = cmp.Or(err, request.Validate()); err != nil {
			return nil, wrongCall("%v", err)
		}
		requests = append(requests, request)
		if word == "curl" {
			break
		}
	}
	return requests, nil
}

func runRoute(c *call) error {
	in, typed := c.inputFlags(), c.typedRequestFlags()
	in.requestsFlag()
	in.scenarioFlag("`FILE` that says what URLs answer")
	c.gateFlags()
	format, transport := c.verdictFlags("text", "json"), c.httpFlag()
	cfg := c.flags.String("cfg", "", "follow the HAProxy configuration in `FILE`, and render nothing")
	all := c.flags.Bool("all", false, "show every rule that was tried, also of a request whose expectation holds")
	c.flags.BoolVar(&in.base.BareTemplate, "bare", false, "take the config file as one template, not as YAML")
	// The flags after an unquoted curl are its own.
	if i := slices.Index(c.args, "curl"); i >= 0 && !slices.Contains(c.args[:i], "--") && (i == 0 || !takesValue(c, c.args[i-1])) {
		c.args = slices.Insert(slices.Clone(c.args), i, "--")
	}
	words, err := c.parse()
	if err != nil {
		return err
	}
	requests, err := typed.read(words)
	if err != nil {
		return err
	}
	if len(requests) == 0 && in.requests == "" {
		return wrongCall("give a URL, a curl command, or --requests FILE")
	}
	var target *routeTarget
	if *cfg == "" {
		target, err = in.renderForRoutes(engine.Options{HTTP: transport()})
	} else {
		target, err = in.readForRoutes(*cfg)
	}
	if err != nil {
		return err
	}
	result := target.trace(requests)
	return c.finish(*format, target.request, result, func() error { return c.printRoutes(result.Routes, *all) }, routeCases(result.Routes)...)
}

func routeCases(routes []route.Route) []report.Case {
	var cases []report.Case
	for _, r := range routes {
		judged := report.Case{Name: cmp.Or(r.Asked.Name, r.Asked.Label()), Place: r.Asked.Place}
		if r.Asked.Expect == nil {
			judged.Skipped = "it has no expect, and ends so: " + r.Summary()
		}
		for _, failure := range r.Failures {
			judged.Failures.Errorf(diag.Requests, judged.Place, "%s: %s", judged.Name, failure).Coded(diag.ExpectationFailed)
			judged.Detail = r.Text(false)
		}
		cases = append(cases, judged)
	}
	return cases
}

func takesValue(c *call, arg string) bool {
	f := c.flags.Lookup(strings.TrimLeft(arg, "-"))
	return strings.HasPrefix(arg, "-") && f != nil && !isSwitch(f)
}

// routeTarget is a configuration to follow requests through. Its router is nil if it could not be read or rendered.
type routeTarget struct {
	request *protocol.Request
	result  *engine.Result
	router  *route.Router
}

func (in *inputs) renderForRoutes(options engine.Options) (*routeTarget, error) {
	in.base.Want.Origins = true
	request, err := in.request(protocol.Render)
	if err != nil {
		return nil, err
	}
	result := in.ask(request, options)
	target := &routeTarget{request: request, result: result}
	if !result.Failed() {
		version := haproxy.Version(request.HAProxyVersion)
		target.router = route.New(haproxy.Input{Config: result.Files[haproxy.ConfigName], Files: result.Files, BaseDir: result.BaseDir, Version: version})
	}
	return target, nil
}

// readForRoutes reads a configuration, whose files are found as check finds them.
func (in *inputs) readForRoutes(path string) (*routeTarget, error) {
	if in.call.given["file"] != nil || in.call.given["chart"] != nil || in.call.given["resources"] != nil {
		return nil, wrongCall("--cfg follows a configuration as it is, so it takes no -f, -r or --chart")
	}
	in.base.Limits.InputBytes = cmp.Or(in.base.Limits.InputBytes, yaml.DefaultBytes)
	target := &routeTarget{request: &in.base, result: &engine.Result{}}
	if in.requests != "" {
		in.base.Requests = in.read(diag.Requests, in.requests)
	}
	files := &neighbours{in: in, dir: filepath.Dir(path), texts: map[string]string{}}
	checked := files.check(path, nil)
	target.result.Diagnostics, target.result.HAProxy = checked.Diagnostics, checked.HAProxy
	if checked.HAProxy == nil {
		return target, nil
	}
	if path == "-" {
		path = stdinName
	}
	target.router = route.New(haproxy.Input{Config: files.texts[path], Version: haproxy.Version(in.base.HAProxyVersion), Read: files.read})
	in.base.Rendered = files.all()
	return target, nil
}

// trace follows the requests of the requests file, and then the typed ones.
func (t *routeTarget) trace(typed []route.Request) *routeResult {
	result := &routeResult{Result: t.result}
	var requests []route.Request
	if file := t.request.Requests; file != nil {
		var problems diag.List
		requests, problems = route.Read(manifest.Source(*file), manifest.LimitsOf(t.request.Limits))
		if len(requests)+len(typed) == 0 && !problems.HasErrors() {
			problems.Errorf(diag.Requests, diag.Place{File: file.Name}, "it holds no request, so nothing was checked").Coded(diag.NoTest)
		}
		result.Diagnostics = append(result.Diagnostics, problems...)
	}
	var refusal *haproxy.Finding
	if result.HAProxy != nil {
		refusal = result.HAProxy.Err()
	}
	if t.router != nil {
		t.router.Now = route.TimeOf(t.request)
		result.Routes = t.router.TraceAll(append(requests, typed...), result.Origins, refusal)
	}
	result.Origins = nil
	return result
}

// printRoutes gives a request whose expectation holds one line, and any other its steps.
func (c *call) printRoutes(routes []route.Route, all bool) error {
	var out strings.Builder
	expected, failed := 0, 0
	for i := range routes {
		r := &routes[i]
		if r.Asked.Expect != nil {
			expected++
		}
		if r.Failures != nil {
			failed++
		}
		if r.Failures == nil && c.gate.quiet {
			continue
		}
		if r.Asked.Expect != nil && r.Failures == nil && !all {
			fmt.Fprintf(&out, "ok  %s -> %s\n", cmp.Or(r.Asked.Name, r.Asked.Label()), r.Summary())
		} else {
			out.WriteString(r.Text(all) + "\n")
		}
	}
	if expected > 0 || c.gate.quiet && len(routes) > 0 {
		fmt.Fprintf(&out, "%d of %d expectations hold\n", expected-failed, expected)
	}
	if text := strings.TrimRight(out.String(), "\n"); text != "" {
		return c.printReport(text + "\n")
	}
	return nil
}
