package compile

import (
	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// This file compiles indexing, slicing and literals.

func (f *frame) checkIndex(index int64, length int, at *run.Pos) int {
	if uint64(index) >= uint64(length) {
		f.outOfRange(index, length, at)
	}
	return int(index)
}

func (f *frame) outOfRange(index int64, length int, at *run.Pos) {
	f.fail(at, "index out of range [%d] with length %d", index, length)
}

func (c *compiler) element(e *ir.Index) valueFn {
	x, index := c.operand(e.X), c.int(e.Index)
	return func(f *frame) value.Value {
		elems := x.get(f).(*value.Slice).Elems
		return elems[f.checkIndex(index(f), len(elems), &e.Pos)]
	}
}

// boundsFn gives the checked bounds of a slice expression on something of that length and capacity.
type boundsFn func(f *frame, length, capacity int) (low, high, limit int)

func (c *compiler) bounds(e *ir.Slice) boundsFn {
	c.enter()
	defer c.leave()
	var given [3]intFn
	for i, bound := range []ir.Expr{e.Low, e.High, e.Max} {
		if bound != nil {
			given[i] = c.int(bound)
		}
	}
	return func(f *frame, length, capacity int) (int, int, int) {
		b := [3]int64{0, int64(length), int64(capacity)}
		for i, bound := range given {
			if bound != nil {
				b[i] = bound(f)
			}
		}
		if b[0] < 0 || b[0] > b[1] || b[1] > b[2] || b[2] > int64(capacity) {
			f.fail(&e.Pos, "slice bounds out of range [%d:%d] with length %d", b[0], b[1], length)
		}
		return int(b[0]), int(b[1]), int(b[2])
	}
}

// capacityOf hides the spare room of a frozen slice, which other renders share.
func capacityOf(list *value.Slice) int {
	if list.Frozen || list.Type.Kind == types.KindArray {
		return len(list.Elems)
	}
	return cap(list.Elems)
}

func (c *compiler) sliceList(e *ir.Slice) valueFn {
	c.work += allocWork
	x, bounds := c.operand(e.X), c.bounds(e)
	return func(f *frame) value.Value {
		list := x.get(f).(*value.Slice)
		length := len(list.Elems)
		low, high, limit := bounds(f, length, capacityOf(list))
		if high > length {
			f.fillZeros(e.Type.Elem, list.Elems[length:high], &e.Pos)
		}
		f.allocValues(0, &e.Pos)
		return &value.Slice{Type: e.Type, Elems: list.Elems[low:high:limit], Frozen: list.Frozen}
	}
}

// fillZeros sets the elements that have never been set, as those in the spare room of a slice have not.
func (f *frame) fillZeros(t *types.Type, elems []value.Value, at *run.Pos) {
	f.m.StepAt(len(elems)/2, at)
	for i, elem := range elems {
		if elem == nil {
			elems[i] = f.zero(t, at)
		}
	}
}

// checkKey makes sure that key can be a map's key, and charges for hashing it.
func (f *frame) checkKey(m *value.Map, key value.Value, at *run.Pos) {
	const encodingSteps = 6
	if f.chargeComparison(key, 0, at); m.Type.Key.Kind == types.KindString {
		return
	}
	// Such a key is encoded, then hashed.
	f.m.StepAt(encodingSteps, at)
	if text, ok := key.(string); ok {
		f.scan(2*len(text), at)
	}
	if !value.Hashable(key) {
		f.fail(at, "a value of type %s cannot be a map's key", value.TypeOf(key))
	}
}

func (f *frame) setKey(m *value.Map, key, v value.Value, at *run.Pos) {
	f.checkKey(m, key, at)
	size := m.Len()
	if m.Set(key, v); m.Len() == size {
		return
	}
	f.m.StepAt(allocWork, at)
	f.m.AllocAt(entrySize, at)
	if m.Type.Key.Kind != types.KindString {
		// The map keeps an encoded copy of the key.
		f.m.AllocAt(len(value.HashKey(key)), at)
	}
}

func (c *compiler) mapIndex(e *ir.MapIndex) lookupFn {
	c.enter()
	defer c.leave()
	c.work += lookupWork
	x, typ, at := c.operand(e.X), e.X.Info().Type, &e.Pos
	if typ.Key.Kind == types.KindString && !typ.Elem.HasArray() {
		key, zero := c.string(e.Key), value.Zero(typ.Elem)
		return func(f *frame) (value.Value, bool) {
			m, k := x.get(f).(*value.Map), key(f)
			f.scan(len(k), at)
			if v, ok := m.Lookup(k); ok {
				return v, true
			}
			return zero, false
		}
	}
	key := c.value(e.Key)
	return func(f *frame) (value.Value, bool) {
		m, k := x.get(f).(*value.Map), key(f)
		f.checkKey(m, k, at)
		if v, ok := m.Get(k); ok {
			return f.copyOf(typ.Elem, v, at), true
		}
		return f.zero(typ.Elem, at), false
	}
}

func (c *compiler) anyIndex(e *ir.AnyIndex) lookupFn {
	c.enter()
	defer c.leave()
	c.work += lookupWork
	x, key, at := c.operand(e.X), c.string(e.Key), &e.Pos
	return func(f *frame) (value.Value, bool) {
		v, k := x.get(f), key(f)
		m, ok := v.(*value.Map)
		switch {
		case v == nil:
			f.fail(at, "cannot look up %.80q in nil: use dig where a level may be missing", k)
		case !ok || !m.HasStringKeys():
			f.fail(at, "cannot look up %.80q in a value of type %s: it is no map with string keys", k, value.TypeOf(v))
		}
		f.scan(len(k), at)
		return m.Lookup(k)
	}
}

// members compiles the elements or fields of a literal. One that is left out has the zero value of typeOf(i).
func (c *compiler) members(list []ir.Expr, count int, at *run.Pos, typeOf func(int) *types.Type) func(*frame) []value.Value {
	c.enter()
	defer c.leave()
	c.work += 2*allocWork + count
	type member struct {
		index int
		operand
	}
	var given []member
	for i, e := range list {
		if e != nil {
			given = append(given, member{i, c.operand(e)})
		}
	}
	return func(f *frame) []value.Value {
		f.allocValues(count, at)
		values := make([]value.Value, count)
		rest := given
		for i := range values {
			if len(rest) > 0 && rest[0].index == i {
				values[i], rest = rest[0].get(f), rest[1:]
			} else {
				values[i] = f.zero(typeOf(i), at)
			}
		}
		return values
	}
}

func (c *compiler) listLit(e *ir.ListLit) valueFn {
	elems := c.members(e.Elems, max(len(e.Elems), e.Type.Len), &e.Pos, func(int) *types.Type { return e.Type.Elem })
	return func(f *frame) value.Value { return &value.Slice{Type: e.Type, Elems: elems(f)} }
}

func (c *compiler) structLit(e *ir.StructLit) valueFn {
	fields := c.members(e.Fields, len(e.Type.Fields), &e.Pos, func(i int) *types.Type { return e.Type.Fields[i].Type })
	return func(f *frame) value.Value { return &value.Struct{Type: e.Type, Fields: fields(f)} }
}

func (c *compiler) mapLit(e *ir.MapLit) valueFn {
	c.work += 2 * allocWork
	if record := c.recordLit(e); record != nil {
		return record
	}
	keys, values := make([]operand, len(e.Keys)), make([]operand, len(e.Keys))
	for i := range e.Keys {
		keys[i], values[i] = c.operand(e.Keys[i]), c.operand(e.Values[i])
	}
	return func(f *frame) value.Value {
		f.m.AllocAt(entrySize, &e.Pos)
		m := value.NewMap(e.Type, len(keys))
		for i := range keys {
			f.setKey(m, keys[i].get(f), values[i].get(f), &e.Pos)
		}
		return m
	}
}

// recordLit compiles a map literal whose keys are constant strings, as most are, and gives nil for any other.
// Its keys are put in order once, here.
func (c *compiler) recordLit(e *ir.MapLit) valueFn {
	layout := value.NewMap(e.Type, len(e.Keys))
	for i, key := range e.Keys {
		constant, _ := constantOf(key)
		if _, isString := constant.(string); !isString || e.Type.Key.Kind != types.KindString {
			return nil
		}
		layout.Set(constant, i)
	}
	if layout.Len() < len(e.Keys) {
		return nil
	}
	positions, values := make([]int, len(e.Keys)), make([]operand, len(e.Keys))
	for position, entry := range layout.Entries() {
		positions[entry.Value.(int)] = position
	}
	for i, v := range e.Values {
		values[i] = c.operand(v)
	}
	c.work += allocWork * len(values)
	return func(f *frame) value.Value {
		f.m.AllocAt(entrySize*(1+len(values)), &e.Pos)
		m := layout.Clone()
		entries := m.Entries()
		for i := range values {
			entries[positions[i]].Value = values[i].get(f)
		}
		return m
	}
}

func (c *compiler) newPointer(e *ir.New) valueFn {
	c.work += allocWork
	x := c.value(e.X)
	return func(f *frame) value.Value {
		f.allocValues(1, &e.Pos)
		return value.NewPointer(e.Type, x(f))
	}
}
