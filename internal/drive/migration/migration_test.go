package migration

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"haplab/internal/base/diag"
	"haplab/internal/protocol"
)

func files(name, text string) []protocol.File { return []protocol.File{{Name: name, Text: text}} }

func report(resources string) *Result {
	return new(Module).Answer(&protocol.Request{Resources: files("r.yaml", resources)})
}

// outline has a line for each object: its source, its name, and its keys with their statuses and lines.
func outline(r *Result) string {
	var lines []string
	for _, source := range r.Sources {
		for _, o := range slices.Concat(source.Ingresses, source.ConfigMaps) {
			line := source.Source + " " + o.path()
			for _, f := range o.Findings {
				line += fmt.Sprintf(" %s=%s@%d", f.name()[strings.Index(f.name(), "/")+1:], f.Status, f.Place.Line)
			}
			lines = append(lines, line)
		}
	}
	for _, o := range r.Unattributed {
		lines = append(lines, "unattributed "+o.path())
	}
	for _, o := range r.Unclassified {
		lines = append(lines, "unclassified "+o.path())
	}
	return strings.Join(lines, "\n")
}

const labelled = "labels: {app.kubernetes.io/name: ingress-nginx, app.kubernetes.io/component: controller}"

func TestVerdictNamesWhatIsNotClassified(t *testing.T) {
	r := report("{kind: Service, metadata: {name: s, annotations: {haproxy.org/check: x}}}")
	if !strings.HasSuffix(r.Verdict, "The annotations of 1 object that is no Ingress are not classified.") {
		t.Errorf("got %q", r.Verdict)
	}
}

func TestClassification(t *testing.T) {
	for name, c := range map[string]struct{ resources, want string }{
		"keys in order, at their lines": {`kind: Ingress
metadata:
  name: a
  annotations:
    nginx.ingress.kubernetes.io/server-snippet: x
    example.com/other: x
    nginx.ingress.kubernetes.io/limit-rps: "1"
    nginx.ingress.kubernetes.io/canary: "true"
    nginx.ingress.kubernetes.io/new: x
`, "ingress-nginx a canary=supported@8 limit-rps=different@7 new=unknown@9 server-snippet=dropped@5"},
		"a class of two sources": {
			"{kind: Ingress, metadata: {name: a, annotations: {kubernetes.io/ingress.class: haproxy, haproxy.org/check: x}}}",
			"haproxytech a check=supported@1\nhaproxy-ingress a",
		},
		"the field wins over the annotation": {
			"{kind: Ingress, metadata: {name: a, annotations: {kubernetes.io/ingress.class: nginx}}, spec: {ingressClassName: other}}",
			"unattributed a",
		},
		"a list, by namespace and name": {`apiVersion: networking.k8s.io/v1
kind: IngressList
items:
- {metadata: {namespace: b, name: a}, spec: {ingressClassName: nginx}}
- {metadata: {namespace: a, name: z, annotations: {nginx.ingress.kubernetes.io/hsts: x}}}
`, "ingress-nginx a/z hsts=different@5\ningress-nginx b/a"},
		"the keyed form":            {"ingresses:\n- metadata: {name: a, annotations: {haproxy.org/whitelist: x}}", "haproxytech a whitelist=different@2"},
		"a file saved on Windows":   {"\uFEFFkind: Ingress\r\nmetadata:\r\n  name: a\r\n  annotations: {haproxy.org/check: x}\r\n", "haproxytech a check=supported@4"},
		"a Service":                 {"{kind: Service, metadata: {name: s, annotations: {haproxy.org/check: x}}}", "unclassified s"},
		"a ConfigMap by name":       {"{kind: ConfigMap, metadata: {name: nginx-configuration}, data: {x: a, upstream-keepalive-time: b}}", "ingress-nginx nginx-configuration upstream-keepalive-time=dropped@1 x=unknown@1"},
		"a ConfigMap by labels":     {"{kind: ConfigMap, metadata: {name: c, " + labelled + "}, data: {hsts: a}}", "ingress-nginx c hsts=different@1"},
		"labels and no known key":   {"{kind: ConfigMap, metadata: {name: tcp, " + labelled + "}, data: {'9000': a}}", ""},
		"a known key and one label": {"{kind: ConfigMap, metadata: {name: c, labels: {app.kubernetes.io/name: ingress-nginx}}, data: {hsts: a}}", ""},
	} {
		if r := report(c.resources); outline(r) != c.want || r.Failed() {
			t.Errorf("%s:\n%s\nwant\n%s\n%v", name, outline(r), c.want, r.Diagnostics)
		}
	}
}

func TestWhatAClusterWouldRefuse(t *testing.T) {
	r := report(`{kind: ConfigMap, metadata: {name: nginx-configuration}, data: {use-gzip: true}}
---
{kind: ConfigMap, metadata: {name: nginx-configuration, namespace: z}, data: [hsts]}
---
{kind: ConfigMap, metadata: {name: nginx-configuration, namespace: zz}, data: null}
`)
	all := r.Sources[0].ConfigMaps
	if f := all[0].Findings[0]; f.Value != "true" || f.Status != Supported || !strings.Contains(f.Problem, "quotes") {
		t.Errorf("%+v", f)
	}
	if !strings.Contains(all[1].Problem, "but it is a list") || len(all[1].Findings) > 0 || all[2].Problem != "" {
		t.Errorf("%+v", all)
	}
	if r.TotalConfigMaps != 3 || r.CheckedConfigMapKeys != 1 || !strings.Contains(r.Verdict, "refuse 2 values") {
		t.Errorf("%+v", r)
	}
}

func TestOnlyANearMissIsCalledAMisspelling(t *testing.T) {
	found := report("{kind: Ingress, metadata: {annotations: {nginx.ingress.kubernetes.io/allowlist-source-range: x, nginx.ingress.kubernetes.io/enable-cros: x}}}").Sources[0].Ingresses[0].Findings
	if strings.Contains(found[0].Note, "misspelling") || !strings.Contains(found[1].Note, "/enable-cors`") {
		t.Errorf("%+v", found)
	}
}

func TestABrokenDocumentLeavesTheOthers(t *testing.T) {
	r := report("a: [\n---\n{kind: Ingress, metadata: {name: a, annotations: {haproxy.org/check: x}}}")
	if !r.Failed() || outline(r) != "haproxytech a check=supported@3" || !strings.HasPrefix(r.Verdict, "The report is incomplete") {
		t.Errorf("%+v", r)
	}
}

func TestTheBuiltInTable(t *testing.T) {
	want := map[string]Counts{
		"haproxytech":             {Supported: 35, Different: 16, Dropped: 5},
		"haproxy-ingress":         {Supported: 58, Different: 32, Dropped: 2},
		"ingress-nginx":           {Supported: 56, Different: 37, Dropped: 48},
		"ingress-nginx ConfigMap": {Supported: 19, Different: 38, Dropped: 2},
	}
	for _, c := range builtIn() {
		for name, rules := range map[string]map[string]rule{c.id: c.annotations, c.id + " ConfigMap": c.settings} {
			got := Counts{}
			for key, r := range rules {
				got[r.status]++
				if r.status != Supported && r.note == "" {
					t.Errorf("%s has no note", key)
				}
			}
			if !maps.Equal(got, want[name]) {
				t.Errorf("%s has %v, want %v", name, got, want[name])
			}
		}
	}
}

const (
	acme = `{"source": "acme", "detect": {"ingressClasses": ["acme"], "annotationPrefixes": ["acme.example/"]},
"annotations": {"acme.example/a": {"status": "fails", "note": "See [this](a/b.md#x), not [that](javascript:x) | <b>."}},
"configMap": {"detect": {"names": ["c"]}, "settings": [
  {"keys": [{"name": "p*"}], "status": "supported"}, {"keys": [{"name": "pool-*"}, {"name": "pool"}], "status": "dropped", "note": "n"}]}}`
	acmeObjects = `{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: "a|<i>", annotations: {acme.example/a: hunter2, haproxy.org/check: x}}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {pool: x, pool-a: x}}`
	byAcme    = "acme a|<i> a=fails@1\nacme c pool=dropped@3 pool-a=supported@3"
	byBuiltIn = "haproxytech a|<i> check=supported@1"
)

func withTables(config, coverage string) *Result {
	request := &protocol.Request{Config: files("c.yaml", config), Resources: files("r.yaml", acmeObjects)}
	if coverage != "" {
		request.Coverage = &protocol.File{Name: "haptic 1.0", Text: coverage}
	}
	return new(Module).Answer(request)
}

func TestWhichTable(t *testing.T) {
	other := "[" + strings.ReplaceAll(acme, "acme", "other") + "]"
	for _, c := range []struct{ config, coverage, from, says, want string }{
		{"", "", "built-in", "haplab's own", byBuiltIn},
		{"", "null", "built-in", "haptic 1.0 has no table", byBuiltIn},
		{"migrationCoverage: []", "[" + acme + "]", "chart", "chart haptic 1.0", byAcme},
		{"{migrationCoverage: [" + acme + "]}", other, "config", "c.yaml", byAcme},
		{"{_migrationCoverage: [" + acme + "]}", "", "config", "c.yaml", byAcme},
		{"{spec: {migrationCoverage: [" + acme + "]}}", "", "config", "c.yaml", byAcme},
		{"{kind: List, items: [{spec: {migrationCoverage: [" + acme + "]}}]}", "", "config", "c.yaml", byAcme},
	} {
		r := withTables(c.config, c.coverage)
		if r.Table.From != c.from || !strings.Contains(r.Table.Sentence, c.says) || outline(r) != c.want || len(r.Diagnostics) > 0 {
			t.Errorf("%q and %q: %+v\n%s\n%v", c.config, c.coverage, r.Table, outline(r), r.Diagnostics)
		}
	}
}

func TestAFlawIsRefusedInAChartAndSkippedInAConfig(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"source": "acme"`, `"source": "Acme"`, "lower-case letters"},
		{`["acme"]`, `[" "]`, "not blank"},
		{`"fails"`, `"unknown"`, "acme.example/a needs a status"},
		{`"note": "n"`, `"note": ""`, "needs a note"},
		{`"p*"`, `"*"`, "not * alone"},
		{`"p*"`, `"pool"`, "there twice"},
		{`["c"]`, `[]`, "detect.names"},
		{acme, acme + "," + acme, "there twice"},
	} {
		table := "[" + strings.Replace(acme, c.old, c.new, 1) + "]"
		if r := withTables("", table); !r.Failed() || !strings.Contains(r.Diagnostics[0].Message, c.want) || len(r.Sources) > 0 {
			t.Errorf("a chart with %s: %v", c.new, r.Diagnostics)
		}
		r := withTables("{migrationCoverage: "+table+"}", "")
		if r.Failed() || !strings.Contains(r.Diagnostics[0].Message, c.want) || r.Diagnostics[0].Line == 0 {
			t.Errorf("a config with %s: %v", c.new, r.Diagnostics)
		}
	}
	later := withTables("", "["+strings.Replace(acme, `"source"`, `"since": 1, "source"`, 1)+"]")
	if outline(later) != byAcme || len(later.Diagnostics) != 1 || later.Diagnostics[0].Severity != diag.Warning {
		t.Errorf("an unknown field: %v", later.Diagnostics)
	}
}

func TestMarkdownKeepsTextAsTextAndHasNoValues(t *testing.T) {
	got := withTables("", "["+acme+"]").Markdown()
	want := `| a\|\<i\> | acme.example/a | fails | See [this](https://haproxy-haptic.org/docs/a/b/#x), not that \| \<b\>. | r.yaml:1 |`
	if !strings.Contains(got, want) || strings.Contains(got, "hunter2") {
		t.Errorf("%s\nwant %s", got, want)
	}
}

func BenchmarkReport(b *testing.B) {
	var text strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&text, "---\nkind: Ingress\nmetadata:\n  name: a%d\n  annotations: {haproxy.org/check: x, haproxy.org/whitelist: x, haproxy.org/key%[1]d: x}\n", i)
	}
	for b.Loop() {
		report(text.String())
	}
}
