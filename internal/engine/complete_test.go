package engine

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/complete"
	"haplab/internal/cluster/explain"
	"haplab/internal/cluster/watch/watchtest"
	"haplab/internal/protocol"
)

const endpointsConfig = `watchedResources:
  services: {apiVersion: v1, resources: services, indexBy: [metadata.name]}
  secrets: {apiVersion: v1, resources: secrets, indexBy: [metadata.name]}
  slices: {apiVersion: discovery.k8s.io/v1, resources: endpointslices, indexBy: [metadata.name]}
  routes: {apiVersion: gateway.networking.k8s.io/v1, resources: httproutes, indexBy: [metadata.name]}
  old: {apiVersion: gateway.networking.k8s.io/v1beta1, resources: httproutes, indexBy: [metadata.name]}
haproxyConfig:
  template: |
    {%- for _, s := range resources.services.List() %}
    # service {{ dig(s, "metadata", "name") }} {{ dig(s, "spec", "clusterIP") }}
    {%- end %}
    {%- for _, s := range resources.slices.List() %}
    # slice{% for _, p := range toSlice(dig(s, "ports")) %} :{{ dig(p, "port") }}{% end %}
    {%- for _, e := range toSlice(dig(s, "endpoints")) %} {{ dig(e, "targetRef", "name") }}={{ dig(e, "conditions", "ready") }}@{{ toSlice(dig(e, "addresses"))[0] }}{% end %}
    {%- end %}
    # secrets {{ len(resources.secrets.List()) }}, routes {{ len(resources.routes.List()) }} {{ len(resources.old.List()) }}
`

func gitService(name, targetPort string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: Service\nmetadata:\n  name: %[1]s\nspec:\n  selector: {app: %[1]s}\n  ports:\n  - port: 80\n    targetPort: %s\n---\n", name, targetPort)
}

func gitWorkload(kind, name, app string, replicas, port int) string {
	return fmt.Sprintf("{apiVersion: apps/v1, kind: %s, metadata: {name: %s}, spec: {replicas: %d, template: {metadata: {labels: {app: %s}}, "+
		"spec: {containers: [{name: c, ports: [{name: http, containerPort: %d}]}]}}}}\n---\n", kind, name, replicas, app, port)
}

func newCompleting() *Engine { return New(Options{Complete: new(complete.Completer).Complete}) }

func completing(resources string) *protocol.Request {
	request := renderOf(endpointsConfig, resources)
	request.Complete, request.SkipCheck = true, true
	return request
}

const tlsIngress = "{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: i}, spec: {tls: [{secretName: tls}]}}\n---\n"

func TestCompletion(t *testing.T) {
	pod := func(name, rest string) string {
		return "{apiVersion: v1, kind: Pod, metadata: {name: " + name + ", labels: {app: web}" + rest + "}\n---\n"
	}
	web, named := gitService("web", "8080"), gitService("web", "http")
	for name, c := range map[string]struct{ resources, output, diagnostic string }{
		"a slice for each number": {
			named + gitWorkload("StatefulSet", "a", "web", 1, 81) + gitWorkload("StatefulSet", "b", "web", 1, 82), `(?s)slice :8[12] [ab]-0=true@\S+\n# slice :8[12] `, "",
		},
		"two nodes":          {web + gitWorkload("DaemonSet", "d", "web", 7, 80), `slice :8080( d-\w{5}=true@\S+){2}\n`, ""},
		"scaled to zero":     {web + gitWorkload("Deployment", "d", "web", 0, 80), `slice\n`, ""},
		"unknown port name":  {gitService("web", "htp") + gitWorkload("Deployment", "d", "web", 1, 80), `slice d-`, `7:3: warning: Service default/web has the targetPort "htp"`},
		"too many replicas":  {web + gitWorkload("Deployment", "d", "web", 1e9, 80), `slice :8080 d-`, "Deployment default/d gets only 1000 endpoints"},
		"an unready Pod":     {web + pod("p", "}, status: {podIP: 192.0.2.1, conditions: [{type: Ready, status: 'False'}]}"), `slice :8080 p=false@192.0.2.1\n`, ""},
		"a Pod that ended":   {web + pod("p", "}, status: {phase: Succeeded}"), `slice\n`, ""},
		"Pods of a workload": {web + gitWorkload("Deployment", "d", "web", 3, 80) + pod("p", ", ownerReferences: [{kind: ReplicaSet, name: d-5f7}]}"), `slice :8080 p=true@\S+\n`, ""},
		"two versions":       {"{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: r}}", "routes 1 1", ""},
		"unserved version":   {"{apiVersion: gateway.networking.k8s.io/v1alpha2, kind: HTTPRoute, metadata: {name: r}}", "routes 0 0", "1:14: warning: HTTPRoute default/r is left out"},
		"pruned field":       {"{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: r}, spec: {rule: []}}", "routes 1 1", `loses the field "rule"`},
		"stringData":         {"{apiVersion: v1, kind: Secret, metadata: {name: tls}, stringData: {a: b}}\n---\n" + tlsIngress, "secrets 1,", ""},
		"named Secrets": {
			tlsIngress + "{apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: c}, spec: {secretName: c}}\n---\n" +
				"{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: g}, spec: {listeners: [{tls: {certificateRefs: [{name: g}, {name: tls}]}}]}}",
			"secrets 3,", "",
		},
		"wrong shapes": {"{apiVersion: v1, kind: Service, metadata: [], spec: {ports: {a: 1}, selector: {a: {}}}}\n---\n{apiVersion: v1, kind: Namespace, metadata: 1, spec: 2}", "secrets 0", "metadata is a list"},
	} {
		result := newCompleting().Do(completing(c.resources))
		said := fmt.Sprint(result.Diagnostics)
		if output := mainOf(t, result); !regexp.MustCompile(c.output).MatchString(output) || !strings.Contains(said, c.diagnostic) || c.diagnostic == "" && said != "[]" {
			t.Errorf("%s: got %.300s\n%s", name, output, said)
		}
	}
}

func TestCompletionRefusesTooManyEndpoints(t *testing.T) {
	resources := gitWorkload("Deployment", "d", "web", 1000, 80)
	for i := range 300 {
		resources += strings.Replace(gitService("web", "80"), "name: web", fmt.Sprint("name: s", i), 1)
	}
	if said := fmt.Sprint(newCompleting().Do(completing(resources)).Diagnostics); !strings.Contains(said, "pass the limit of about 200000 here") {
		t.Errorf("got %s", said)
	}
}

// An edit renumbers no other object, and what the caches hold never shows.
func TestCompletionUnderEdits(t *testing.T) {
	random, e := rand.New(rand.NewPCG(1, 2)), newCompleting()
	fixed := gitService("fixed", "http") + gitWorkload("Deployment", "fixed", "fixed", 2, 80)
	alone := strings.Split(mainOf(t, e.Do(completing(fixed))), "\n# secrets")[0]
	for range 60 {
		documents := []string{fixed}
		for range random.IntN(6) {
			name := fmt.Sprint("app", random.IntN(3))
			documents = append(documents, []string{gitService(name, "http"), gitWorkload("Deployment", name, name, random.IntN(3), 80+random.IntN(2)), tlsIngress}[random.IntN(3)])
		}
		random.Shuffle(len(documents), reflect.Swapper(documents))
		request := completing(strings.Join(documents, ""))
		request.Want.Explain = true
		got, fresh := e.Do(request), newCompleting().Do(request)
		if !reflect.DeepEqual(got.Files, fresh.Files) || !reflect.DeepEqual(got.Diagnostics, fresh.Diagnostics) || !reflect.DeepEqual(got.Explain, fresh.Explain) {
			t.Fatalf("the caches show in\n%s", request.Resources[0].Text)
		}
		for line := range strings.Lines(alone) {
			if !strings.Contains(mainOf(t, got), line) {
				t.Fatalf("%q was renumbered in\n%s", line, mainOf(t, got))
			}
		}
	}
}

func TestCopiedAdditionsNeedNoCompletion(t *testing.T) {
	resources := gitService("web", "8080") + tlsIngress
	request := completing(resources)
	request.Want.Explain = true
	result := newCompleting().Do(request)
	if text := result.Explain.Text(); !strings.Contains(text, `added spec.ports[0].protocol: "TCP"`) || !strings.Contains(text, "made up for Service default/web") {
		t.Errorf("got %s", text)
	}
	var made string
	for _, o := range slices.Backward(result.Explain.Objects) {
		made += "---\n" + o.Added.Text
		resources = withFields(t, resources, o)
	}
	copied := completing(resources + made)
	copied.Complete = false
	if got := newCompleting().Do(copied); mainOf(t, got) != mainOf(t, result) || len(got.Diagnostics) > 0 {
		t.Errorf("got %s%v from\n%s", mainOf(t, got), got.Diagnostics, resources)
	}
}

func withFields(t *testing.T, resources string, o explain.Object) string {
	if o.Added.Fix == nil {
		return resources
	}
	edits := slices.Clone(o.Added.Fix.Edits)
	slices.SortStableFunc(edits, func(a, b diag.Edit) int { return cmp.Or(b.Line-a.Line, b.Column-a.Column) })
	for _, edit := range edits {
		watchtest.Apply(t, []diag.Fix{{Edits: []diag.Edit{edit}}}, nil, &resources)
	}
	return resources
}

func TestCompletionIsOffered(t *testing.T) {
	request := renderOf(endpointsConfig+"templatingSettings: {extraContext: {tls: {defaultCertificate: {namespace: edge, name: main}}}}", gitService("web", "80"))
	said := fmt.Sprint(newCompleting().Do(request).Diagnostics)
	if !strings.Contains(said, "Service web has no EndpointSlice, and so no endpoints. --complete") || !strings.Contains(said, "edge/main, is not among the resources") {
		t.Errorf("got %s", said)
	}
	request.Complete = true
	if got := newCompleting().Do(request); !strings.Contains(mainOf(t, got), "secrets 1") || len(got.Diagnostics) > 0 {
		t.Errorf("got %s%v", mainOf(t, got), got.Diagnostics)
	}
}

func TestCompletionOnATimeline(t *testing.T) {
	web, workload := gitService("web", "8080"), gitWorkload("Deployment", "d", "web", 1, 80)
	request := completing(web + workload + tlsIngress)
	request.Op, request.Scenario = protocol.Simulate, &protocol.File{Name: "scenario.yaml", Text: `steps:
- {at: 1s, apply: {apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80, targetPort: 8080}]}}}
- {at: 2s, delete: {kind: Deployment, name: d}}
- {at: 3s, delete: {kind: Secret, name: tls}}
- {at: 4s, apply: {apiVersion: gateway.networking.k8s.io/v1beta1, kind: HTTPRoute, metadata: {name: r}}}
- {at: 5s, delete: {kind: Service, name: web}}
`}
	result := newCompleting().Do(request)
	mainOf(t, result)
	wants := []string{`slice :8080 d-`, `slice\n# secrets 1`, `slice\n# secrets 0`, `routes 1 1`, `^\s*# secrets 0`}
	if result.Steps[0].Triggered || !result.Steps[1].Triggered || len(result.Renders) != len(wants) {
		t.Fatalf("got %d renders for %+v", len(result.Renders), result.Steps)
	}
	for i, want := range wants {
		if got := result.Renders[i].Files[protocol.MainFile]; !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("render %d: got %s, want %s", i, got, want)
		}
	}
}

func TestSpellingOutTheNamespaceIsNoChange(t *testing.T) {
	request := renderOf(endpointsConfig, "{apiVersion: v1, kind: Service, metadata: {name: web}}")
	request.Op, request.Namespace = protocol.Simulate, "shop"
	request.Scenario = &protocol.File{Text: "steps: [{at: 1s, apply: {apiVersion: v1, kind: Service, metadata: {name: web, namespace: shop}}}]"}
	if step := newCompleting().Do(request).Steps[0]; step.Triggered || !strings.Contains(step.Sentence, "nothing changed") {
		t.Errorf("got %+v", step)
	}
}
