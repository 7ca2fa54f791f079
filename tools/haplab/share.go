package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/complete"
	"haplab/internal/drive/redact"
	"haplab/internal/engine"
	"haplab/internal/host/permalink"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
)

var shareVerb = verb{
	name:    "share",
	usage:   "-f CONFIG [-r RESOURCES] [flags]",
	summary: "Print a permalink, with credentials replaced",
	run:     runShare,
}

// sharedInputFlags declares the flags of all that the playground can hold.
func (c *call) sharedInputFlags() *inputs {
	in := c.inputFlags()
	in.scenarioFlag("`FILE` of timeline steps and what URLs answer")
	in.requestsFlag()
	in.valuesFlag()
	c.flags.BoolVar(&in.base.BareTemplate, "bare", false, "take the config file as one template, not as YAML")
	return in
}

// sharedRequest reads the inputs for the playground, which has the bundled schemas itself.
func (in *inputs) sharedRequest() (*protocol.Request, error) {
	defer func(bundled bool) { in.schemas.bundled = bundled }(in.schemas.bundled)
	in.schemas.bundled = false
	request, err := in.request(protocol.Redact)
	if err != nil {
		return nil, err
	}
	if request.Now != "" {
		in.problems.Warnf(diag.Config, diag.Place{}, "the playground has no --now, so its templates see the present time").
			Coded(diag.NotShared)
	}
	limit := cmp.Or(request.Limits.InputBytes, manifest.DefaultBytes)
	size := int64(0)
	for _, file := range request.Files() {
		if size += int64(len(file.Text)); size > limit {
			in.problems.Errorf(diag.Config, diag.Place{File: file.Name}, "the playground takes at most the input limit of %d MiB", limit>>20)
			break
		}
		if !utf8.ValidString(file.Text) || strings.Contains(file.Text, "\x00") {
			file.Text = manifest.Decode(file.Text)
		}
	}
	return request, nil
}

func runShare(c *call) error {
	in := c.sharedInputFlags()
	c.silenceFlag()
	base := c.flags.String("base", cmp.Or(os.Getenv("HAPLAB_BASE"), "http://127.0.0.1:8080/"), "`URL` of the playground; $HAPLAB_BASE sets the default")
	tab := c.flags.String("tab", "", "`ID` of the output tab to open")
	keep := c.flags.Bool("keep-secrets", false, "leave credentials in the link")
	if err := c.parseFlagsOnly(); err != nil {
		return err
	}
	// Outside a project, a lone --schema-dir is most often a copy of what the site has, and far too large for a link.
	if c.project == "" && !in.schemas.bundled && in.schemas.any() {
		in.schemas = schemaSources{bundled: true}
	}
	request, err := in.sharedRequest()
	if err != nil {
		return err
	}
	outcome := &protocol.Outcome{Diagnostics: in.problems}
	replaced := 0
	if !*keep && !outcome.Failed() {
		replaced = withoutSecrets(request, &outcome.Diagnostics)
	}
	link := ""
	if !outcome.Failed() {
		state := in.stateOf(request)
		state.Tab, state.Schemas = *tab, state.Schemas || !in.schemas.any() && needsSchemas(in.withChartRun(*request))
		state.Replaced = replaced
		if link, err = permalink.Encode(*base, state); err != nil {
			return err
		}
		if len(link) > longestInFirefox {
			const tooLong = "the link has %d characters: Firefox opens none over 1 MiB, and Chromium none over 2 MiB. `haplab open -` reads it"
			outcome.Diagnostics.Warnf(diag.Config, diag.Place{}, tooLong, len(link)).Coded(diag.LongLink)
		}
		link += "\n"
	}
	return c.finish("text", request, outcome, func() error { return c.printReport(link) })
}

const longestInFirefox = 1 << 20

// needsSchemas reports whether the templates fail to compile without schemas. If they do compile, the link leaves
// schemas off, and so shows what the same flags render here.
func needsSchemas(request protocol.Request) bool {
	return slices.ContainsFunc(compileOnly(request).Diagnostics, func(d diag.Diagnostic) bool {
		return d.Class == diag.Compile && d.Severity == diag.Error
	})
}

// versionOf gives the HAProxy version that a render would use, which the config may name. The page needs it spelt out.
func versionOf(request protocol.Request) string {
	if request.HAProxyVersion != "" {
		return request.HAProxyVersion
	}
	return cmp.Or(compileOnly(request).ConfigVersion, protocol.DefaultHAProxyVersion)
}

func compileOnly(request protocol.Request) *engine.Result {
	request.Op, request.Resources, request.Limits.Steps = protocol.Render, nil, 1
	return engine.New(engine.Options{Complete: new(complete.Completer).Complete}).Do(&request)
}

// withoutSecrets changes the request's texts, and counts the values that it replaced.
// Its notes name no line, so that no secret is quoted with them.
func withoutSecrets(request *protocol.Request, notes *diag.List) int {
	report := redact.Request(request)
	request.Values = report.Values
	for i, file := range request.Files() {
		*file = report.Files[i]
	}
	describe := func(item redact.Item) string {
		if item.Line == 0 {
			return item.What
		}
		return fmt.Sprintf("line %d: %s", item.Line, item.What)
	}
	for _, item := range report.Replaced {
		notes.Infof(diag.Resources, diag.Place{File: item.File}, "replaced at %s", describe(item)).Coded(diag.CredentialReplaced)
	}
	for _, item := range report.Warnings {
		notes.Warnf(diag.Config, diag.Place{File: item.File}, "%s", describe(item)).Coded(diag.PossibleCredential)
	}
	notes.Infof(diag.Resources, diag.Place{}, "%s", report.Unsearched).Coded(diag.NotSearched)
	return len(report.Replaced)
}

// stateOf gives the work of a request, as the playground takes it.
func (in *inputs) stateOf(request *protocol.Request) permalink.State {
	state := permalink.State{
		Config:         slices.Clone(request.Config),
		Resources:      slices.Clone(request.Resources),
		HAProxyVersion: versionOf(*request),
		Unavailable:    request.UnavailableSchemas,
		Namespace:      request.Namespace,
		Bare:           request.BareTemplate,
		Values:         request.Values,
	}
	state.Complete, state.Untyped = request.Complete, request.Untyped
	if request.Requests != nil {
		state.Requests = request.Requests.Text
	}
	if request.Scenario != nil {
		state.Scenario = request.Scenario.Text
	}
	state.Schemas, state.SchemaFiles = in.schemas.bundled, slices.Clone(request.Schemas)
	permalink.Shorten(in.call.projectDir(), state.Config, state.Resources, state.SchemaFiles)
	state.Chart = in.linked.describe(state.Config)
	state.VersionChosen = request.HAProxyVersion == protocol.DefaultHAProxyVersion && state.MayNameVersion()
	// Outside a project, one config and one file of resources need no names, and the link can have format 1.
	if in.call.project == "" && state.Chart == nil && len(state.Config) <= 1 && len(state.Resources) <= 1 {
		for _, lone := range []permalink.Files{state.Config, state.Resources} {
			for i := range lone {
				lone[i].Name = ""
			}
		}
	}
	return state
}
