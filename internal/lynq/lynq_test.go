package lynq

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/host/folder"
	"haplab/internal/host/gallery"
	"haplab/internal/protocol"
)

var update = flag.Bool("update", false, "write examples/*/expected from the results")

func request(form, resources, scenario string) *protocol.Request {
	return &protocol.Request{
		Config:    []protocol.File{{Name: "form", Text: form}},
		Resources: []protocol.File{{Name: "live", Text: resources}},
		Scenario:  &protocol.File{Name: "scenario", Text: scenario},
		Values:    map[string]string{"uid": "acme", "version": "1"},
	}
}

type testCase struct {
	Name, Form, Spec, Resources, Scenario, Error string
	Values                                       map[string]string
	Steps, Says, Omits                           []string
	Holds                                        map[string]any
}

func (c testCase) formText() string {
	return cmp.Or(c.Form, "kind: LynqForm\nmetadata: {name: f}\nspec:\n  hubId: h\n  "+strings.ReplaceAll(c.Spec, "\n", "\n  "))
}

func readCases(t testing.TB) (cases []testCase) {
	t.Helper()
	text, err := os.ReadFile("testdata/cases.yaml")
	if err := cmp.Or(err, yaml.UnmarshalStrict(text, &cases)); err != nil {
		t.Fatal(err)
	}
	return cases
}

// lookUp follows "Kind name /json/pointer".
func lookUp(result *Result, address string) (value any) {
	name, pointer, _ := strings.Cut(address, " /")
	for _, object := range result.Objects {
		if fmt.Sprint(object["kind"], " ", plain.At[string](object, "metadata", "name")) == name {
			value = object
		}
	}
	for key := range strings.FieldsFuncSeq(pointer, func(r rune) bool { return r == '/' }) {
		if index, err := strconv.Atoi(key); err == nil {
			value, _ = plain.Get(value, index)
		} else {
			value, _ = plain.Get(value, strings.ReplaceAll(key, "~1", "/"))
		}
	}
	return value
}

func TestCases(t *testing.T) {
	for _, c := range readCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			asked := request(c.formText(), c.Resources, c.Scenario)
			maps.Copy(asked.Values, c.Values)
			result := Reconcile(asked)
			said, firstError := fmt.Sprint(result.Diagnostics), ""
			if i := slices.IndexFunc(result.Diagnostics, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }); i >= 0 {
				firstError = cmp.Or(result.Diagnostics[i].Place.String(), "nowhere")
			}
			if firstError != c.Error {
				t.Fatalf("want an error at %q, got %s", c.Error, said)
			}
			for _, words := range c.Says {
				if !strings.Contains(said, words) {
					t.Errorf("%q is not in %s", words, said)
				}
			}
			for _, words := range c.Omits {
				if strings.Contains(said, words) {
					t.Errorf("%q is in %s", words, said)
				}
			}
			var steps []string
			for _, step := range result.Steps {
				var words []string
				for _, entry := range step.Entries {
					words = append(words, entry.ID, string(entry.Verdict))
				}
				steps = append(steps, strings.Join(words, " "))
			}
			if c.Steps != nil && !slices.Equal(steps, c.Steps) {
				t.Errorf("got the steps %q, want %q; %s", steps, c.Steps, said)
			}
			for address, want := range c.Holds {
				if got := lookUp(result, address); !plain.Equal(got, want) {
					t.Errorf("%s: got %s, want %s", address, plain.JSON(got), plain.JSON(want))
				}
			}
		})
	}
}

const examplesDir = "../../examples"

func lynqExamples(t testing.TB) map[string]gallery.Example {
	t.Helper()
	all, err := gallery.Load(os.DirFS(examplesDir))
	examples := map[string]gallery.Example{}
	for _, example := range all {
		if example.Mode == gallery.LynqMode {
			examples[example.ID] = example
		}
	}
	if err != nil || len(examples) == 0 {
		t.Fatalf("%d examples: %v", len(examples), err)
	}
	return examples
}

func TestExamples(t *testing.T) {
	for id, example := range lynqExamples(t) {
		result := Reconcile(example.Request(nil))
		if *update {
			if err := folder.Write(filepath.Join(examplesDir, id, "expected"), result.Files); err != nil {
				t.Fatal(err)
			}
		} else if result.Failed() || !maps.Equal(result.Files, example.Files) {
			t.Errorf("%s: expected/ differs; if that is meant, run this test with -update. %v", id, result.Diagnostics)
		}
	}
}

func fieldNamed(t *testing.T, entry Entry, name string) Field {
	t.Helper()
	i := slices.IndexFunc(entry.Fields, func(f Field) bool { return strings.HasSuffix(f.Name(), name) })
	if i < 0 {
		t.Fatalf("no field %s in %+v", name, entry)
	}
	return entry.Fields[i]
}

// From creation to deletion: what Lynq sends, what the cluster holds, and who owns the replicas.
func TestAutoscalerTimeline(t *testing.T) {
	example := lynqExamples(t)["lynq-autoscaler"]
	example.Scenario += "  - reconcile: {}\n  - entry: {id: web, merge: {ignoreFields: []}}\n  - reconcile: {}\n  - deleteNode: true\n"
	result := Reconcile(example.Request(nil))
	brief := func(text string) string {
		var object plain.Map
		if err := yaml.Unmarshal([]byte(text), &object); err != nil {
			t.Fatal(err)
		}
		var parts []string
		for _, path := range [][]any{{"spec", "replicas"}, {"spec", "template", "spec", "containers", 0, "image"}, {"metadata", "labels", orphanedLabel}} {
			if value, ok := plain.Get(object, path...); ok {
				parts = append(parts, fmt.Sprint(value))
			}
		}
		return strings.Join(parts, " ")
	}
	const hpa, both = "kube-controller-manager", "kube-controller-manager lynq-operator"
	want := [][5]string{
		{"created", "3 nginx:1.20", "3 nginx:1.20", "synced", "lynq-operator"},
		{"idle", "", "5 nginx:1.20", "kept", hpa},
		{"idle", "", "5 nginx:1.20", "kept", hpa},
		{"applied", "5 nginx:1.21", "5 nginx:1.21", "kept", both},
		{"unchanged", "", "5 nginx:1.21", "kept", both},
		{"idle", "", "5 nginx:1.21", "drifted", both},
		{"conflict", "3 nginx:1.21", "5 nginx:1.21", "conflict", both},
		{"orphaned", "true", "5 nginx:1.21 true", "drifted", both},
	}
	var got [][5]string
	for _, step := range result.Steps {
		entry := step.Entries[0]
		replicas := fieldNamed(t, entry, "spec.replicas")
		var owners []string
		for _, owner := range replicas.Owners {
			owners = append(owners, owner.Name)
		}
		got = append(got, [5]string{string(entry.Verdict), brief(entry.Sent), brief(entry.Held), string(replicas.State), strings.Join(owners, " ")})
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got %q\nwant %q\n%v", got, want, result.Diagnostics)
	}
	conflict := result.Steps[6]
	if !slices.Equal(conflict.Conditions, []string{"Conflicted", "Degraded"}) || len(result.Events) != 1 || result.Events[0].Reason != "ResourceConflict" {
		t.Errorf("got the conditions %v and the events %v", conflict.Conditions, result.Events)
	}
	if !slices.ContainsFunc(conflict.Entries[0].Notes, func(n Note) bool { return n.Guide == "unignoring" }) {
		t.Errorf("no note says that the guide promises otherwise: %v", conflict.Entries[0].Notes)
	}
}

func TestOutputIsTheNextInput(t *testing.T) {
	asked := lynqExamples(t)["lynq-sidecar-image"].Request(nil)
	first := Reconcile(asked)
	asked.Resources[0].Text = first.Files[ClusterFile]
	if second := Reconcile(asked); second.Files[SentFile] != "" || second.Files[ClusterFile] != first.Files[ClusterFile] {
		t.Errorf("the second run sent %q and left %s", second.Files[SentFile], second.Files[ClusterFile])
	}
}

// The path offered for a field must keep that field, also when the live list is in another order.
func TestOfferedPathsKeepTheirFields(t *testing.T) {
	const form = `deployments:
- {id: d, ignoreFields: [%s], spec: {template: {spec: {containers: [
    {name: "a'b", image: new, ports: [{containerPort: 1, name: new}]}, {name: c, image: new, args: [new]}]}}}}`
	const live = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: acme-d, labels: {a.b/c: old}}, spec: {template: {spec: {containers: [
    {name: injected, image: old}, {name: c, image: old, args: [old]},
    {name: "a'b", image: old, ports: [{containerPort: 2}, {containerPort: 1, protocol: TCP, name: old}]}]}}}}`
	entry := Reconcile(request(fmt.Sprintf(form, ""), live, "")).Steps[0].Entries[0]
	if path := fieldNamed(t, entry, "[c].image").Path; path != "$.spec.template.spec.containers[?(@.name=='c')].image" {
		t.Errorf("an item that the apply moves has the path %s", path)
	}
	if field := fieldNamed(t, entry, "[injected].image"); field.Path != "" || field.State != Unmanaged {
		t.Errorf("got %+v for a container that the template lacks", field)
	}
	for _, name := range []string{"[a'b].image", "ports[1].name", "[c].args", "labels.a.b/c"} {
		path := fieldNamed(t, entry, name).Path
		after := Reconcile(request(fmt.Sprintf(form, strconv.Quote(path)), live, "")).Steps[0].Entries[0]
		if field := fieldNamed(t, after, name); field.State != Kept || !plain.Equal(field.Result, field.Live) {
			t.Errorf("%s: got %+v", path, field)
		}
	}
}

func TestLimits(t *testing.T) {
	const form = "configMaps: [{id: c, ignoreFields: [%q], spec: {data: {a: b}}}]"
	passes := func(n int) string { return "steps:\n" + strings.Repeat("- reconcile: {}\n", n) }
	deep := "{apiVersion: a/v1, kind: M, metadata: {name: m}, a: " + strings.Repeat("{a: ", 150) + "1" + strings.Repeat("}", 151)
	for want, asked := range map[string]*protocol.Request{
		"limit on timeline events": request(fmt.Sprintf(form, "$.data"), "", passes(defaultEvents+1)),
		"step limit":               request(fmt.Sprintf(form, "$.data"), "", passes(defaultEvents)),
		"limit of 1024 bytes":      request(fmt.Sprintf(form, "$"+strings.Repeat(".a", 600)), "", ""),
		"which is the limit":       request(`manifests: [{id: m, ignoreFields: ["$`+strings.Repeat("..*", 99)+`"], spec: `+deep+"}]", deep, ""),
	} {
		asked.Limits.Steps = 20_000
		if result := Reconcile(asked); !result.Failed() || !strings.Contains(fmt.Sprint(result.Diagnostics), want) {
			t.Errorf("want %q, got %.300v", want, result.Diagnostics)
		}
	}
}

func FuzzReconcile(f *testing.F) {
	for _, c := range readCases(f) {
		f.Add(c.formText(), c.Resources, c.Scenario)
	}
	for _, example := range lynqExamples(f) {
		f.Add(example.Config, example.Resources, example.Scenario)
	}
	f.Fuzz(func(t *testing.T, form, resources, scenario string) {
		asked := request(form, resources, scenario)
		asked.Limits.Steps = 20_000
		for _, d := range Reconcile(asked).Diagnostics {
			if strings.HasPrefix(d.Message, "internal error") {
				t.Error(d)
			}
		}
	})
}

func BenchmarkAutoscaler(b *testing.B) {
	asked := lynqExamples(b)["lynq-autoscaler"].Request(nil)
	for b.Loop() {
		Reconcile(asked)
	}
}

func TestAValueInItsStoredFormIsNoDrift(t *testing.T) {
	result := Reconcile(request(`secrets: [{id: s, spec: {stringData: {a: b}}}]
persistentVolumeClaims: [{id: p, spec: {resources: {requests: {storage: 1024Mi}}}}]`, "", ""))
	var got []string
	for _, entry := range result.Steps[0].Entries {
		for _, field := range entry.Fields {
			got = append(got, fmt.Sprintf("%s %s %v %v", field.Name(), field.State, field.Result, field.Owners))
		}
	}
	want := []string{"stringData.a synced b [{lynq-operator Apply }]", "spec.resources.requests.storage synced 1Gi [{lynq-operator Apply }]"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
