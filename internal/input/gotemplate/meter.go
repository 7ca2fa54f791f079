package gotemplate

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"text/template"

	"haplab/internal/base/plain"
	"haplab/internal/protocol"
)

// The default budget. Steps and memory are for a whole run, and the others for one template.
const (
	defaultSteps  = 1_000_000
	defaultMemory = 128 << 20
	defaultOutput = 2 << 20
	// defaultDepth allows 200 levels of a template that calls itself from inside three blocks.
	defaultDepth = 800
)

// What things cost.
const (
	parseSteps        = 50
	bytesPerParseStep = 8
	bytesPerNode      = 16
	nodesPerStep      = 16
	// deepestValue also ends the walk of a value that contains itself.
	deepestValue = 200
)

// limitError says which limit was passed.
type limitError string

func (e limitError) Error() string { return string(e) }

// meter keeps the budget, and is the writer that templates print to.
type meter struct {
	limits        protocol.Limits
	steps, memory int64
	frame
}

// frame belongs to the template that is running. Its output is nil when none is.
type frame struct {
	output *strings.Builder
	depth  int64
	// operands are the maps and lists weighed since the last write. They may be waiting to be passed to a function.
	operands []reflect.Value
}

func newMeter(limits protocol.Limits) meter {
	return meter{limits: protocol.Limits{
		Steps:       cmp.Or(limits.Steps, defaultSteps),
		MemoryBytes: cmp.Or(limits.MemoryBytes, defaultMemory),
		OutputBytes: cmp.Or(limits.OutputBytes, defaultOutput),
		Depth:       cmp.Or(limits.Depth, defaultDepth),
	}}
}

func (m *meter) enter(depth int64) error {
	if m.depth += depth; m.depth > m.limits.Depth {
		return limitError(fmt.Sprintf("templates call each other past a depth of %d, which is the depth limit", m.limits.Depth))
	}
	return nil
}

func (m *meter) spend(steps, memory int64) error {
	if m.steps += steps; m.steps > m.limits.Steps {
		return limitError(fmt.Sprintf("the run takes more than %d steps, which is the step limit", m.limits.Steps))
	}
	if m.memory += memory; m.memory > m.limits.MemoryBytes {
		return limitError(fmt.Sprintf("the templates handle more than %d bytes, which is the memory limit", m.limits.MemoryBytes))
	}
	return nil
}

func (m *meter) tooLarge() error {
	return limitError(fmt.Sprintf("the template makes a value of more than %d bytes, which is the output limit", m.limits.OutputBytes))
}

// Write takes a template's output, or one of the marks that instrument put into it.
func (m *meter) Write(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	m.operands = m.operands[:0]
	amount := int64(len(p))
	switch &p[0] {
	case &stepMark[0]:
		return len(p), m.spend(amount, 0)
	case &enterMark[0]:
		return len(p), m.enter(amount)
	case &leaveMark[0]:
		m.depth -= amount
		return len(p), nil
	}
	if int64(m.output.Len())+amount > m.limits.OutputBytes {
		return 0, m.tooLarge()
	}
	m.output.Write(p)
	return len(p), m.spend(0, amount)
}

const (
	weighName  = "_weigh"
	glanceName = "_glance"
)

// probes are the functions that instrument calls. They are added after parsing, so a template cannot name them.
func (m *meter) probes() template.FuncMap {
	return template.FuncMap{
		weighName: func(v reflect.Value) (reflect.Value, error) {
			nodes, err := m.weigh(v)
			if nodes > 1 || v.Kind() == reflect.Map {
				m.operands = append(m.operands, v)
			}
			return v, err
		},
		// A range sorts a map's keys, even if it breaks at once.
		glanceName: func(v reflect.Value) (reflect.Value, error) {
			if v.Kind() == reflect.Map {
				return v, m.Spend(v.Len())
			}
			return v, nil
		},
	}
}

// Spend takes steps from the budget.
func (m *meter) Spend(steps int) error { return m.spend(int64(steps), 0) }

// weigh charges for a value as if it were copied in full, which bounds whatever is done with it next.
func (m *meter) weigh(v reflect.Value) (nodes int64, err error) {
	s := scale{limit: m.limits.OutputBytes}
	if !s.add(v, 0) {
		return 0, limitError(fmt.Sprintf("a value contains itself, or is nested more than %d levels deep", deepestValue))
	}
	if s.size() > s.limit {
		return 0, m.tooLarge()
	}
	return s.nodes, m.spend(1+s.nodes/nodesPerStep, s.size())
}

// reweigh is called after a map was changed in place, which may have enlarged operands that hold it.
func (m *meter) reweigh() error {
	for _, operand := range m.operands {
		if _, err := m.weigh(operand); err != nil {
			return err
		}
	}
	return nil
}

// scale measures a value, counting a shared part each time it occurs, until the size passes limit.
type scale struct{ nodes, text, limit int64 }

func (s *scale) size() int64 { return s.text + s.nodes*bytesPerNode }

// add reports false when the value is too deep.
func (s *scale) add(v reflect.Value, depth int) bool {
	if depth > deepestValue {
		return false
	}
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	s.nodes++
	switch v.Kind() {
	case reflect.String:
		s.text += int64(v.Len())
	case reflect.Slice:
		if v.Type().Elem().Kind() == reflect.Uint8 {
			s.text += int64(v.Len())
			break
		}
		for i := 0; i < v.Len() && s.size() <= s.limit; i++ {
			if !s.add(v.Index(i), depth+1) {
				return false
			}
		}
	case reflect.Map:
		if v.Type() == plainMap && v.CanInterface() {
			return s.addEntries(v.Interface().(plain.Map), depth+1)
		}
		for entries := v.MapRange(); s.size() <= s.limit && entries.Next(); {
			if !s.add(entries.Key(), depth+1) || !s.add(entries.Value(), depth+1) {
				return false
			}
		}
	case reflect.Pointer, reflect.Struct:
		// Versions and certificates hold text of any length.
		s.text += int64(len(fmt.Sprint(v)))
	default:
	}
	return true
}

var plainMap = reflect.TypeFor[plain.Map]()

// addEntries is add for the kind of map that most values are, where reflection would copy each key and value.
func (s *scale) addEntries(entries plain.Map, depth int) bool {
	for key, value := range entries {
		if s.size() > s.limit {
			break
		}
		s.nodes++
		s.text += int64(len(key))
		if !s.add(reflect.ValueOf(value), depth) {
			return false
		}
	}
	return true
}
