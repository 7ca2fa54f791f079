package compile

import (
	"slices"

	"haplab/internal/template/ir"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// loop is what all loops have.
type loop struct {
	body  []stmt
	exit  flow // break; continue is the next
	steps int  // of one turn
	at    *run.Pos
}

// ends reports whether a turn that ended so ends the loop.
func (l *loop) ends(how flow) bool { return how != proceed && how != l.exit+1 }

// outcome gives the flow of a loop whose last turn ended so.
func (l *loop) outcome(how flow) flow {
	if how == l.exit {
		return proceed
	}
	return how
}

func (c *compiler) forStmt(s *ir.For) stmt {
	l := &loop{exit: c.breakOf(s.Target), at: &s.Target.Pos}
	var cond boolFn
	var post []stmt
	l.steps = c.metered(func() {
		if s.Cond != nil {
			cond = c.bool(s.Cond)
		}
		l.body, post = c.block(s.Body), c.block(s.Post)
	})
	return func(f *frame) flow {
		for {
			f.m.StepAt(l.steps, l.at)
			if cond != nil && !cond(f) {
				return proceed
			}
			if how := runBlock(f, l.body); l.ends(how) {
				return l.outcome(how)
			}
			runBlock(f, post)
		}
	}
}

// rangeLoop is a loop over a string, slice, array or map.
type rangeLoop struct {
	loop
	key, value *variable // each may be nil
	otherwise  []stmt
}

func (c *compiler) rangeStmt(s *ir.Range) stmt {
	l := &rangeLoop{loop: loop{exit: c.breakOf(s.Target), at: &s.Target.Pos}}
	var cells []*variable
	loopVariable := func(source *ir.Var) *variable {
		if source == nil {
			return nil
		}
		v := c.variable(source)
		if v.inCell {
			cells = append(cells, &v)
			c.work += allocWork
		}
		return &v
	}
	l.key, l.value = loopVariable(s.Key), loopVariable(s.Value)
	x, at := c.operand(s.X), &s.X.Info().Pos
	// The loop's own method has a large frame.
	const loopFrames = 2
	c.depth += loopFrames
	l.steps = 1 + c.metered(func() { l.body = c.block(s.Body) })
	l.otherwise = c.branch(s.Else, l.at)
	c.depth -= loopFrames
	return func(f *frame) flow {
		subject := x.get(f)
		for _, v := range cells {
			v.declare(f, nil, l.at)
		}
		switch subject := value.Basic(subject).(type) {
		case *value.Slice:
			return l.overList(f, subject)
		case *value.Map:
			return l.overMap(f, subject)
		case string:
			return l.overString(f, subject)
		case nil:
			return runBlock(f, l.otherwise)
		}
		f.fail(at, "cannot range over a value of type %s", value.TypeOf(subject))
		return proceed
	}
}

// setIndex sets the key of a loop over a list or string.
func (l *rangeLoop) setIndex(f *frame, i int) {
	if l.key.class == intClass && !l.key.inCell {
		f.slots[l.key.slot].n = int64(i)
	} else {
		l.key.set(f, i)
	}
}

func (l *rangeLoop) overList(f *frame, list *value.Slice) flow {
	if len(list.Elems) == 0 {
		return runBlock(f, l.otherwise)
	}
	copies := list.Type.Elem.HasArray()
	direct := l.value != nil && l.value.class == boxedClass && !l.value.inCell && !copies
	for i, elem := range list.Elems {
		f.m.StepAt(l.steps, l.at)
		if l.key != nil {
			l.setIndex(f, i)
		}
		switch {
		case direct:
			f.slots[l.value.slot].v = elem
		case l.value != nil:
			l.value.set(f, f.copyOf(list.Type.Elem, elem, l.at))
		}
		if how := runBlock(f, l.body); l.ends(how) {
			return l.outcome(how)
		}
	}
	return proceed
}

func (l *rangeLoop) overString(f *frame, text string) flow {
	if text == "" {
		return runBlock(f, l.otherwise)
	}
	for i, r := range text {
		f.m.StepAt(l.steps, l.at)
		if l.key != nil {
			l.setIndex(f, i)
		}
		if l.value != nil {
			l.value.set(f, r)
		}
		if how := runBlock(f, l.body); l.ends(how) {
			return l.outcome(how)
		}
	}
	return proceed
}

func (l *rangeLoop) overMap(f *frame, m *value.Map) flow {
	const stepsToSortEntry = 16
	if m.Len() == 0 {
		return runBlock(f, l.otherwise)
	}
	entries := m.Entries()
	if !m.Frozen() {
		f.m.StepAt(len(entries)*stepsToSortEntry, l.at)
		f.m.AllocAt(len(entries)*entrySize/2, l.at)
		entries = slices.Clone(entries)
	}
	for i := range entries {
		f.m.StepAt(l.steps, l.at)
		if l.key != nil {
			l.key.set(f, f.copyOf(m.Type.Key, entries[i].Key, l.at))
		}
		if l.value != nil {
			l.value.set(f, f.copyOf(m.Type.Elem, entries[i].Value, l.at))
		}
		if how := runBlock(f, l.body); l.ends(how) {
			return l.outcome(how)
		}
	}
	return proceed
}

// copyOf gives v, which has type t, as assignment copies it.
func (f *frame) copyOf(t *types.Type, v value.Value, at *run.Pos) value.Value {
	if !t.HasArray() {
		return v
	}
	f.allocValues(t.Cells(), at)
	return value.Copy(v)
}
