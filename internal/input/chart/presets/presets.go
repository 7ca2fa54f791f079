// Package presets makes, from a chart that a site's owner supplies, the presets that HAPTIC's manual names.
// A preset is the chart's merged config for some libraries, and objects of our own on which the manual's tasks can be done.
package presets

import (
	"cmp"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/input/chart"
	"haplab/internal/input/config"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
	"haplab/internal/protocol"
)

// The files of a preset are its id with these endings. ChartFile describes the chart that all were made of.
const (
	ConfigSuffix    = ".config.yaml"
	ResourcesSuffix = ".resources.yaml"
	ChartFile       = "chart.json"
)

// Result holds the presets as Files.
type Result struct {
	protocol.Outcome
	Chart *chart.Description `json:"chart,omitempty"`
	// Presets lists the ids of those that were made.
	Presets []string `json:"presets,omitempty"`
}

// The keys of controller.templateLibraries that differ between presets.
var optional = []string{"gateway", "hapticAnnotations", "haproxytech", "haproxyIngress", "nginxIngress"}

type preset struct {
	id        string
	libraries []string
	// values are further values, and annotations those of the shop.
	values, annotations string
	ingresses, gateway  bool
}

var all = []preset{
	{id: "ingress", ingresses: true},
	{id: "extend", ingresses: true, values: requestIDValues, annotations: "example.com/request-id-header: X-Request-ID"},
	{id: "haproxytech", ingresses: true, libraries: []string{"haproxytech"}, annotations: haproxytechAnnotations},
	{id: "haproxy-ingress", ingresses: true, libraries: []string{"haproxyIngress"}, annotations: haproxyIngressAnnotations},
	{id: "nginx-ingress", ingresses: true, libraries: []string{"nginxIngress"}, annotations: nginxAnnotations},
	{id: "haptic-annotations", ingresses: true, libraries: []string{"hapticAnnotations"}, values: mirrorValues, annotations: hapticAnnotations},
	{id: "gateway", gateway: true, libraries: []string{"gateway"}},
	{id: "all", ingresses: true, gateway: true, libraries: optional},
}

const mirrorValues = "spoaHub: {enabled: true, plugins: {mirror: {enabled: true}}}"

const requestIDValues = `controller:
  config:
    templateSnippets:
      backend-directives-300-request-id:
        template: |
          {%- var requestID = dig_string(ingress, "", "metadata", "annotations", "example.com/request-id-header") %}
          {%- if regex_search(requestID, "[^-0-9A-Za-z]") %}
          {{ fail("example.com/request-id-header is no header name: use letters, digits and dashes") }}
          {%- else if requestID != "" %}
          http-request set-header {{ requestID }} %[uuid()]
          {%- end %}
`

// Make runs the chart of a request once for each preset. The request's values go beneath those of the presets.
func Make(session *chart.Session, request *protocol.Request) *Result {
	opening := *request
	opening.Op = protocol.OpenChart
	opened := session.Answer(&opening)
	result := &Result{Outcome: opened.Outcome, Chart: opened.Chart}
	if opened.Failed() {
		return result
	}
	defaults, _ := yaml.Values(opened.Defaults, yaml.Limits{}) // The chart has loaded, so they can be read.
	known := plain.At[plain.Map](defaults, 0, "controller", "templateLibraries")
	files := map[string]string{ChartFile: plain.JSON(opened.Chart) + "\n"}
	for _, p := range all {
		lacking := slices.DeleteFunc(slices.Clone(p.libraries), func(key string) bool { return known[key] != nil })
		if len(lacking) > 0 {
			verdict := "is written without"
			if len(lacking) == len(p.libraries) {
				verdict = "is not written: it needs"
			}
			result.Diagnostics.Warnf(diag.Config, diag.Place{}, "the preset %q %s %s, which the chart lacks", p.id, verdict, strings.Join(lacking, ", ")).
				Coded(diag.PresetMismatch)
			if len(lacking) == len(p.libraries) {
				continue
			}
		}
		text, problems := p.config(session, *request, known)
		for _, d := range problems {
			d.Message = "preset " + p.id + ": " + d.Message
			result.Diagnostics = append(result.Diagnostics, d)
		}
		objects, err := p.objects()
		if err != nil {
			result.Diagnostics = append(result.Diagnostics, protocol.Crash(err))
		}
		if result.Failed() {
			return result
		}
		files[p.id+ConfigSuffix], files[p.id+ResourcesSuffix] = text, objects
		result.Presets = append(result.Presets, p.id)
	}
	result.Files = files
	return result
}

// config returns the chart's merged output as one object, or the errors on the way there.
func (p preset) config(session *chart.Session, request protocol.Request, known plain.Map) (string, diag.List) {
	switches := plain.Map{}
	for _, key := range optional {
		if known[key] != nil {
			switches[key] = plain.Map{"enabled": slices.Contains(p.libraries, key)}
		}
	}
	values := plain.Map{"controller": plain.Map{"templateLibraries": switches}, "ingressClass": plain.Map{"name": class}}
	if known["gateway"] != nil {
		values["gatewayClass"] = plain.Map{"name": class}
	}
	request.Op, request.Namespace = protocol.RunChart, "default"
	request.Install.Release = cmp.Or(request.Install.Release, "release-name")
	request.Install.APIVersions = append(slices.Clone(request.Install.APIVersions), "gateway.networking.k8s.io/v1/GatewayClass")
	request.Config = append(slices.Clone(request.Config), protocol.File{Name: "<preset>", Text: yaml.Marshal(values) + "\n---\n" + p.values})
	run := session.Answer(&request)
	if run.Failed() {
		return "", run.Diagnostics
	}
	merged, problems := config.Load(manifest.SourcesOf(run.Config(request.Config)), config.Options{Limits: manifest.LimitsOf(request.Limits)})
	if problems.HasErrors() {
		return "", problems
	}
	spec, metadata := merged.Plain(), plain.Map{"name": config.PresetName}
	delete(spec, "libraryRefs")
	delete(spec, "revision")
	if request.Untyped {
		metadata["annotations"] = plain.Map{config.UntypedAnnotation: "true"}
	}
	return yaml.Marshal(plain.Map{"apiVersion": config.APIVersion, "kind": config.ConfigKind, "metadata": metadata, "spec": spec}), nil
}
