package schema

import (
	"strings"
	"testing"

	"haplab/internal/cluster/store"
	"haplab/internal/cluster/watch/watchtest"
	"haplab/internal/template/value"
)

const specSchema = `spec: {type: object, required: [r], properties: {
  r: {type: integer}, i: {type: integer}, f: {type: number}, b: {type: boolean}, s: {type: string}, q: {type: string, format: quantity},
  l: {type: array, items: {type: string}}, m: {type: object, additionalProperties: {type: string}}, a: {}}}`

// stored makes a store of objects that have these specs, named a, b and so on, all under the key "k".
func stored(t testing.TB, specs ...string) (*store.Store, *Type) {
	s := store.New(store.Config{Name: "w", IndexBy: []string{"group", "name"}})
	for i, spec := range specs {
		name := string(rune('a' + i))
		s.Put(&store.Entry{ID: store.ID{Name: name}, Keys: []string{"k", name}, Object: watchtest.Objects(t, "spec: "+spec)[0].Data})
	}
	typ, _ := derive(widget(t, specSchema, "metadata"))
	return s, typ
}

func TestConversion(t *testing.T) {
	for spec, want := range map[string]string{
		"{undeclared: 1, i: null}":      `{"spec":{"r":0}}`,
		"{i: 0, b: false, f: 2, s: ''}": `{"spec":{"b":false,"f":2,"i":0,"r":0}}`,
		"{l: [x, null], m: {k: null}}":  `{"spec":{"l":["x",""],"m":{"k":""},"r":0}}`,
		"{q: 2}":                        `{"spec":{"q":"2","r":0}}`,
		"{q: 0.5}":                      `{"spec":{"q":"500m","r":0}}`,
		"{i: '80'}":                     `store "w" cannot convert a: spec.i is the string "80", but the schema wants an integer`,
		"{r: 1.5}":                      `spec.r is the number 1.5, but the schema wants an integer`,
		"{m: {a.io/v: 1}}":              `spec.m["a.io/v"] is the number 1, but the schema wants a string: put it in quotes`,
		"{l: [x, true]}":                `spec.l[1] is the boolean true`,
		"{l: {}}":                       `spec.l is a mapping, but the schema wants a list`,
	} {
		object, _, err := NewView(stored(t, spec)).GetSingle("k")
		text, _ := value.JSON(object)
		if err != nil {
			text = []byte(err.Error())
		}
		if !strings.Contains(string(text), want) {
			t.Errorf("%s: got %s, want %s", spec, text, want)
		}
	}
}

func TestNumbersInAnOpenFieldAreFloats(t *testing.T) {
	object, _, _ := NewView(stored(t, "{a: 8080}")).GetSingle("k")
	if got := object.(*value.Pointer).Load().(*value.Struct).Fields[0].(*value.Struct).Fields[0]; got != 8080.0 {
		t.Errorf("got %T", got)
	}
}

func TestABadObjectHarmsOnlyTheReadsThatReturnIt(t *testing.T) {
	view := NewView(stored(t, "{}", "{i: x}"))
	if _, err := view.Fetch("k", "a"); err != nil {
		t.Error(err)
	}
	if _, err := view.List(); err == nil {
		t.Error("List gives no error")
	}
}

func TestObjectsAreSharedAndSlicesAreNot(t *testing.T) {
	s, typ := stored(t, "{i: 1}", "{i: 2}")
	first, _ := NewView(s, typ).List()
	a := first.Elems[0]
	first.Elems[0] = nil
	again, _ := NewView(s, typ).List()
	single, _, _ := NewView(s, typ).GetSingle("k", "a")
	if again.Elems[0] != a || single != a || !a.(*value.Pointer).Frozen {
		t.Error("the object was converted again, or can be written")
	}
	untyped, _ := derive(Use{Key: "w"})
	if other, _ := NewView(s, untyped).List(); !other.Elems[0].(*value.Map).Frozen() {
		t.Error("an untyped object can be written")
	}
}

func TestABodyIsReadOnceInEachRender(t *testing.T) {
	s, typ := stored(t)
	reads := 0
	s.Reader = func(*store.Entry) (map[string]any, error) {
		reads++
		return map[string]any{}, nil
	}
	for _, name := range []string{"a", "b"} {
		s.Put(&store.Entry{ID: store.ID{Name: name}, Keys: []string{"k", name}})
	}
	for range 2 {
		view := NewView(s, typ)
		for _, keys := range [][]string{{"k"}, {"k", "a"}, {"k"}, {"none"}} {
			if _, err := view.Fetch(keys...); err != nil {
				t.Fatal(err)
			}
		}
	}
	if reads != 4 {
		t.Errorf("two renders of two objects made %d reads", reads)
	}
}

func BenchmarkWarmFetch(b *testing.B) {
	view := NewView(stored(b, "{i: 1}", "{i: 2}"))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := view.Fetch("k", "a"); err != nil {
			b.Fatal(err)
		}
	}
}
