package apischema

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"sigs.k8s.io/yaml"
)

var generated = sync.OnceValues(Schemas)

type node struct {
	Type                 string
	Required             []string
	Properties           map[string]*node
	Items                *node
	AdditionalProperties *node
	IntOrString          bool `json:"x-kubernetes-int-or-string"`
}

type crd struct {
	Spec struct {
		Scope    string
		Names    struct{ Kind, Plural string }
		Versions []struct {
			Name   string
			Served bool
			Schema struct{ OpenAPIV3Schema *node }
		}
	}
}

func must[T any](t *testing.T) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// served gives a definition and its schemas by served version.
func served(t *testing.T, text []byte) (crd, map[string]*node) {
	t.Helper()
	var definition crd
	if err := yaml.Unmarshal(text, &definition); err != nil {
		t.Fatal(err)
	}
	roots := map[string]*node{}
	for _, version := range definition.Spec.Versions {
		if version.Served {
			roots[version.Name] = version.Schema.OpenAPIV3Schema
		}
	}
	return definition, roots
}

func TestCommittedFilesAreCurrent(t *testing.T) {
	files := must[map[string][]byte](t)(generated())
	committed := must[[]string](t)(filepath.Glob("../../../schemas/*.json"))
	if len(committed) != len(files) {
		t.Errorf("schemas/ has %d files, want %d", len(committed), len(files))
	}
	for _, path := range committed {
		if !bytes.Equal(must[[]byte](t)(os.ReadFile(path)), files[filepath.Base(path)]) {
			t.Errorf("%s is stale: go run ./tools/schemagen", path)
		}
	}
}

func TestAgreesWithPublishedGatewayDefinitions(t *testing.T) {
	files := must[map[string][]byte](t)(generated())
	module := must[[]byte](t)(exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "sigs.k8s.io/gateway-api").Output())
	for _, channel := range []string{"standard", "experimental"} {
		pattern := filepath.Join(strings.TrimSpace(string(module)), "config/crd", channel, "gateway.networking.k8s.io_*s.yaml")
		paths := slices.DeleteFunc(must[[]string](t)(filepath.Glob(pattern)), func(p string) bool { return strings.Contains(p, "_vap_") })
		if len(paths) == 0 {
			t.Fatalf("nothing matches %s", pattern)
		}
		for _, path := range paths {
			want, published := served(t, must[[]byte](t)(os.ReadFile(path)))
			got, ours := served(t, files[want.Spec.Names.Plural+".gateway.networking.k8s.io.json"])
			if got.Spec.Names != want.Spec.Names || got.Spec.Scope != want.Spec.Scope || channel == "standard" && len(ours) != len(published) {
				t.Errorf("%s: names, scope or versions differ", path)
			}
			for version, root := range ours {
				// A definition leaves metadata to the API server.
				published[version].Properties["metadata"] = root.Properties["metadata"]
				compare(t, channel+" "+want.Spec.Names.Kind+" "+version, root, published[version], channel == "experimental")
			}
		}
	}
}

// compare checks ours against a published schema, which may lack fields unless it is complete.
func compare(t *testing.T, path string, ours, published *node, complete bool) {
	t.Helper()
	if ours == nil || published == nil {
		if published != nil || ours != nil && complete {
			t.Errorf("%s: ours is %v, the published one %v", path, ours, published)
		}
		return
	}
	if ours.Type != published.Type || ours.IntOrString != published.IntOrString {
		t.Errorf("%s: type %q, published %q", path, ours.Type, published.Type)
	}
	for name := range ours.Properties {
		if published.Properties[name] == nil {
			compare(t, path+"."+name, ours.Properties[name], nil, complete)
		}
	}
	for name, property := range published.Properties {
		if got, want := slices.Contains(ours.Required, name), slices.Contains(published.Required, name); got != want {
			t.Errorf("%s.%s: required is %t, published %t", path, name, got, want)
		}
		compare(t, path+"."+name, ours.Properties[name], property, complete)
	}
	compare(t, path+"[]", ours.Items, published.Items, complete)
	compare(t, path+"{}", ours.AdditionalProperties, published.AdditionalProperties, complete)
}

func TestRequiredFollowsTheMarkers(t *testing.T) {
	files := must[map[string][]byte](t)(generated())
	for _, c := range []struct{ file, path, want string }{
		{"services.json", "spec.ports", "port"},
		{"endpoints.json", "subsets.ports", "port"},
		{"pods.json", "spec.containers.ports", "containerPort"},
		{"pods.json", "spec.containers.livenessProbe.grpc", "port"},
		{"pods.json", "status.containerStatuses", "image imageID name ready restartCount"},
		{"endpointslices.discovery.k8s.io.json", "ports", ""},
		{"endpointslices.discovery.k8s.io.json", "endpoints", "addresses"},
		{"ingresses.networking.k8s.io.json", "spec.rules.http.paths", "backend pathType"},
		{"ingresses.networking.k8s.io.json", "spec.rules.http.paths.backend.service.port", ""},
	} {
		_, roots := served(t, files[c.file])
		n := roots["v1"]
		for step := range strings.SplitSeq(c.path, ".") {
			if n = n.Properties[step]; n.Items != nil {
				n = n.Items
			}
		}
		if got := strings.Join(n.Required, " "); got != c.want {
			t.Errorf("%s %s: required is %q, want %q", c.file, c.path, got, c.want)
		}
	}
}

func TestDescriptions(t *testing.T) {
	files := must[map[string][]byte](t)(Descriptions())
	for _, c := range []struct{ file, path, want string }{
		{"services.json", "", "Service is a named abstraction"},
		{"services.json", "metadata.labels", "Map of string keys"},
		{"ingresses.networking.k8s.io.json", "spec.rules.http.paths.pathType", "Exact"},
		{"httproutes.gateway.networking.k8s.io.json", "spec.parentRefs", "ParentRefs references"},
	} {
		var descriptions map[string]string
		if err := json.Unmarshal(files[c.file], &descriptions); err != nil {
			t.Fatal(err)
		}
		got := descriptions[c.path]
		if !strings.Contains(got, c.want) || strings.Contains(got, "+optional") || strings.Contains(got, "<gateway:") {
			t.Errorf("%s %q: got %q", c.file, c.path, got)
		}
	}
}
