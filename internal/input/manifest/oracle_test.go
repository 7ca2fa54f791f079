package manifest

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	k8syaml "sigs.k8s.io/yaml"
)

// kubernetes reads one document as an API server does: to JSON, and from there with whole numbers as int64.
func kubernetes(text string) (any, error) {
	data, err := k8syaml.YAMLToJSON([]byte(text))
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(strings.NewReader(string(data)))
	decoder.UseNumber()
	var value any
	err = decoder.Decode(&value)
	return withNumbers(value), err
}

func withNumbers(value any) any {
	switch v := value.(type) {
	case json.Number:
		if i, err := v.Int64(); err == nil {
			return i
		}
		f, _ := v.Float64()
		return f
	case []any:
		for i := range v {
			v[i] = withNumbers(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = withNumbers(v[key])
		}
	}
	return value
}

func agreeWithKubernetes(t *testing.T, text string) {
	t.Helper()
	want, wantErr := kubernetes(text)
	values, err := Values(text, Limits{})
	if (err != nil) != (wantErr != nil) {
		t.Fatalf("%q: error %v, but Kubernetes has %v", text, err, wantErr)
	}
	if err == nil && !reflect.DeepEqual(values, []any{want}) {
		t.Fatalf("%q:\n got %#v\nwant %#v", text, values, want)
	}
}

func pick(r *rand.Rand, from []string) string { return from[r.IntN(len(from))] }

func jumble(r *rand.Rand, from []string, most int) string {
	var text strings.Builder
	for range 1 + r.IntN(most) {
		text.WriteString(pick(r, from))
	}
	return text.String()
}

var scalarParts = strings.Fields(`0 0 1 7 8 9 12 _ . . - + e E 0x 0o 0b f : y Y n no No nO on ON off true True tRUE null Null ~
	.inf .NaN 2026-01-02 T10:00:00Z 9007199254740993 9223372036854775807 1e3 p`)

func TestScalarsMeanWhatTheyMeanToKubernetes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		text := jumble(r, scalarParts, 4)
		agreeWithKubernetes(t, "a: "+text+"\n")
		if len(text) < 16 {
			agreeWithKubernetes(t, text+" : a\n")
		}
	}
}

func TestStructureMeansWhatItMeansToKubernetes(t *testing.T) {
	for _, text := range []string{
		"base: &b {p: 1, q: 2}\nuse: {<<: *b, q: 3}\n",
		"base: &b {p: 1, q: 2}\nuse: {q: 3, <<: *b}\n",
		"a: &a {p: 1}\nb: &b {p: 2, q: 2}\nc:\n  <<: [*a, *b]\n",
		"a: {'<<': {b: 1}}\n", "a: {<<: 1}\n", "a: &a [*a]\n", "a: *b\n", "a: 1\na: 2\n",
		"a: !!str 80\nb: !!int '80'\nc: !!float 1\nd: !!binary aGk=\ne: !x y\nf: ! 1\n", "a: !!int b\n",
		"? a\n: b\n", "a: [b: c]\n", "a: {b, c: }\n", "&k a: b\nc: *k\n", "[a]: b\n", "a: &x\n- 1\nb: *x\n",
		"a: b\u2028  c\n", "a: b\n \t\nc: d\n", "a:\tb\t# c\n", "a: >+\n  b\n\n   c\n  d\n\n", "a: |2-\n   b\n  c",
	} {
		agreeWithKubernetes(t, text)
	}
}

var stringParts = append([]string{" ", "  ", "\n", "\n", "\t", "\r", "\x00", "\u0085", "\u00a0", "\u2028", "é", "😀", ": ", " #", "\n---\n"},
	strings.Fields(`a word - ? : , [ ] { } # & * ! | > ' " \ % @ << = 1 0 . on ~ --- ... 2026-01-02`)...)

func randomValue(r *rand.Rand, depth int) any {
	switch n := r.IntN(10); {
	case depth > 0 && n < 3:
		entries := map[string]any{}
		for range r.IntN(4) {
			// Kubernetes' own writer does not quote this key, and so turns it into a merge.
			if key := jumble(r, stringParts, 2); key != "<<" {
				entries[key] = randomValue(r, depth-1)
			}
		}
		return entries
	case depth > 0 && n < 5:
		items := []any{}
		for range r.IntN(4) {
			items = append(items, randomValue(r, depth-1))
		}
		return items
	case n == 5:
		return []any{nil, true, r.Int64() - r.Int64(), r.Float64(), 1e300}[r.IntN(5)]
	case n == 6:
		return jumble(r, stringParts, 60)
	}
	return jumble(r, stringParts, 5)
}

func TestWrittenDataIsReadBack(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		value := map[string]any{"v": randomValue(r, 4)}
		ours := Marshal(value)
		if got, err := kubernetes(ours); err != nil || !reflect.DeepEqual(got, value) {
			t.Fatalf("Kubernetes reads %q as %#v, %v; want %#v", ours, got, err, value)
		}
		agreeWithKubernetes(t, ours)
		if theirs, err := k8syaml.Marshal(value); err == nil {
			agreeWithKubernetes(t, string(theirs))
		}
		asJSON, _ := json.MarshalIndent(value, "", "\t")
		if got, err := Values(string(asJSON), Limits{}); err != nil || !reflect.DeepEqual(got, []any{value}) {
			t.Fatalf("%s is read as %#v, %v", asJSON, got, err)
		}
	}
}

// parsersAgree checks the quick parser against the library on one document: the same data, and no text called
// wrong that is right.
func parsersAgree(t *testing.T, text string) {
	t.Helper()
	f := &file{}
	f.setText(Decode(text))
	docs, _ := f.documents()
	if len(docs) != 1 || startsJSON(docs[0].text()) || !utf8.ValidString(text) {
		return
	}
	text = docs[0].text()
	b := builder{limits: Limits{}.orDefaults()}
	quick, quickFailure := b.attempt(func() *Node { return parseQuickly(&b, text) })
	slow, slowFailure := b.attempt(func() *Node { return parseWithLibrary(&b, text) })
	switch {
	case quickFailure != nil:
		if slowFailure == nil && quickFailure.cause != unusual {
			t.Errorf("%q is valid, but: %s", text, quickFailure.message)
		}
	case slowFailure != nil:
		t.Errorf("%q is accepted, but: %s", text, slowFailure.message)
	case !reflect.DeepEqual(quick.Plain(), slow.Plain()):
		t.Errorf("%q:\n got %#v\nwant %#v", text, quick.Plain(), slow.Plain())
	}
}

var syntaxParts = append([]string{"\n", "\n", "\n ", "\n  ", "\n  ", "\n   ", " ", " ", "\t", "a: ", "b: ", "c:", "- ", "- ", ": ", ", ", " #", "&x ", "|\n", ">\n"},
	strings.Fields(`a b 1 - : [ ] { } ' " 'q' "q" \ \n *x |+ >- |1 ? # <<:`)...)

func TestParsersAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for i := 0; i < 30000 && !t.Failed(); i++ {
		parsersAgree(t, jumble(r, syntaxParts, 12))
	}
}

func FuzzParsersAgree(f *testing.F) {
	f.Add("a: &x {b: [1, 'c''d', \"e\\n\"]}\nf:\n- <<: *x\n  g: |+\n    h\n\n- >\n  i\n  j\n- k\n  l # m\n")
	f.Fuzz(parsersAgree)
}
