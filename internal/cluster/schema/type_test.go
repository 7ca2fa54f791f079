package schema

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"haplab/internal/cluster/watch/watchtest"
	"haplab/internal/template/types"
)

// widget is the use of a schema whose root has these properties.
func widget(t testing.TB, properties string, trimmed ...string) Use {
	t.Helper()
	use := Use{Key: "w", Schema: &Schema{Root: watchtest.Objects(t, "{type: object, properties: {"+properties+"}}")[0].Data}}
	for _, path := range trimmed {
		use.Trimmed = append(use.Trimmed, strings.Split(path, "."))
	}
	return use
}

// spelt writes a type out in full.
func spelt(t *types.Type) string {
	switch t.Kind {
	case types.KindStruct:
		fields := make([]string, len(t.Fields))
		for i, f := range t.Fields {
			fields[i] = f.Name + " " + spelt(f.Type)
		}
		return "{" + strings.Join(fields, "; ") + "}"
	case types.KindSlice:
		return "[]" + spelt(t.Elem)
	case types.KindMap:
		return "map " + spelt(t.Elem)
	case types.KindPointer:
		return "*" + spelt(t.Elem)
	default:
		return t.Name
	}
}

func specOf(t *Type) *types.Type { return t.T.Fields[t.T.FieldIndex("spec")].Type }

func TestTypes(t *testing.T) {
	const s = "{type: string}"
	nested := strings.Repeat("{type: array, items: ", 40) + s + strings.Repeat("}", 40)
	for _, c := range [][]string{
		{"{type: string, format: date-time}", "string"},
		{"{type: integer, format: int32}", "*int64"},
		{`{type: ["null", number]}`, "*float64"},
		{"{type: array, items: {type: boolean}}", "[]bool"},
		{"{type: array}", "[]any"},
		{"{type: object}", "any"},
		{"{type: object, additionalProperties: true}", "map any"},
		{"{type: object, additionalProperties: false}", "any"},
		{"{type: object, additionalProperties: {type: integer}}", "map int64"},
		{"{type: object, required: [b], properties: {tls: {type: boolean}, b: {type: boolean}}, additionalProperties: true}", "{B bool; Tls *bool}"},
		{"{type: object, properties: {kubernetes.io/foo: " + s + ", max-conn: " + s + "}}", "{Kubernetes_io_foo string; Max_conn string}"},
		{"{type: object, properties: {a-b: " + s + ", a_b: " + s + "}}", "any"},
		{"{type: object, properties: {2xx: " + s + "}}", "any"},
		{"{type: object, properties: {a: " + s + "}, x-kubernetes-preserve-unknown-fields: true}", "any"},
		{"{properties: {a: " + s + "}}", "any"},
		{"{type: boolean, allOf: [{type: integer}]}", "*int64"},
		{"{allOf: [" + s + ", " + s + "]}", "any"},
		{"{x-kubernetes-int-or-string: true}", "any"},
		{nested, strings.Repeat("[]", maxDepth) + "any"},
		{"{type: array, items: {type: object, properties: {a: " + s + ", b: " + s + "}}}", "[]{B string}", "spec.a"},
		{"{type: object, properties: {a: " + s + "}}", "any", "spec.a"},
		{"{type: object, additionalProperties: {type: object, properties: {a: " + s + "}}}", "map {A string}", "spec.a", "spec.k.a"},
	} {
		typ, problems := derive(widget(t, "spec: "+c[0], c[2:]...))
		if got := spelt(specOf(typ)); got != c[1] || problems != nil {
			t.Errorf("%s: got %s, want %s; %v", c[0], got, c[1], problems)
		}
	}
}

func TestMetadata(t *testing.T) {
	const standard = "{Metadata {Annotations map string; CreationTimestamp string; Generation *int64; Labels map string; " +
		"Name string; Namespace string; ResourceVersion string; Uid string}}"
	for properties, want := range map[string]string{
		"":                         standard,
		"metadata: {type: object}": standard,
		"metadata: {type: object, properties: {name: {type: string}}}": "{Metadata {Name string; ResourceVersion string; Uid string}}",
	} {
		if typ, _ := derive(widget(t, properties)); spelt(typ.T) != want {
			t.Errorf("%s: got %s", properties, spelt(typ.T))
		}
	}
}

func TestAReferenceIsAnError(t *testing.T) {
	for _, properties := range []string{"spec: {$ref: '#/components/schemas/N'}", "metadata: {allOf: [{$ref: x}]}"} {
		if typ, problems := derive(widget(t, properties)); !problems.HasErrors() || typ.State != Untyped {
			t.Errorf("%s: got %v", properties, problems)
		}
	}
}

func TestMissingFieldsAreExplained(t *testing.T) {
	for want, use := range map[string]Use{
		"--schema-dir":      {Key: "w"},
		"no schema for w":   {Key: "w", Unavailable: true},
		"trims spec from w": widget(t, "spec: {type: string}", "spec"),
	} {
		if typ, _ := derive(use); !strings.Contains(typ.T.Note.Missing("Spec"), want) {
			t.Errorf("got %q, want %q", typ.T.Note.Missing("Spec"), want)
		}
	}
	typ, _ := derive(Use{Key: "w", Unavailable: true})
	if got := spelt(typ.T); got != "{ApiVersion string; Kind string; Metadata {Annotations map string; Labels map string; Name string; Namespace string}}" {
		t.Errorf("the envelope is %s", got)
	}
}

func TestNestedNames(t *testing.T) {
	object := func(name, inner string) string { return "{type: object, properties: {" + name + ": " + inner + "}}" }
	leaf := func(name string) string { return object(name, "{type: string}") }
	deep := leaf("z")
	for range maxNameSteps {
		deep = object("d", deep)
	}
	typ, _ := derive(widget(t, fmt.Sprintf("a: %s, aB: %s, list: {type: array, items: %s}, same: %s, longer: %[4]s, d: %s",
		object("b", leaf("p")), leaf("q"), leaf("r"), leaf("s"), deep)))
	if got := strings.Join(typ.NestedNames(), " "); got != "T A AB AB2 D DD DDD DDDD DDDDD DDDDDD ListType Metadata Same" {
		t.Errorf("got %s", got)
	}
	for name, want := range map[string]string{"AB": "{P string}", "AB2": "{Q string}", "ListType": "{R string}", "same": "{S string}", "Longer": "{S string}"} {
		if got := typ.Nested(name); got == nil || spelt(got) != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestATypeKeepsItsPointerWhileItsUseIsUnchanged(t *testing.T) {
	var loader Loader
	typeOf := func(trimmed ...[]string) *Type {
		set, _ := loader.Load(watchtest.Bundled(t, "services.json"), nil)
		typ, _ := set.Type(Use{Key: "s", Schema: set.Find("v1", "services"), Trimmed: trimmed})
		return typ
	}
	if first := typeOf(); first != typeOf() || first == typeOf([]string{"status"}) {
		t.Error("the cache is wrong")
	}
	if name, path, _ := DocKey(specOf(typeOf()).Fields[0].Doc); name != "services" || path != "spec.allocateLoadBalancerNodePorts" {
		t.Errorf("the key of a description is %q, %q", name, path)
	}
}

// The published definitions have descriptions, validation rules and a bare metadata, and must give the bundled types.
func TestPublishedGatewayDefinitions(t *testing.T) {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "sigs.k8s.io/gateway-api").Output()
	if err != nil {
		t.Fatal(err)
	}
	bundled, _ := new(Loader).Load(watchtest.Bundled(t, "*.gateway.*"), nil)
	for _, ours := range slices.DeleteFunc(bundled.All(), func(s *Schema) bool { return !strings.HasSuffix(s.APIVersion, "/v1") }) {
		text, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(module)), "config/crd/experimental", "gateway.networking.k8s.io_"+ours.Plural+".yaml"))
		if err != nil {
			t.Fatal(err)
		}
		set, problems := new(Loader).Load(nil, watchtest.Objects(t, string(text)))
		got, _ := derive(Use{Schema: set.Find(ours.APIVersion, ours.Plural)})
		want, _ := derive(Use{Schema: ours})
		if problems != nil || !types.Identical(specOf(got), specOf(want)) {
			t.Errorf("%s: the types differ; %v", ours.Plural, problems)
		}
	}
}

func FuzzSchema(f *testing.F) {
	f.Add(definition("{type: object, properties: {spec: {type: array, items: {allOf: [{type: integer}]}}}}", "v1"))
	f.Add("{type: object, additionalProperties: {$ref: 1}, x-kubernetes-group-version-kind: [{version: v1, kind: A}]}")
	f.Fuzz(func(t *testing.T, text string) {
		set, _ := new(Loader).Load([]File{{Name: "a.yaml", Text: text}}, nil)
		for _, s := range set.All() {
			typ, _ := set.Type(Use{Key: "w", Schema: s})
			for _, name := range typ.NestedNames() {
				if typ.Nested(name) == nil {
					t.Errorf("%s is listed but unknown", name)
				}
			}
			if v, err := new(converter).object(s.Root, typ); v == nil && err == nil {
				t.Error("no value and no error")
			}
		}
	})
}
