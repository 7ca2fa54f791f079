package engine

import (
	"fmt"
	"strings"
	"testing"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/watch/watchtest"
	"haplab/internal/protocol"
)

const routingConfig = `watchedResources:
  ingresses: {apiVersion: networking.k8s.io/v1, resources: ingresses, indexBy: [metadata.name], fieldSelector: spec.ingressClassName=haproxy}
  services: {apiVersion: v1, resources: services, indexBy: [metadata.name]}
templateSnippets:
  backend-directives-timeout: {template: '{{ dig(ing, "metadata", "annotations", "haproxy.org/timeout-server") }}'}
  util-spare: {template: '{% macro Spare() %}x{% end %}'}
  # snippet
haproxyConfig:
  template: |
    {% for _, ing := range ingresses %}# {{ render_glob "backend-directives-*" inherit_context }}
    {% if resources.services.GetSingle(dig(ing, "spec", "defaultBackend", "service", "name")) != nil %}# found{% end %}
    # template
    {% end %}
`

func routedIngress(name string) string {
	return "apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata:\n  name: " + name + "\n  annotations: {haproxy.org/timeout-server: 5s}\n" +
		"spec: {ingressClassName: haproxy, defaultBackend: {service: {name: frontend}}}\n---\n"
}

func TestWhatDidNothing(t *testing.T) {
	const service = "{apiVersion: v1, kind: Service, metadata: {name: frontend}}\n---\n"
	schemas := bundledSchemas(t)
	sweep := `{% for k, v := range ing.metadata.annotations %}{% if hasPrefix(k, "nginx.org/") %}{{ v }}{% end %}{% end %}`
	// Each case changes the config, and two of three Ingresses. A fix must bring the count of objects down, or the warning away.
	for _, c := range []struct {
		config, ingress [2]string
		want            string
	}{
		{},
		{ingress: [2]string{"kind: Ingress", "kind: ingress"}, want: `resources.yaml:2:7: warning: ingress a, like 1 more after it, is left out of store "ingresses": its kind is ingress`},
		{ingress: [2]string{"networking.k8s.io/v1", "extensions/v1beta1"}, want: "resources.yaml:1:13: warning: Ingress a, like 1 more after it, is left out"},
		{ingress: [2]string{"networking.k8s.io/v1", "networking.internal.knative.dev/v1"}},
		{ingress: [2]string{"Name: haproxy", "Name: nginx"}, want: `resources.yaml:4:9: info: Ingress a, like 1 more after it, is left out of store "ingresses": its spec.ingressClassName is "nginx"`},
		{
			config: [2]string{"[metadata.name], f", "[spec.defaultBackend.service.name], f"}, ingress: [2]string{"defaultBackend", "defaultBackends"},
			want: `resources.yaml:4:9: warning: Ingress a, like 1 more after it, is left out of store "ingresses": indexBy finds nothing`,
		},
		{ingress: [2]string{"frontend", "frontned"}, want: `resources.yaml:6:68: warning: Ingress a names "frontned": services.GetSingle("frontned") found nothing, but the store has "frontend"`},
		{ingress: [2]string{"frontend", "frontend2"}},
		{config: [2]string{"# template", `{{ len(resources.services.Fetch("Frontend")) }}`}, want: `config.yaml:12:38: warning: services.Fetch("Frontend") found nothing`},
		{config: [2]string{"resources: services", "resources: service"}, want: "config.yaml:3:41: warning: watchedResources.services.resources `service` is no resource of v1"},
		{config: [2]string{"resources: services", "resources: servcies"}, want: "write `services`"},
		{config: [2]string{"# snippet", "backend-directive-mine: {template: x}"}, want: `config.yaml:7:3: warning: nothing renders the snippet "backend-directive-mine": its name nearly matches "backend-directives-*"`},
		{config: [2]string{"# snippet", "mine: {template: x}"}, want: `config.yaml:7:3: warning: nothing renders the snippet "mine"`},
		{config: [2]string{"# snippet", `one: {template: x, incremental: {mode: resourceProjection, bindingsTemplate: "{}", effects: [publishValue]}}`}},
		{config: [2]string{"# snippet", "mine: {template: '{{ 1 + }}'}"}, want: "config.yaml:7:28: warning: "},
		{
			ingress: [2]string{"timeout-server", "timeout-sever"},
			want:    "resources.yaml:5:17: warning: no template reads the annotation haproxy.org/timeout-sever of Ingress a and 1 more; did you mean haproxy.org/timeout-server?",
		},
		{ingress: [2]string{"haproxy.org/timeout-server", "example.com/owner"}},
		{config: [2]string{"# template", `{% var n = "ssl" %}{{ ing.metadata.annotations["haproxy.org/" + n] }}`}, ingress: [2]string{"timeout-server", "ssl"}},
		{config: [2]string{"# template", sweep}, ingress: [2]string{"haproxy.org/timeout-server", "nginx.org/any"}},
		{config: [2]string{"# template", sweep}, ingress: [2]string{"haproxy.org/timeout-server", "konghq.com/any"}, want: "no template reads the annotation konghq.com/any"},
	} {
		config := strings.Replace(routingConfig, c.config[0], c.config[1], 1)
		resources := strings.ReplaceAll(routedIngress("a")+routedIngress("b"), c.ingress[0], c.ingress[1]) + routedIngress("c") + service
		say := func() diag.List {
			request := renderOf(config, resources)
			request.Schemas, request.SkipCheck = schemas, true
			result := New(Options{}).Do(request)
			mainOf(t, result)
			return result.Diagnostics
		}
		got := say()
		if c.want == "" && len(got) == 0 {
			continue
		}
		if c.want == "" || len(got) == 0 || len(got) > 2 || !strings.Contains(got[len(got)-1].String(), c.want) {
			t.Errorf("%q %q: got %v, want %s", c.config, c.ingress, got, c.want)
		} else if last := got[len(got)-1]; last.Fixes != nil {
			watchtest.Apply(t, last.Fixes, &config, &resources)
			if after := fmt.Sprint(say()); strings.Contains(after, last.Message) {
				t.Errorf("%q %q: after the fix, still %s", c.config, c.ingress, after)
			}
		}
	}
}

func TestAnUntypedWatchWarnsOfAKindInTheWrongCase(t *testing.T) {
	resources := strings.Replace(routedIngress("a"), "kind: Ingress", "kind: ingress", 1)
	result := New(Options{}).Do(renderOf(routingConfig, resources))
	const want = "resources.yaml:2:7: warning: ingress a is rendered here, but a cluster refuses it: the kind is written Ingress"
	if got := result.Diagnostics; !strings.Contains(mainOf(t, result), "# 5s") || len(got) == 0 || got[0].String() != want {
		t.Fatalf("got %v", got)
	}
	watchtest.Apply(t, result.Diagnostics[0].Fixes, nil, &resources)
	if resources != routedIngress("a") {
		t.Errorf("fixed:\n%s", resources)
	}
}

func TestValidateSaysThatTheCertificateMoved(t *testing.T) {
	request := renderOf(`watchedResources:
  secrets: {apiVersion: v1, resources: secrets, indexBy: [metadata.namespace]}
templatingSettings: {extraContext: {default_ssl_cert_name: main, default_ssl_cert_namespace: shop}}
haproxyConfig: {template: '{{ len(resources.secrets.Fetch("shop")) }}'}
validationTests:
  _global: {fixtures: {secrets: [{metadata: {name: main, namespace: default}}]}}
  one: {assertions: [{type: contains, target: haproxy.cfg, pattern: "1"}]}
`, "")
	request.Op = protocol.Validate
	const want = "config.yaml:6:69: warning: the default certificate is looked up as shop/main, but the fixtures have it only in default"
	if got := fmt.Sprint(New(Options{}).Do(request).Diagnostics); !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestAPresetGetsAWarningOnlyForANearMiss(t *testing.T) {
	got := New(Options{}).Do(renderOf(`apiVersion: haproxy-haptic.org/v1alpha1
kind: HAProxyTemplateConfig
metadata: {name: playground}
spec:
  haproxyConfig: {template: '{{ render_glob "backend-directives-*" }}'}
  templateSnippets: {spare: {template: x}, backend-directive-mine: {template: x}}
`, "")).Diagnostics
	if said := fmt.Sprint(got); !strings.Contains(said, `snippet "backend-directive-mine"`) || strings.Contains(said, "spare") {
		t.Errorf("got %s", said)
	}
}

func TestTheChartsSpareSnippetsGetNoWarning(t *testing.T) {
	got := New(Options{}).Do(renderOf(`apiVersion: haproxy-haptic.org/v1alpha1
kind: HAProxyTemplateLibrary
metadata: {name: base, labels: {haproxy-haptic.org/template-library: base}}
spec: {revision: r, haproxyConfig: {template: '# main'}, templateSnippets: {spare: {template: x}}}
---
apiVersion: haproxy-haptic.org/v1alpha1
kind: HAProxyTemplateConfig
spec: {libraryRefs: [{name: base, revision: r}], templateSnippets: {mine: {template: x}}}
`, "")).Diagnostics
	if said := fmt.Sprint(got); !strings.Contains(said, `snippet "mine"`) || strings.Contains(said, "spare") {
		t.Errorf("got %s", said)
	}
}
