package yaml

import (
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"haplab/internal/input/yaml/yamltest"

	yamlv2 "go.yaml.in/yaml/v2"
	k8syaml "sigs.k8s.io/yaml"
)

func agreeWithKubernetes(t *testing.T, text string) {
	t.Helper()
	want, wantErr := yamltest.Kubernetes(text)
	values, err := Values(text, Limits{})
	if (err != nil) != (wantErr != nil) {
		t.Fatalf("%q: error %v, but Kubernetes has %v", text, err, wantErr)
	}
	if err == nil && !reflect.DeepEqual(values, []any{want}) {
		t.Fatalf("%q:\n got %#v\nwant %#v", text, values, want)
	}
}

var scalarParts = strings.Fields(`0 0 1 7 8 9 12 _ . . - + e E 0x 0o 0b f : y Y n no No nO on ON off true True tRUE null Null ~
	.inf .NaN 2026-01-02 T10:00:00Z 9007199254740993 9223372036854775807 1e3 p`)

func TestScalarsMeanWhatTheyMeanToKubernetes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		text := yamltest.Jumble(r, scalarParts, 4)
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
			// Kubernetes' own writer does not quote <<, and so turns it into a merge. No key has a tab and several lines.
			if key := yamltest.Jumble(r, stringParts, 2); key != "<<" && key != "\t\n" && key != "\t\n---\n" {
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
		return yamltest.Jumble(r, stringParts, 60)
	}
	return yamltest.Jumble(r, stringParts, 5)
}

func TestWrittenDataIsReadBack(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		value := map[string]any{"v": randomValue(r, 4)}
		ours := Marshal(value)
		if got, err := yamltest.Kubernetes(ours); err != nil || !reflect.DeepEqual(got, value) {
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

// oddlyBounded matches where a document begins or ends at one of Unicode's line ends, at which kubectl does not split.
var oddlyBounded = regexp.MustCompile(`^\s*(#.*)?[\x{85}\x{2028}]|[\x{85}\x{2028}](---|\.\.\.)`)

// parsersAgree checks our parser against that of Kubernetes on one document: the same data, or an error from both.
func parsersAgree(t *testing.T, text string) {
	t.Helper()
	f, _ := Open("", text, Limits{})
	docs, _ := f.Documents()
	if len(docs) != 1 || startsJSON(docs[0].Text()) || !utf8.ValidString(text) || oddlyBounded.MatchString(docs[0].Text()) {
		return
	}
	text = docs[0].Text()
	// Kubernetes stops reading after a whole value, and haplab refuses what is left.
	var value any
	decoder := yamlv2.NewDecoder(strings.NewReader(text))
	complete := decoder.Decode(&value) == nil && errors.Is(decoder.Decode(&value), io.EOF)
	want, err := yamltest.Kubernetes(text)
	b := Builder{Limits: f.Limits}
	switch root, failure := b.Parse(text); {
	case failure != nil:
		if complete && err == nil {
			t.Errorf("%q is valid, but: %s", text, failure.Message)
		}
	case !complete || err != nil:
		t.Errorf("%q is accepted, but: %v", text, err)
	case !reflect.DeepEqual(root.Plain(), want):
		t.Errorf("%q:\n got %#v\nwant %#v", text, root.Plain(), want)
	}
}

func TestParsersAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(15, 6))
	for i := 0; i < 30000 && !t.Failed(); i++ {
		parsersAgree(t, yamltest.Jumble(r, yamltest.SyntaxParts, 12))
	}
}

func FuzzParsersAgree(f *testing.F) {
	f.Add("a: &x {b: [1, 'c''d', \"e\\n\"]}\nf:\n- <<: *x\n  g: |+\n    h\n\n- >\n  i\n  j\n- k\n  l # m\n")
	f.Fuzz(parsersAgree)
}
