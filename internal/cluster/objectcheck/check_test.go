package objectcheck

import (
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/watch/watchtest"
	"haplab/internal/protocol"
)

func request(t *testing.T, resources string) *protocol.Request {
	r := &protocol.Request{
		Config:    []protocol.File{{Text: "watchedResources: {s: {apiVersion: v1, resources: services, indexBy: [metadata.name]}}"}},
		Resources: []protocol.File{{Name: watchtest.ResourcesFile, Text: resources}},
	}
	for _, file := range watchtest.Bundled(t, "*.json") {
		r.Schemas = append(r.Schemas, protocol.File(file))
	}
	return r
}

const (
	service = "apiVersion: v1\nkind: Service\nmetadata: {name: web, creationTimestamp: null}\n"
	widget  = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec: {group: a.io, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, schema: {openAPIV3Schema: {type: object, properties: {
  source: {type: object, properties: {git: {type: string}, url: {type: string}}, oneOf: [{required: [git]}, {required: [url]}]},
  size: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}, user: {type: string, not: {enum: [root]}},
  when: {type: string, oneOf: [{format: date}, {format: duration}]}, tag: {type: string, anyOf: [{pattern: ^v}, {maxLength: 2}]},
  mode: {type: string, enum: [Fast, Slow]}, open: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {flag: {type: boolean}}}}}}}]}
---
apiVersion: a.io/v1
kind: Widget
`
	named   = widget + "metadata: {name: w}\n"
	gateway = "apiVersion: gateway.networking.k8s.io/v1\nkind: Gateway\nmetadata: {name: g}\n" +
		"spec:\n  gatewayClassName: c\n  listeners: [{name: a, port: 80, protocol: HTTP}]\n  addresses:\n"
	route = "apiVersion: gateway.networking.k8s.io/v1\nkind: HTTPRoute\nmetadata: {name: r}\n"
)

func TestWarnings(t *testing.T) {
	var module Module
	for _, c := range []struct {
		resources, want string
		fixed           bool
	}{
		{service + "spec: {ports: [{port: 80, targetPort: http}, {port: 81, name: '', nodePort: 0}], selector: null}\nstatus: {conditions: [{type: A}]}", "", false},
		{"{apiVersion: v1, kind: Pod, metadata: {generateName: p-}, spec: {containers: [{name: c, resources: {limits: {cpu: 0.5, memory: 1Gi}}}]}}", "", false},
		{"{apiVersion: b.io/v1, kind: Service, anything: 1}", "", false},
		{widget + "metadata: {name: w, finalizers: [a]}\nopen: {other: 1}", "", false},
		{service + "spec:\n  prots: []", `5:3: warning: Service web: spec.prots is not a field of its schema; did you mean "ports"?`, true},
		{service + "zebra: null", "4:1: warning: Service web: zebra is not a field of its schema", false},
		{service + "spec: {ports: [{port: '80'}]}", `4:23: warning: Service web: spec.ports[0].port is the string "80", but the schema wants an integer`, true},
		{service + "spec: {ports: [{port: 80, targetPort: []}]}", "is a list, but the schema wants a string or integer", false},
		{service + "spec: {ports: {port: 80}}", "4:8: warning: Service web: spec.ports is a mapping, but the schema wants a list", false},
		{service + "spec: {clusterIP: 5}", "spec.clusterIP is the number 5, but the schema wants a string: put it in quotes", true},
		{named + "mode: fast", `mode is the string "fast", but the schema allows only Fast, Slow`, true},
		{named + "open: {flag: 'true'}", "open.flag", true},
		{widget + "metadata: {name: w, lables: {}}", `did you mean "labels"?`, true},
		{service + "spec: {ports: [" + strings.Repeat("1,", maxValues) + "]}", "info: Service web is not checked", false},
		{service + "spec:\n  ports:\n  - name: http", "6:5: warning: Service web: spec.ports[0].port is required", false},
		{service + "spec: {ports: [{port: 0}]}", "4:23: warning: Service web: spec.ports[0].port is 0, but must be at least 1", false},
		{service + "spec: {type: Loadbalancer}", "allows only ClusterIP, ExternalName, LoadBalancer, NodePort", true},
		{named + "source: {git: a, url: null}\nsize: 5\nuser: ann\nwhen: 5m\ntag: v1.2", "", false},
		{named + "source: {git: a, url: b}", "source fits more than one of the forms in its schema's oneOf: look at git, url", false},
		{named + "source: {}", "source fits none of the forms in its schema's oneOf", false},
		{named + "tag: latest", "tag fits none of the forms in its schema's anyOf", false},
		{named + "user: root", "user has a form that its schema forbids", false},
		{named + "size: []", "size is a list, but", false},
		{gateway + "  - value: 10.0.0.1\n  - value: 'fd00::1'\n  - {type: Hostname, value: a.test}\n  - type: IPAddress", "", false},
		{gateway + "  - value: a.test", "8:5: warning: Gateway g: spec.addresses[0] fits none of the forms in its schema's oneOf: look at type, value", false},
		{route, "1:1: warning: HTTPRoute r: spec is required", false},
		{route + "spec: {hostnames: [Shop.test]}", `4:20: warning: HTTPRoute r: spec.hostnames[0] is "Shop.test", which does not match the pattern`, false},
		{route + "spec: {hostnames: [" + strings.Repeat("a, ", 17) + "]}", "spec.hostnames must have at most 16 items", false},
		{route + "spec: {hostnames: [" + strings.Repeat("a", 60<<20) + "]}", "info: objects are not checked from here on", false},
		{"{apiVersion: v1, kind: Service, metadata: {name: My_Web}}", `1:50: warning: Service My_Web: an API server refuses the name "My_Web"`, true},
		{"{apiVersion: v1, kind: Service, metadata: {name: a.b}}", "at most 63 lower-case letters, digits and -", false},
		{"{apiVersion: v1, kind: Service}", "refuses an object without metadata.name", false},
		{"{apiVersion: b.io/v1, kind: B, metadata: {name: a.b, labels: {app: a b}}}", `1:68: warning: B a.b: an API server refuses the label value "a b"`, true},
		{"{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: 'system:View'}}", "", false},
		{"s:\n- metadata: {name: web}\n  spce: {}", "3:3: warning: web: spce is not a field", true},
	} {
		got := module.Answer(request(t, c.resources)).Diagnostics
		if c.want == "" && got == nil {
			continue
		}
		if c.want == "" || len(got) != 1 || !strings.Contains(got[0].String(), c.want) || (got[0].Fixes != nil) != c.fixed {
			t.Errorf("%.500s\ngot %v, want %s", c.resources, got, c.want)
		} else if c.fixed {
			watchtest.Apply(t, got[0].Fixes, nil, &c.resources)
			if got := module.Answer(request(t, c.resources)).Diagnostics; got != nil {
				t.Errorf("fixed:\n%s\ngot %v", c.resources, got)
			}
		}
	}
}

func TestAWarningMovesWithItsObject(t *testing.T) {
	var module Module
	for _, above := range []int{0, 2} {
		got := module.Answer(request(t, strings.Repeat("#\n", above)+"---\n"+service+"x: 1\n")).Diagnostics
		if len(got) != 1 || got[0].Line != above+5 {
			t.Errorf("got %v", got)
		}
	}
}

func TestWarningsAreCapped(t *testing.T) {
	got := new(Module).Answer(request(t, strings.Repeat(service+"x: 1\n---\n", 3*MaxWarnings))).Diagnostics
	if len(got) != MaxWarnings+1 || got[MaxWarnings].Severity != diag.Info {
		t.Errorf("got %d diagnostics", len(got))
	}
}

func TestTheModuleAsksForTheSchemasOfPastedKinds(t *testing.T) {
	r := request(t, service)
	r.Schemas = nil
	r.SchemaIndex, _ = schema.BuildIndex(watchtest.Bundled(t, "*.json"))
	if got := new(Module).Answer(r).Needs; got == nil || !slices.Equal(got.Schemas, []string{"services.json"}) {
		t.Errorf("got %v", got)
	}
}

func TestTheGatewayAPIsOwnExamplesPass(t *testing.T) {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "sigs.k8s.io/gateway-api").Output()
	if err != nil {
		t.Fatal(err)
	}
	r, examples := request(t, ""), os.DirFS(strings.TrimSpace(string(module))+"/examples")
	err = fs.WalkDir(examples, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".yaml") {
			return err
		}
		text, err := fs.ReadFile(examples, path)
		r.Resources = append(r.Resources, protocol.File{Name: path, Text: string(text)})
		return err
	})
	if got := new(Module).Answer(r).Diagnostics; err != nil || got != nil || len(r.Resources) < 50 {
		t.Errorf("%d files: %v, %v", len(r.Resources), err, got)
	}
}
