// Package protocol defines what is asked of haplab and the part of the answer that every module shares.
//
// The command line, the page and the JS API all speak it, and its JSON names are a public interface.
// It imports next to nothing, so that a wasm module can use it without linking the engine.
// The TypeScript types are generated from these: run `go run ./tools/tsgen` after a change.
package protocol

import "haplab/internal/base/diag"

// Op names what a request asks for.
type Op string

// The operations. Every request carries its whole input, so the answer never depends on what was
// asked before. A query about the input of the last render is cheap, because that render is cached.
const (
	// Render renders the config against the resources and checks the output.
	Render Op = "render"
	// Validate runs the config's validationTests.
	Validate Op = "validate"
	// Simulate plays the scenario.
	Simulate Op = "simulate"
	// Diff compares the render with that of From.
	Diff Op = "diff"
	// Reconcile reconciles the LynqForm in Config against the resources.
	Reconcile Op = "reconcile"
	// Check checks the first file of Config as an HAProxy configuration.
	Check Op = "check"
	// Inspect gives the details of a render that Want names, without its files.
	Inspect Op = "inspect"
	// Fetch tries Lookup on a store.
	Fetch Op = "fetch"
	// Complete lists what may be typed at Cursor.
	Complete Op = "complete"
	// Hover describes what is at Cursor.
	Hover Op = "hover"
	// Signature describes the call around Cursor.
	Signature Op = "signature"
	// Definition finds where the name at Cursor is declared.
	Definition Op = "definition"
	// CheckObjects validates the resources against their schemas.
	CheckObjects Op = "checkObjects"
	// Redact gives every text of the request, and its row, with their secret values replaced.
	Redact Op = "redact"
	// FindEdits compares Resources with those at a recording's last step, in From, and at its start, in From.From.
	FindEdits Op = "findEdits"
	// Identify takes the bytes of a file as the one text of Resources. It gives the text in Files, and its Role.
	Identify Op = "identify"
	// Route follows Requests and Address through the files of Rendered.
	Route Op = "route"
	// Suggest derives requests from the Ingresses and routes among the resources, as far as Page lets them through.
	Suggest Op = "suggest"
	// Migrate classifies the annotations and ConfigMap keys of other ingress controllers among the resources.
	Migrate Op = "migrate"
	// Certificates decodes the PEM text of each file of Resources.
	Certificates Op = "certificates"
)

// Role says which input a file is.
type Role string

// The roles.
const (
	ConfigRole    Role = "config"
	ResourcesRole Role = "resources"
	ScenarioRole  Role = "scenario"
	RequestsRole  Role = "requests"
	TemplateRole  Role = "template"
	// ValuesRole is for the values of a Helm chart, which go with the configs.
	ValuesRole Role = "values"
)

// DefaultHAProxyVersion applies when a request names none.
const DefaultHAProxyVersion = "3.4"

// File is a text with the name that diagnostics call it by.
type File struct {
	Name string `json:"name"`
	// Text is UTF-8. A byte that is not is reported where it stands.
	Text string `json:"text"`
}

// Request is one piece of work with all of its input.
type Request struct {
	Op Op `json:"op"`
	// Config holds configs and libraries in merge order, a bare template, or a LynqForm.
	Config []File `json:"config,omitempty"`
	// Resources holds Kubernetes objects.
	Resources []File `json:"resources,omitempty"`
	// Scenario holds timeline steps and what URLs answer.
	Scenario *File `json:"scenario,omitempty"`
	// Schemas holds the files of a schema directory, in name order.
	Schemas []File `json:"schemas,omitempty"`
	// SchemaIndex lists schema files that the host can supply. When one that is needed is not
	// among Schemas, the result names it in Needs and holds nothing else.
	SchemaIndex []SchemaEntry `json:"schemaIndex,omitempty"`
	// UnavailableSchemas lists watch keys that get only the envelope type.
	UnavailableSchemas []string `json:"unavailableSchemas,omitempty"`
	// Untyped gives templates every object as a map. The schemas still name kinds and check objects.
	Untyped bool `json:"untyped,omitempty"`
	// Install says how RunChart runs the chart.
	Install Install `json:"install,omitzero"`
	// HAProxyVersion is "major.minor". The default is the one that the config names, and otherwise 3.4.
	HAProxyVersion string `json:"haproxyVersion,omitempty"`
	// Namespace is given to namespaced objects that have none.
	Namespace string `json:"namespace,omitempty"`
	// Complete passes the resources through what a cluster would do to them, before any watch sees them.
	Complete bool `json:"complete,omitempty"`
	// BareTemplate says that Config is one template and not YAML.
	BareTemplate bool `json:"bareTemplate,omitempty"`
	// Values is the row that a LynqForm is rendered with.
	Values map[string]string `json:"values,omitempty"`
	// Tests names the validation tests to run, each by its name or a glob. Empty means all.
	Tests   []string `json:"tests,omitempty"`
	Testing Testing  `json:"testing,omitzero"`
	// Now is the time that templates see, in RFC 3339. The default is the host's clock.
	Now    string `json:"now,omitempty"`
	Limits Limits `json:"limits,omitzero"`
	Want   Want   `json:"want,omitzero"`
	// Page chooses the objects that an explanation lists.
	Page Page `json:"page,omitzero"`
	// SkipCheck leaves the HAProxy check out of a render, so that a large output can be shown sooner.
	// Asking again without it checks the same render.
	SkipCheck bool `json:"skipCheck,omitempty"`
	// Cursor is the place that Complete, Hover, Signature and Definition ask about.
	Cursor *diag.Place `json:"cursor,omitempty"`
	// Requests is a requests file, and Address one more request: a URL or a curl command.
	Requests *File  `json:"requests,omitempty"`
	Address  string `json:"address,omitempty"`
	// Rendered holds the files of a render, which are deployed in BaseDir. Origins holds its origins as JSON, if they are known.
	Rendered []File `json:"rendered,omitempty"`
	BaseDir  string `json:"baseDir,omitempty"`
	Origins  *File  `json:"origins,omitempty"`
	// Coverage is a chart's migration table as JSON, under the name and version of that chart.
	Coverage *File `json:"coverage,omitempty"`
	// Lookup is what Fetch tries.
	Lookup *Lookup `json:"lookup,omitempty"`
	// From is the whole input of the old side of a Diff request.
	From *Request `json:"from,omitempty"`
	Diff Diffing  `json:"diff,omitzero"`
}

// SchemaEntry says which type a schema file describes.
type SchemaEntry struct {
	File   string `json:"file"`
	Group  string `json:"group"`
	Kind   string `json:"kind"`
	Plural string `json:"plural"`
	// APIVersion is one at which the file describes the type. A type has an entry for each.
	APIVersion string `json:"apiVersion"`
}

// Want names the details that cost time or space, and are left out unless asked for.
type Want struct {
	// Trace asks for the calls and time of each snippet.
	Trace bool `json:"trace,omitempty"`
	// Origins asks for the template line that wrote each output line.
	Origins bool `json:"origins,omitempty"`
	// Explain asks for the fate of each object, the content of each store, and the lookups that found nothing.
	Explain bool `json:"explain,omitempty"`
}

// Page chooses a stretch of the resources.
type Page struct {
	// Filter holds words that must all occur in "Kind namespace/name", in any case.
	Filter string `json:"filter,omitempty"`
	// LeftOut keeps only the objects that entered no store.
	LeftOut bool `json:"leftOut,omitempty"`
	Offset  int  `json:"offset,omitempty"`
	// Limit is 200 by default. A negative one asks for every object, and for whole index trees.
	Limit int `json:"limit,omitempty"`
}

// Testing names what a Validate request wants besides the verdicts.
type Testing struct {
	// Files asks for the outputs of each test.
	Files bool `json:"files,omitempty"`
	// Comparisons asks for what sort_by compares in each test.
	Comparisons bool `json:"comparisons,omitempty"`
	// Merged asks for the merged spec instead: no test runs.
	Merged bool `json:"merged,omitempty"`
}

// Lookup is a keyed read of a store.
type Lookup struct {
	Store string   `json:"store"`
	Keys  []string `json:"keys,omitempty"`
}

// Limits bounds the work of a request. A field that is zero has its default.
type Limits struct {
	// InputBytes bounds the text of one input file.
	InputBytes int64 `json:"inputBytes,omitempty"`
	// Nesting bounds the levels of YAML, schemas and templates.
	Nesting int64 `json:"nesting,omitempty"`
	// AliasNodes bounds what the aliases of one YAML document expand to.
	AliasNodes int64 `json:"aliasNodes,omitempty"`
	// Depth is the budget for nested calls in a template.
	Depth int64 `json:"depth,omitempty"`
	// Steps is the budget for the loops and calls of one render.
	Steps int64 `json:"steps,omitempty"`
	// OutputBytes bounds the output of one render.
	OutputBytes int64 `json:"outputBytes,omitempty"`
	// MemoryBytes bounds what the templates of one render allocate.
	MemoryBytes int64 `json:"memoryBytes,omitempty"`
	// TimelineEvents bounds the events of one simulation.
	TimelineEvents int64 `json:"timelineEvents,omitempty"`
}

// Files returns every text of the request: config, resources, scenario, schemas, rendered files, requests, origins,
// coverage, and then those of From.
func (r *Request) Files() []*File {
	var files []*File
	add := func(list []File) {
		for i := range list {
			files = append(files, &list[i])
		}
	}
	add(r.Config)
	add(r.Resources)
	if r.Scenario != nil {
		files = append(files, r.Scenario)
	}
	add(r.Schemas)
	add(r.Rendered)
	for _, file := range []*File{r.Requests, r.Origins, r.Coverage} {
		if file != nil {
			files = append(files, file)
		}
	}
	if r.From != nil {
		files = append(files, r.From.Files()...)
	}
	return files
}
