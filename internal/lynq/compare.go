package lynq

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"haplab/internal/base/plain"
	"haplab/internal/lynq/cluster"
	"haplab/internal/lynq/ignore"
)

// line is one field in each state of the object that has it.
type line struct {
	// first is the field in the first of them, in the order below.
	first                  *cluster.Field
	template, live, result *cluster.Field
}

func valueOf(field *cluster.Field) any {
	if field == nil {
		return nil
	}
	return field.Value
}

// lines matches the fields of the template, the live object and the result, and puts them in reading order.
func (w *work) lines() []*line {
	byID := map[string]*line{}
	var lines []*line
	parents := map[string]bool{}
	add := func(object plain.Map, slot func(*line) **cluster.Field) {
		for _, field := range w.cluster.Fields(object) {
			for i, c := range field.ID {
				if c == '.' || c == '[' {
					parents[field.ID[:i]] = true
				}
			}
			if isBookkeeping(field) {
				continue
			}
			if byID[field.ID] == nil {
				byID[field.ID] = &line{first: &field}
				lines = append(lines, byID[field.ID])
			}
			*slot(byID[field.ID]) = &field
		}
	}
	add(w.object, func(l *line) **cluster.Field { return &l.template })
	add(w.inTemplateForm(w.live.Content()), func(l *line) **cluster.Field { return &l.live })
	add(w.inTemplateForm(w.result.Content()), func(l *line) **cluster.Field { return &l.result })
	// An empty mapping or list is a field only while no other state has anything in it.
	lines = slices.DeleteFunc(lines, func(l *line) bool { return parents[l.first.ID] && plain.Empty(l.first.Value) })
	slices.SortStableFunc(lines, readingOrder(lines))
	return lines
}

// readingOrder sorts keys by name, and keeps list items whole and in the order in which they first occur.
func readingOrder(lines []*line) func(a, b *line) int {
	ranks, keys := map[string]int{}, map[*line][]string{}
	for _, l := range lines {
		prefix := ""
		for _, step := range l.first.Steps {
			key, isKey := step.At.(string)
			if prefix += "\x00" + label(step); !isKey {
				if _, seen := ranks[prefix]; !seen {
					ranks[prefix] = len(ranks)
				}
				key = fmt.Sprintf("%09d", ranks[prefix])
			}
			keys[l] = append(keys[l], key)
		}
	}
	return func(a, b *line) int { return slices.Compare(keys[a], keys[b]) }
}

// label names a step for a reader: a key, or the keys of a list item in brackets.
func label(step cluster.Step) string {
	if key, ok := step.At.(string); ok {
		return key
	}
	var parts []string
	for _, key := range plain.Keys(step.Keys) {
		if value := fmt.Sprint(step.Keys[key]); key != "protocol" || value != "TCP" {
			parts = append(parts, value)
		}
	}
	return "[" + cmp.Or(strings.Join(parts, "/"), fmt.Sprint(step.At)) + "]"
}

// Name gives the field's labels as one text, such as spec.containers[app].image.
func (f Field) Name() string {
	var name strings.Builder
	for i, part := range f.Labels {
		if i > 0 && !strings.HasPrefix(part, "[") {
			name.WriteByte('.')
		}
		name.WriteString(part)
	}
	return name.String()
}

func (w *work) compare() []Field {
	inTemplate, inLive := w.coverage()
	conflicts := map[string]bool{}
	if refusal, ok := errors.AsType[*cluster.ConflictError](w.err); ok {
		for _, conflict := range refusal.Conflicts {
			conflicts[conflict.Field] = true
		}
	}
	asLynq, stored := w.differences(), w.storedValues()
	var fields []Field
	for _, l := range w.lines() {
		field := Field{
			Template: valueOf(l.template), Live: valueOf(l.live), Result: valueOf(l.result), AsLynq: asLynq[l.first.ID],
			Owners: w.result.Owners(*l.first), LiveOwners: w.live.Owners(*l.first),
			IgnoredBy: cmp.Or(inTemplate.of(l.template), inLive.of(cmp.Or(l.live, l.result))),
		}
		w.locate(&field, l)
		field.State = w.state(field, stored[l.first.ID], conflicts[l.first.ID])
		fields = append(fields, field)
	}
	return fields
}

// state takes the template's value as a server would store it.
func (w *work) state(field Field, stored any, conflicts bool) State {
	switch {
	case conflicts:
		return InConflict
	case field.Result == nil && field.Live != nil && (field.Template == nil || w.result == nil):
		return Removed
	case field.IgnoredBy != "" && w.ignores(w.live) && w.result != nil:
		return Kept
	case field.Template == nil && !slices.ContainsFunc(field.Owners, isApplier):
		return Unmanaged
	case plain.Equal(stored, field.Result):
		return Synced
	case w.err != nil:
		return Blocked
	}
	return Drifted
}

func isApplier(m cluster.Manager) bool { return m.Name == applyManager }

// differences returns the values that Lynq's code would send in place of ours, by field ID.
func (w *work) differences() map[string]any {
	if w.asLynq == nil {
		return nil
	}
	values := map[string]any{}
	for _, field := range w.cluster.Fields(w.asLynq) {
		values[field.ID] = field.Value
	}
	for _, field := range w.cluster.Fields(w.desired) {
		if plain.Equal(values[field.ID], field.Value) {
			delete(values, field.ID)
		}
	}
	return values
}

// covered maps places to the path that keeps them.
type covered struct{ whole, partly map[string]string }

func (c covered) add(place ignore.Place, path string) {
	c.whole[place.String()] = path
	for i := range place {
		c.partly[place[:i].String()] = path
	}
}

// of returns the path that keeps a field, or an item of a field that is one value.
func (c covered) of(field *cluster.Field) string {
	if field == nil || len(c.whole) == 0 {
		return ""
	}
	text := "$"
	for _, step := range field.Steps {
		if text += ignore.Spell(step.At); c.whole[text] != "" {
			return c.whole[text]
		}
	}
	return c.partly[text]
}

func (w *work) coverage() (inTemplate, inLive covered) {
	inTemplate, inLive = covered{map[string]string{}, map[string]string{}}, covered{map[string]string{}, map[string]string{}}
	for i, effect := range w.effects {
		path := w.entry.IgnoreFields[i].Text
		for _, pair := range slices.Concat(effect.Copied, effect.Dropped) {
			inTemplate.add(pair.Desired, path)
			if pair.InLive && w.ignores(w.live) {
				inLive.add(pair.Live, path)
			}
		}
	}
	return inTemplate, inLive
}

// locate names a field, and works out the path that would keep it. A list item is selected by position, as Lynq's
// guide does, unless the object has another item there before or after: then only a filter finds the same one.
func (w *work) locate(field *Field, l *line) {
	const template = 0
	states := []any{template: w.object, w.live.Content(), w.result.Content()}
	writable := true
	for _, step := range l.first.Steps {
		spelt := ignore.Spell(step.At)
		at := []any{step.At, step.At, step.At}
		if _, isKey := step.At.(string); !isKey {
			wanted := position(states[template], step.Keys)
			writable = writable && wanted >= 0
			for i, state := range states {
				found := position(state, step.Keys)
				if _, occupied := plain.Get(state, wanted); found != wanted && (found >= 0 || occupied) {
					spelt = filter(step.Keys)
				}
				at[i] = found
			}
		}
		for i := range states {
			states[i], _ = plain.Get(states[i], at[i])
		}
		field.Labels, field.Steps = append(field.Labels, label(step)), append(field.Steps, spelt)
	}
	if writable {
		field.Path = "$" + strings.Join(field.Steps, "")
	}
}

// position returns where the item with the given keys stands in a list, or -1.
func position(list any, keys plain.Map) int {
	items, _ := list.([]any)
	return slices.IndexFunc(items, func(item any) bool {
		for key, want := range keys {
			if got, _ := plain.Get(item, key); !plain.Equal(got, want) {
				return false
			}
		}
		return true
	})
}

func filter(keys plain.Map) string {
	var tests []string
	for _, key := range plain.Keys(keys) {
		value := fmt.Sprint(keys[key])
		if text, ok := keys[key].(string); ok {
			value = ignore.Quote(text)
		}
		tests = append(tests, "@."+key+"=="+value)
	}
	return "[?(" + strings.Join(tests, " && ") + ")]"
}
