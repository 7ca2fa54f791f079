package cluster

import (
	"errors"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"haplab/internal/base/plain"
)

func service(t *testing.T, spec string) (data plain.Map) {
	t.Helper()
	if err := yaml.Unmarshal([]byte("{apiVersion: v1, kind: Service, metadata: {name: s, namespace: ns}, spec: "+spec+"}"), &data); err != nil {
		t.Fatal(err)
	}
	return data
}

// describe gives each field as `id=value owner+owner`.
func describe(object *Object) string {
	var lines []string
	for _, field := range New(time.Now).Fields(object.Data) {
		var names []string
		for _, owner := range object.Owners(field) {
			names = append(names, owner.Name)
		}
		lines = append(lines, strings.TrimPrefix(field.ID, ".spec.")+"="+plain.JSON(field.Value)+" "+strings.Join(names, "+"))
	}
	return strings.Join(lines, "; ")
}

func TestWrites(t *testing.T) {
	type write struct{ how, manager, spec string }
	for _, c := range []struct {
		name      string
		writes    []write
		want, err string
	}{
		{"the same value is shared", []write{{"apply", "a", "{type: X}"}, {"apply", "b", "{type: X}"}}, `type="X" a+b`, ""},
		{"another value conflicts", []write{{"apply", "a", "{type: X}"}, {"apply", "b", "{type: Z, clusterIP: c}"}}, `type="X" a`, ".spec.type is owned by a"},
		{"force takes over", []write{{"apply", "a", "{type: X}"}, {"force", "b", "{type: Z}"}}, `type="Z" b`, ""},
		{"an update takes over", []write{{"apply", "a", "{type: X}"}, {"patch", "b", "{type: Z}"}}, `type="Z" b`, ""},
		{"what is no longer sent goes", []write{{"apply", "a", "{type: X, clusterIP: c}"}, {"apply", "a", "{type: X}"}}, `type="X" a`, ""},
		{"unless it is shared", []write{{"apply", "a", "{type: X}"}, {"apply", "b", "{type: X}"}, {"apply", "a", "{}"}}, `type="X" b`, ""},
		{
			"ports merge by number, with TCP by default",
			[]write{{"apply", "a", "{ports: [{port: 1}]}"}, {"apply", "b", "{ports: [{port: 2}]}"}},
			`ports[port=1,protocol="TCP"].port=1 a; ports[port=2,protocol="TCP"].port=2 b`, "",
		},
		{"a selector is one value", []write{{"apply", "a", "{selector: {k: v}}"}, {"apply", "b", "{selector: {l: v}}"}}, `selector={"k":"v"} a`, ".spec.selector is owned by a"},
		{"a patch replaces lists", []write{{"apply", "a", "{ports: [{port: 1}]}"}, {"patch", "b", "{ports: [{port: 2}]}"}}, `ports[port=2,protocol="TCP"].port=2 b`, ""},
		{"an apply refuses unknown fields", []write{{"apply", "a", "{type: X}"}, {"apply", "a", "{typo: X}"}}, `type="X" a`, ".spec.typo: field not declared in schema"},
		{"an update drops them", []write{{"patch", "a", "{type: X, typo: X}"}}, `type="X" a`, ""},
		{"types are checked", []write{{"apply", "a", "{type: X}"}, {"patch", "a", "{type: 5}"}}, `type="X" a`, ".spec.type: expected string"},
	} {
		cluster := New(func() time.Time { return time.Time{} })
		key := KeyOf(service(t, "{}"))
		var err error
		for _, w := range c.writes {
			if w.how == "patch" {
				err = cluster.Patch(key, service(t, w.spec), w.manager, "")
			} else {
				err = cluster.Apply(service(t, w.spec), w.manager, w.how == "force")
			}
		}
		if got := describe(cluster.Get(key)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
		if (err == nil) != (c.err == "") || err != nil && err.Error() != c.err {
			t.Errorf("%s: got error %v, want %q", c.name, err, c.err)
		}
		reloaded := New(time.Now)
		if _, err := reloaded.Load(cluster.Get(key).Whole()); err != nil || describe(reloaded.Get(key)) != c.want {
			t.Errorf("%s: managedFields did not survive printing: %v", c.name, err)
		}
	}
}

func TestLargeObjectIsRefused(t *testing.T) {
	data := service(t, "{}")
	data["spec"] = plain.Map{"type": strings.Repeat("x", LargestObject)}
	if err := New(time.Now).Apply(data, "a", false); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
