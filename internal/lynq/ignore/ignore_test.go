package ignore

import (
	"encoding/json"
	"strings"
	"testing"

	"haplab/internal/base/plain"
)

func object(t testing.TB, text string) (m plain.Map) {
	t.Helper()
	if err := json.Unmarshal([]byte(strings.ReplaceAll(text, "'", `"`)), &m); err != nil {
		t.Fatal(err)
	}
	return m
}

func mustParse(t *testing.T, text string) Path {
	t.Helper()
	path, err := Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return path
}

func TestApply(t *testing.T) {
	const (
		live    = `{'c':[{'name':'a','v':1},{'name':'b','v':2}]}`
		desired = `{'c':[{'name':'a','v':8},{'name':'b','v':9}]}`
		first   = `{'c':[{'name':'a','v':1},{'name':'b','v':1}]}`
	)
	for _, c := range []struct{ path, live, desired, want, lynq string }{
		{path: "$.a.b", live: `{'a':{'b':{'x':1}}}`, desired: `{'a':{'b':{'y':2}}}`, want: `{'a':{'b':{'x':1}}}`},
		{path: "$.a.b", live: `{'a':{'b':1}}`, desired: `{}`, want: `{'a':{'b':1}}`},
		{path: "$.a.b", live: `{}`, desired: `{'a':{'b':1}}`, want: `{'a':{}}`},
		{path: "$.a.b", live: `{'a':{'b':1}}`, desired: `{'a':5}`, want: `{'a':5}`},
		{path: "$.a[1]", live: `{'a':[1,2]}`, desired: `{'a':[3]}`, want: `{'a':[3]}`},
		{path: "$.a[1]", live: `{'a':[1,2]}`, desired: `{}`, want: `{'a':[null,2]}`},
		{path: "$.a[-1]", live: `{'a':[1,2]}`, desired: `{'a':[3,4,5]}`, want: `{'a':[3,4,2]}`},
		{path: "$.a[1,2]", live: `{'a':[1]}`, desired: `{'a':[3,4,5,6]}`, want: `{'a':[3,6]}`},
		{path: "$", live: live, desired: desired, want: desired},
		{path: "$.c[*].v", live: live, desired: desired, want: live, lynq: first},
		{path: "$.c[0:2].v", live: live, desired: desired, want: live, lynq: first},
		{path: "$.c[0,1].v", live: live, desired: desired, want: live, lynq: first},
		{path: "$..v", live: live, desired: desired, want: live, lynq: first},
		{path: "$.c[?(@.name!='x')].v", live: live, desired: desired, want: live, lynq: first},
		{path: "$.c[*].v", live: `{'c':[{'name':'a','v':1},{'name':'b'}]}`, desired: desired, want: `{'c':[{'name':'a','v':1},{'name':'b'}]}`, lynq: first},
		{path: "$.c[*].v", live: live, desired: `{}`, want: `{}`},
		{path: "$.d['a','b']", live: `{'d':{'a':1,'b':2}}`, desired: `{'d':{'a':3,'b':3}}`, want: `{'d':{'a':1,'b':2}}`, lynq: `{'d':{'a':1,'b':1}}`},
		{path: "$.c[?(@.name=='b')].v", live: live, desired: `{'c':[{'name':'b','v':9}]}`, want: `{'c':[{'name':'b','v':2}]}`},
		{path: "$.c[?(@.name=='b')]", live: live, desired: desired, want: desired},
	} {
		path := mustParse(t, c.path)
		got, lynq := object(t, c.desired), object(t, c.desired)
		if _, err := path.Apply(object(t, c.live), got); err != nil || !plain.Equal(got, object(t, c.want)) {
			t.Errorf("%s: got %s, %v; want %s", c.path, plain.JSON(got), err, c.want)
		}
		if c.lynq == "" {
			c.lynq = c.want
		}
		if path.ApplyAsLynq(object(t, c.live), lynq); !plain.Equal(lynq, object(t, c.lynq)) {
			t.Errorf("%s as Lynq: got %s, want %s", c.path, plain.JSON(lynq), c.lynq)
		}
	}
}

func TestInvalidPaths(t *testing.T) {
	for text, want := range map[string]string{
		"spec.replicas":                   "$.spec.replicas",
		"{.spec.replicas}":                "$.spec.replicas",
		"$.spec.":                         "$.spec",
		"/spec/ports/0/a~1b":              "$.spec.ports[0]['a/b']",
		"$.metadata.labels.example.com/a": "$.metadata.labels['example.com/a']",
		`$.data.a\.b-c`:                   "$.data['a.b-c']",
		"$.spec.my-field.x":               "$.spec['my-field'].x",
		"$[invalid":                       "",
		"":                                "",
	} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q parses", text)
		}
		if got := Respell(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	if _, err := Parse("$.a[?(@..* == @..* && @..* == 1)].b"); err == nil {
		t.Error("a filter with six many-valued steps parses")
	}
}

const pod = `{'data':{'a.b':'c'},'spec':{'replicas':1,'containers':[{'name':'app','image':'a'},{'name':'log','image':'b'}]}}`

func TestNearest(t *testing.T) {
	for text, want := range map[string]string{
		"$.spec.replica":              "$.spec.replicas",
		"$.replicas":                  "$.spec.replicas",
		"$.spec.replicas.count":       "$.spec.replicas",
		"$.spec.container[*].image":   "$.spec.containers[*].image",
		"$.spec.containers[5].image":  "$.spec.containers[1].image",
		"$.spec.containers.image":     "$.spec.containers[0].image",
		"$.spec.containers.log.image": "$.spec.containers[1].image",
		"$.data.a.b":                  "$.data['a.b']",
		"$.spec.nothing.here":         "$.spec",
		"$.nothing":                   "",
	} {
		if got, _ := mustParse(t, text).Nearest(object(t, pod)); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func FuzzPath(f *testing.F) {
	for _, seed := range []string{"$..*..*", "$.spec.containers[?(@.name=='app')].image", "$.spec[0,'a'][1:-1:2]", "/a/0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if respelt := Respell(text); respelt != "" && len(respelt) <= longestPath && !strings.HasPrefix(respelt, "$") {
			t.Errorf("%q has no root", respelt)
		}
		path, err := Parse(text)
		if err != nil {
			return
		}
		desired := object(t, pod)
		path.Nearest(desired)
		path.ApplyAsLynq(object(t, pod), object(t, pod))
		if _, err := path.Apply(object(t, pod), desired); err == nil && !plain.Equal(desired, object(t, pod)) {
			t.Errorf("copying from an equal object gave %s", plain.JSON(desired))
		}
	})
}
