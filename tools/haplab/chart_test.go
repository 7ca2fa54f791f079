package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const shopIngress = `apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shop, namespace: web}
spec: {ingressClassName: haptic}
`

// withChart is inFolder, with the test chart in the folder haptic.
func withChart(t *testing.T, files map[string]string) {
	t.Helper()
	source, err := filepath.Abs("../../testdata/charts/haptic")
	inFolder(t, files)
	if err != nil || os.CopyFS("haptic", os.DirFS(source)) != nil {
		t.Fatal("cannot copy the test chart", err)
	}
}

// expect runs a command, and wants its status and some texts in what it prints.
func expect(t *testing.T, args string, status int, texts ...string) outcome {
	t.Helper()
	got := haplab(t, "", strings.Fields(args)...)
	if got.status != status {
		t.Errorf("haplab %s: %+v, want status %d", args, got, status)
	}
	for _, text := range texts {
		if !strings.Contains(got.stdout+got.stderr, text) {
			t.Errorf("haplab %s: %+v, want %q", args, got, text)
		}
	}
	return got
}

func TestChartAsInput(t *testing.T) {
	withChart(t, map[string]string{
		"shop.yaml":   shopIngress,
		"values.yaml": "controller:\n  templateLibraries: {nginxIngress: {enabled: true}}\n  config:\n    templateSnippets:\n      frontend-own: {template: '  # own'}\n",
		"broken.yaml": "controller:\n  config:\n    templateSnippets:\n      frontend-own:\n        template: |\n          {{ nope }}\n",
		"typo.yaml":   "ingressClass:\n  nane: edge\n",
		"over.yaml":   "templateSnippets: {backends-ingress: {template: '# replaced'}}",
	})
	if got := expect(t, "render --chart haptic --values values.yaml -r shop.yaml --release edge -n ops", exitOK,
		"# release edge", "nginx annotations are on", "# own", "backend web_shop"); got.stderr != "" {
		t.Errorf("it says %s", got.stderr)
	}
	expect(t, "render --chart haptic -f over.yaml -o json", exitOK, "# replaced", `"configVersion": "3.2"`)
	expect(t, "validate --chart haptic -f over.yaml", exitOK, "1 passed")
	expect(t, "render --chart haptic --values broken.yaml", exitFailed, "broken.yaml:6:14: undefined: nope")
	expect(t, "render --chart haptic --values typo.yaml", exitFailed, "typo.yaml:2:3: the chart has no value ingressClass.nane", "2 |   nane: edge")
	expect(t, "render --chart shop.yaml", exitFailed, "shop.yaml: the chart cannot be loaded: it is not a gzip archive")
	expect(t, "render --chart .", exitFailed, "it has no Chart.yaml")
	expect(t, "render --chart absent.tgz", exitFailed, "absent.tgz: cannot read it")
	expect(t, "render -f over.yaml --values values.yaml", exitUsage, "need --chart")
	expect(t, "render -f haptic", exitFailed, "haptic: this is the folder of a Helm chart: give it with --chart")
	expect(t, "render --chart oci://registry.example/haptic", exitFailed, "haplab downloads no chart")
	expect(t, "render --chart haptic -f values.yaml", exitOK, "nginxIngress.enabled is ignored here", "the chart's values (--values)")
	expect(t, "template --chart haptic -f values.yaml", exitOK, "name: haptic-config-nginx-ingress")
	expect(t, "template", exitUsage, "name the chart")
}

func TestRenderedChartOutput(t *testing.T) {
	withChart(t, map[string]string{"shop.yaml": shopIngress, "values.yaml": "controller: {config: {maps: {a: {template: b}}}}"})
	save := func(name, args string) {
		if err := os.WriteFile(name, []byte(expect(t, args, exitOK).stdout), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	save("rendered.yaml", "template --chart haptic")
	expect(t, "render -f rendered.yaml -f values.yaml -r shop.yaml", exitOK, "backend web_shop")
	expect(t, "validate -f rendered.yaml -f values.yaml", exitOK, "1 passed")
	save("merged.yaml", "validate -f rendered.yaml --dump-merged")
	if got := expect(t, "validate -f merged.yaml", exitOK, "1 passed"); got.stderr != "" {
		t.Errorf("it says %s", got.stderr)
	}
	expect(t, "render -f merged.yaml", exitFailed, "no default certificate")
}

func TestTemplatesForUntypedObjects(t *testing.T) {
	inFolder(t, map[string]string{
		"shop.yaml": strings.Replace(shopIngress, "ingressClassName", "ingresClassName", 1),
		"config.yaml": `watchedResources:
  ingresses: {apiVersion: networking.k8s.io/v1, resources: ingresses, indexBy: [metadata.name]}
haproxyConfig:
  template: '{% var all []any = resources.ingresses.List() %}# {{ len(all) }} objects'
`,
	})
	const render = "render -f config.yaml -r shop.yaml --bundled-schemas"
	expect(t, render+" -o json", exitFailed, "written for objects without schemas", `"setting": "untyped"`)
	expect(t, render+" --untyped", exitOK, "# 1 objects", "shop.yaml:4:8: warning", "ingresClassName")
}

func TestChartInLinks(t *testing.T) {
	withChart(t, map[string]string{"values.yaml": "ingressClass: {name: edge}\n", "over.yaml": "maps: {a: {template: b}}\n"})
	link := expect(t, "share --chart haptic --values values.yaml -f over.yaml --release edge", exitOK).stdout
	if len(link) > 600 {
		t.Errorf("the link has %d characters, so it holds more than the values", len(link))
	}
	expect(t, "open --out opened "+link, exitOK, "does not hold its chart",
		"haplab render --chart haptic-0.0.1.tgz --release edge --values opened/values.yaml -f opened/over.yaml -r opened/resources.yaml\n")
}

func TestPresets(t *testing.T) {
	withChart(t, map[string]string{"bad.yaml": "ingressClas: {}"})
	expect(t, "presets --chart haptic --out site", exitOK, "the presets ingress, extend, nginx-ingress, all",
		`the preset "gateway" is not written: it needs gateway, which the chart lacks`)
	render := func(id string, texts ...string) outcome {
		return expect(t, "render --bundled-schemas -f site/"+id+".config.yaml -r site/"+id+".resources.yaml", exitOK, texts...)
	}
	if got := render("ingress", "backend storefront_shop", "backend content_blog"); strings.Contains(got.stdout, "nginx") || strings.Contains(got.stderr, "warning") {
		t.Errorf("%+v", got)
	}
	render("extend", "http-request set-header X-Request-ID %[uuid()]")
	render("nginx-ingress", "nginx annotations are on")
	expect(t, "validate -f site/all.config.yaml", exitOK, "1 passed")
	expect(t, "render --chart site/haptic-0.0.1.tgz", exitOK, "# release release-name")
	expect(t, "render -f site/haptic-0.0.1.tgz", exitFailed, "give a chart with --chart")
	expect(t, "render --chart haptic -r site/haptic-0.0.1.tgz", exitFailed, "this is a gzip archive")

	objects, _ := os.ReadFile("site/extend.resources.yaml")
	got := haplab(t, strings.Replace(string(objects), "X-Request-ID", "X Request", 1), "render", "-f", "site/extend.config.yaml", "-r", "-")
	if got.status != exitFailed || !strings.Contains(got.stderr, "is no header name") {
		t.Errorf("%+v", got)
	}
	expect(t, "presets --chart haptic --values bad.yaml --out other", exitFailed, "bad.yaml:1:1: preset ingress: the chart has no value ingressClas")
	if _, err := os.Stat("other"); err == nil {
		t.Error("it wrote presets after an error")
	}
}
