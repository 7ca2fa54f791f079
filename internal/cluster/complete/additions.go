package complete

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/base/texts"
	"haplab/internal/cluster/schema"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
)

// Additions is what completing the cluster did to one object.
type Additions struct {
	// MadeFor names what called for an object that nobody wrote, and Text is that object as YAML.
	MadeFor string `json:"madeFor,omitempty"`
	Text    string `json:"text,omitempty"`
	// Source is the place of what called for it.
	Source diag.Place `json:"-"`
	// Fields lists how a written object changed, and Fix writes the added fields into its text.
	Fields []AddedField `json:"fields,omitempty"`
	Fix    *diag.Fix    `json:"fix,omitempty"`
}

// AddedField is a field that completion set or removed.
type AddedField struct {
	Path string `json:"path"`
	// Value is JSON. It is empty for a field that was removed, and hides the values of a Secret.
	Value string `json:"value,omitempty"`
}

func (s *server) Additions(position int, trees *manifest.Trees) *Additions {
	written := s.Objects.Items
	if position >= len(written) {
		made := s.result.Made[position-len(written)]
		added := &Additions{MadeFor: "the config's default certificate", Text: yaml.Marshal(made.Data)}
		if made.For != nil {
			added.MadeFor, added.Source = watch.Title(made.For.Content), made.For.Place()
		}
		return added
	}
	o := &written[position]
	d := differ{root: trees.Attach(o).Node(), secret: o.Kind == "Secret"}
	if d.compare(nil, "", o.Data, s.result.Objects.Items[position].Data); d.fields == nil {
		return nil
	}
	added := &Additions{Fields: d.fields}
	if d.edits != nil {
		added.Fix = &diag.Fix{Title: "Copy into the editor", Edits: d.edits}
	}
	return added
}

type differ struct {
	root   *yaml.Node
	secret bool
	fields []AddedField
	edits  []diag.Edit
}

func (d *differ) compare(path []any, name string, before, after any) {
	oldMap, wasMap := before.(map[string]any)
	newMap, isMap := after.(map[string]any)
	oldList, _ := before.([]any)
	newList, _ := after.([]any)
	switch {
	case wasMap && isMap:
		for _, key := range plain.Keys(oldMap) {
			if _, kept := newMap[key]; !kept && oldMap[key] != nil {
				d.fields = append(d.fields, AddedField{Path: strings.TrimPrefix(name+schema.Step(key), ".")})
			}
		}
		for _, key := range plain.Keys(newMap) {
			d.compare(append(slices.Clip(path), key), name+schema.Step(key), oldMap[key], newMap[key])
		}
	case len(oldList) > 0 && len(oldList) == len(newList):
		for i := range oldList {
			d.compare(append(slices.Clip(path), i), name+"["+strconv.Itoa(i)+"]", oldList[i], newList[i])
		}
	case reflect.DeepEqual(before, after):
	case d.secret && path[0] == "data":
		d.fields = append(d.fields, AddedField{name[1:], "(from stringData)"})
	default:
		value := plain.JSON(after)
		d.fields = append(d.fields, AddedField{strings.TrimPrefix(name, "."), texts.Clip(value, 200)})
		d.write(path, value)
	}
}

// write adds the edit that gives a field a value. JSON fits on a line, in a block as between braces.
func (d *differ) write(path []any, value string) {
	key, _ := path[len(path)-1].(string)
	parent := d.root
	if len(path) > 1 {
		entry, _ := d.root.Find(path[:len(path)-1]...)
		parent = entry.Value
	}
	edit, ok := parent.SettingJSON([]string{key}, value)
	// An alias makes one text stand for several parts.
	if ok && !slices.Contains(d.edits[max(len(d.edits)-100, 0):], edit) {
		d.edits = append(d.edits, edit)
	}
}
