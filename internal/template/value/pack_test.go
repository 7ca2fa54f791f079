package value

import (
	"reflect"
	"strings"
	"testing"

	"haplab/internal/template/types"
)

func TestPackedValuesEqualTheirOriginals(t *testing.T) {
	pair := types.StructOf([]types.Field{{Name: "Data", Type: types.Any}, {Name: "Port", Type: types.PointerTo(types.Int)}})
	var packer Packer
	var originals, packed []Value
	for i := range 3 * batchSize {
		wide := map[string]any{"empty": []any{}, "none": nil, "object": map[string]any{}, "text": strings.Repeat("x", i)}
		for j := range i % 20 {
			wide[strings.Repeat("k", j)] = []any{int64(j), "v"}
		}
		port := NewPointer(pair.Fields[1].Type, i)
		port.Frozen = true
		object := &Struct{Type: pair, Fields: []Value{FromPlain(wide, Plain{Frozen: true}), port}}
		v := &Slice{Type: types.SliceOf(pair), Elems: []Value{object, Zero(pair)}, Frozen: true}
		originals, packed = append(originals, v), append(packed, packer.Pack(v).Value)
	}
	if !reflect.DeepEqual(packed, originals) {
		t.Error("a packed value differs from its original")
	}
	if elems := packed[0].(*Slice).Elems; cap(elems) != len(elems) {
		t.Error("an append could overwrite a neighbour")
	}
}
