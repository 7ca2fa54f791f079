package render

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/base/texts"
	"haplab/internal/render/incremental"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// A binding ties a component to a watch for one render.
type binding struct {
	component *component
	source    string
	// store is the position of the watch in Program.watches.
	store int
	props *value.Map
	// instances are the active ones, in the order of the store, once evaluated says so.
	instances []*instance
	evaluated bool
}

var noProps = value.NewMap(types.AnyMap, 0).Freeze()

// bind gives every component its bindings, in order of watch key.
func (s *state) bind() *diag.Diagnostic {
	for _, c := range s.program.components {
		if c.Bindings.Value == "" {
			source := c.Source.Value
			s.next.bindings[c.name] = []*binding{{component: c, source: source, store: s.program.watchIndex(source), props: noProps}}
			continue
		}
		output, failure := s.write(s.program.bindings, bindingsPrefix+c.name)
		if failure != nil {
			failure.Message += fmt.Sprintf(" (in the bindingsTemplate of %q)", c.name)
			return failure
		}
		if err := s.readBindings(c, output.value); err != nil {
			return renderError(c.Bindings.Span(0, 0), fmt.Sprintf("the bindingsTemplate of %q %v", c.name, err))
		}
	}
	return nil
}

func (s *state) readBindings(c *component, output string) error {
	const quoted = 200
	var bound map[string]json.RawMessage
	if json.Unmarshal([]byte(output), &bound) != nil || bound == nil {
		return fmt.Errorf("must write exactly one JSON object, such as {}, but wrote %q", texts.Clip(output, quoted))
	}
	for _, source := range slices.Sorted(maps.Keys(bound)) {
		b := &binding{component: c, source: source, store: s.program.watchIndex(source)}
		if b.store < 0 {
			return fmt.Errorf("binds %q, which is not a watch%s", source, s.program.nearWatch(source))
		}
		if b.props, _ = incremental.Decode(bound[source]).(*value.Map); b.props == nil {
			return fmt.Errorf("must give %q a JSON object as its props, not %s", source, texts.Clip(string(bound[source]), quoted))
		}
		if _, has := b.props.Lookup("renderMode"); has {
			return fmt.Errorf("gives %q the prop renderMode, which is reserved", source)
		}
		s.next.bindings[c.name] = append(s.next.bindings[c.name], b)
	}
	return nil
}

func (p *Program) nearWatch(key string) string {
	var keys []string
	for _, w := range p.Config.Watches {
		keys = append(keys, w.Key.Value)
	}
	if slices.Contains(keys, key) {
		return ": it is optional, and removed because it is not served"
	}
	if near := spell.Nearest(key, keys); near != "" {
		return fmt.Sprintf("; did you mean %q?", near)
	}
	return ""
}
