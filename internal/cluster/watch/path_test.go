package watch

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"k8s.io/client-go/util/jsonpath"
)

const sample = `
metadata:
  name: web
  labels: {app: shop, kubernetes.io/service-name: svc}
spec:
  l: [a, b, c]
  rules: [{name: w}, {name: x, host: one, n: 1, l: []}, {name: x, host: two, n: 2, l: [p, q]}]
  some: [{name: x, host: one}, {host: two}]
  port: 80
  ratio: 1.5
  flag: true
  none: null
  empty: ""
`

const missing = "<missing>"

func evalText(p *Path, data map[string]any) string {
	if text, found := p.Eval(data); found {
		return text
	}
	return missing
}

func TestPaths(t *testing.T) {
	data := read(t, sample)[0].Data
	for text, want := range map[string]string{
		`metadata.name`:  "web",
		`.metadata.name`: "web",
		`metadata.labels.kubernetes\.io/service-name`:    "svc",
		`metadata.labels.kubernetes.io/service-name`:     missing,
		`metadata.labels['app']`:                         "shop",
		`metadata.labels['kubernetes.io/service-name']`:  missing,
		`metadata.labels['kubernetes\.io/service-name']`: "svc",
		`metadata.labels.*`:                              "shop",
		`$.metadata.name`:                                missing,
		`spec.l[1]`:                                      "b",
		`spec.l[-1]`:                                     "c",
		`spec.l[3]`:                                      missing,
		`spec.l[0:2]`:                                    "a",
		`spec.l[1::9223372036854775807]`:                 "b",
		`spec.rules[*].host`:                             "one",
		`spec..host`:                                     "one",
		`spec.rules.host`:                                missing,
		`spec.rules[?(@.name=="x")].host`:                "one",
		`spec.some[?(@.name=="x")].host`:                 missing,
		`spec.port`:                                      "80",
		`spec.ratio`:                                     "1.500000",
		`spec.flag`:                                      "true",
		`spec.none`:                                      "",
		`spec.none.x`:                                    missing,
		`spec.empty`:                                     "",
		`spec.l`:                                         "[a b c]",
		`spec.some[1]`:                                   "map[host:two]",
	} {
		if p, err := ParsePath(text); err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := evalText(p, data); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
	for _, text := range []string{``, ` `, `metadata.labels["app"]`, `spec.l[`, `spec.l[a]`, `{.a}`, strings.Repeat("a.", maxPathBytes)} {
		if _, err := ParsePath(text); err == nil {
			t.Errorf("%s parses", text)
		}
	}
}

func TestPathsAgreeWithClientGo(t *testing.T) {
	data := read(t, sample)[0].Data
	random := rand.New(rand.NewPCG(3, 4))
	// Steps over a mapping's values are left out, because client-go takes those in random order.
	steps := strings.Fields(`.l .l .name .host .n .none [*] [*] [0] [-1] [5] [1:] [:-1] [1:1] [2:1] [::2] [::0] [0,2] ['name','host']
		[?(@.name=="x")] [?(@.name!="x")] [?(@.n>1)] [?(@.n<=1)] [?(@.host)] [?(@=="b")] [?(@.name==1)] [?(@.name<>"x")]`)
	found := 0
	for range 5000 {
		text := []string{"spec.rules", "spec.rules[1:]", "spec.some", "spec"}[random.IntN(4)]
		for range 1 + random.IntN(3) {
			text += steps[random.IntN(len(steps))]
		}
		oracle, want := jsonpath.New(""), missing
		p, err := ParsePath(text)
		if oracleErr := oracle.Parse("{." + text + "}"); err != nil || oracleErr != nil {
			t.Fatalf("%s: %v, %v", text, err, oracleErr)
		}
		if results, err := oracle.FindResults(data); err == nil && len(results[0]) > 0 {
			want, found = Text(results[0][0].Interface()), found+1
		}
		if got := evalText(p, data); got != want {
			t.Errorf("%s: got %q, client-go %q", text, got, want)
		}
	}
	if found < 300 {
		t.Errorf("only %d paths found anything", found)
	}
}

func TestAPathThatMultipliesIsMissing(t *testing.T) {
	var nested any = "x"
	for range 60 {
		nested = []any{nested}
	}
	p, err := ParsePath("a" + strings.Repeat("[0,0]", 60))
	if err != nil || evalText(p, map[string]any{"a": nested}) != missing {
		t.Errorf("got %v, %v", p, err)
	}
}

func TestTrims(t *testing.T) {
	const before = `{a: {b: 1, c.d: 2}, l: [{x: 1, m: [{z: 1}]}, s, {k: 2}], s: text}`
	for path, after := range map[string]string{
		`a.b`:         `{a: {c.d: 2}, l: [{x: 1, m: [{z: 1}]}, s, {k: 2}], s: text}`,
		`a['c.d']`:    `{a: {b: 1}, l: [{x: 1, m: [{z: 1}]}, s, {k: 2}], s: text}`,
		`a["c.d"]`:    `{a: {b: 1}, l: [{x: 1, m: [{z: 1}]}, s, {k: 2}], s: text}`,
		`l`:           `{a: {b: 1, c.d: 2}, s: text}`,
		`l[*].m[*].z`: `{a: {b: 1, c.d: 2}, l: [{x: 1, m: [{}]}, s, {k: 2}], s: text}`,
		`a.c\.d`:      before,
		`a.c.d`:       before,
		`l.x`:         before,
		`s.x`:         before,
		`a[*].b`:      before,
	} {
		trim, err := ParseTrim(path)
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		data := read(t, before)[0].Data
		if got := trim.Apply(data, nil); !reflect.DeepEqual(got, read(t, after)[0].Data) {
			t.Errorf("%s: got %v", path, got)
		}
		if !reflect.DeepEqual(data, read(t, before)[0].Data) {
			t.Errorf("%s changed its input", path)
		}
	}
}

func FuzzPaths(f *testing.F) {
	for _, seed := range []string{`a.b`, `spec..host`, `spec.rules[?(@.n>1)].l[-1]`, `a['b.c'][*].d`, `/metadata/labels/a~1b`, `$.a`, `{.a["b"]}`} {
		f.Add(seed)
	}
	data := read(f, sample)[0].Data
	f.Fuzz(func(t *testing.T, text string) {
		if p, err := ParsePath(text); err == nil {
			if first := evalText(p, data); first != evalText(p, data) {
				t.Error("two evaluations differ")
			}
			misspellingIn(data, p)
		}
		if trim, err := ParseTrim(text); err == nil {
			once := trim.Apply(data, nil)
			trim.Apply(once, func(key string, _ any, _ bool) { t.Errorf("%s was still there", key) })
		}
		if repaired := repairPath(text); repaired != "" {
			if _, err := ParsePath(repaired); err != nil {
				t.Errorf("the repair %q does not parse", repaired)
			}
		}
	})
}
