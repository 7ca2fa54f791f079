package watch

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/cluster/store"
	"haplab/internal/input/manifest"
	"haplab/internal/input/yaml"
	"haplab/internal/template/types"
)

// CompleteSetting is how a message names the setting. The page offers to turn it on beside any diagnostic that does.
const CompleteSetting = `--complete ("Complete as a cluster would")`

// Title names an object for a message, such as "Service shop/web".
func Title(c *manifest.Content) string {
	id := store.ID{Namespace: c.Namespace, Name: cmp.Or(c.Name, "(no name)")}
	return strings.TrimSpace(c.Kind + " " + id.String())
}

// Explain says why the watch refused an object, as the end of a sentence about that object, and offers
// changes to the object or the config that would let it pass that step.
func (w *Watch) Explain(o *manifest.Object, r Refusal) (why string, fixes []diag.Fix) {
	has := func(what string) string {
		if r.Present {
			return fmt.Sprintf("its %s is %.80q", what, r.Got)
		}
		return "it has no " + what
	}
	switch r.Reason {
	case WrongKind:
		if w.Kind == "" {
			return fmt.Sprintf("its kind is %s, and the watch takes %s", o.Kind, w.Plural), nil
		}
		return fmt.Sprintf("its kind is %s, and the watch takes %s", o.Kind, w.Kind), Setting(o, w.Kind, "kind")
	case WrongVersion:
		return fmt.Sprintf("its apiVersion is %s, and the watch takes only %s", o.APIVersion, w.APIVersion), Setting(o, w.APIVersion, "apiVersion")
	case OutsideNamespaces:
		return fmt.Sprintf("%s, and the watch is limited to %s", has("namespace"), strings.Join(w.Namespaces, ", ")),
			Setting(o, w.Namespaces[0], "metadata", "namespace")
	case LabelMismatch:
		label := w.Labels[r.At]
		return fmt.Sprintf("%s, and labelSelector needs %s=%s", has("label "+label.Key), label.Key, label.Value),
			Setting(o, label.Value, "metadata", "labels", label.Key)
	case FieldMismatch:
		path := w.Field.Path
		if !r.Present {
			if hint, fixes := w.explainMissing(o, path, -1); hint != "" {
				return fmt.Sprintf("fieldSelector finds nothing at %s: %s", quote(path.Text), hint), fixes
			}
		}
		return fmt.Sprintf("%s, and fieldSelector needs %q", has(path.Text), w.Field.Value), w.selecting(o)
	case MissingIndex:
		path := w.Index[r.At]
		if hint, fixes := w.explainMissing(o, path, r.At); hint != "" {
			return fmt.Sprintf("indexBy finds nothing at %s: %s", quote(path.Text), hint), fixes
		}
		if path.isNamespace() && w.Namespaced {
			return "it has no metadata.namespace, which indexBy needs. Give it one, name a default namespace " +
					"(under Settings, or with --namespace), or use " + CompleteSetting,
				Setting(o, "default", "metadata", "namespace")
		}
		return fmt.Sprintf("it has no %s, which indexBy needs", path.Text), nil
	}
	return "", nil
}

// Cause is the place of the setting by which the watch refused an object.
func (w *Watch) Cause(r Refusal) diag.Place {
	switch r.Reason {
	case WrongVersion:
		return w.Entry.APIVersions[0].Place()
	case OutsideNamespaces:
		return w.Entry.Namespaces[0].Place()
	case LabelMismatch:
		return w.Entry.LabelSelector.Place()
	case FieldMismatch:
		return w.Entry.FieldSelector.Place()
	case MissingIndex:
		return w.Entry.IndexBy[r.At].Place()
	default:
		return w.Entry.Resources.Place()
	}
}

// explainMissing looks for a cause other than that the object simply lacks the field.
// at is the path's position in indexBy, or -1 for the field selector.
func (w *Watch) explainMissing(o *manifest.Object, path *Path, at int) (hint string, fixes []diag.Fix) {
	if trim := w.trimming(path); trim != nil && o.Key == "" {
		return "the field is trimmed by " + quote(trim.Text), nil
	}
	hint, right := w.misspelling(path)
	if hint == "" {
		hint, right = misspellingIn(o.Data, path)
	}
	if right != "" {
		return hint + "; write " + quote(right), w.respelling(at, right)
	}
	if keys := path.Keys(); hint == "" && keys != nil {
		// The mistake may be the object's.
		parent, depth := descend(o.Data, keys)
		if mapping, ok := parent.(map[string]any); ok && depth < len(keys) {
			if near := spell.Nearest(keys[depth], slices.Sorted(maps.Keys(mapping))); near != "" {
				return fmt.Sprintf("the object has %q, not %q", near, keys[depth]), Replacing(o.Node().Get(keys[:depth]...).Pair(near).Key, keys[depth])
			}
		}
	}
	return hint, nil
}

// misspellingIn finds a path that would lead somewhere in this object if it were written otherwise.
func misspellingIn(data map[string]any, path *Path) (hint, right string) {
	keys := path.Keys()
	parent, depth := descend(data, keys)
	if depth == len(keys) {
		return "", ""
	}
	switch parent := parent.(type) {
	case []any:
		return listHint(keys[:depth]), spellPath(subscripted(keys, depth))
	case map[string]any:
		for end := len(keys); end > depth+1; end-- {
			joined := strings.Join(keys[depth:end], ".")
			if _, found := parent[joined]; found {
				return dotHint, spellPath(slices.Concat(keys[:depth], []string{joined}, keys[end:]))
			}
		}
	}
	return "", ""
}

// descend follows keys as far as they lead, and returns what it reached and how many it used.
func descend(value any, keys []string) (reached any, depth int) {
	for ; depth < len(keys); depth++ {
		mapping, _ := value.(map[string]any)
		next, found := mapping[keys[depth]]
		if !found {
			break
		}
		value = next
	}
	return value, depth
}

// IsByNamespace reports whether the first key of a read is a namespace.
func (w *Watch) IsByNamespace() bool { return len(w.Index) > 0 && w.Index[0].isNamespace() }

func (p *Path) isNamespace() bool { return slices.Equal(p.Keys(), []string{"metadata", "namespace"}) }

// Setting offers to give an object's field a value.
func Setting(o *manifest.Object, text string, keys ...string) []diag.Fix {
	edit, ok := o.Node().Setting(keys, text)
	if !ok {
		return nil
	}
	return []diag.Fix{{Title: fmt.Sprintf("Set %s to %s", keys[len(keys)-1], strconv.Quote(text)), Edits: []diag.Edit{edit}}}
}

// selecting offers to give an object the value that the field selector needs, in the type of that field.
func (w *Watch) selecting(o *manifest.Object) []diag.Fix {
	keys, text := w.Field.Path.Keys(), w.Field.Value
	if keys == nil {
		return nil
	}
	written := types.KindString
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && Text(n) == text {
		written = types.KindInt64
	} else if text == "true" || text == "false" {
		written = types.KindBool
	}
	switch kind := cmp.Or(w.kindAt(o, keys), written); {
	case kind == types.KindString:
		return Setting(o, text, keys...)
	case kind != written:
		return nil
	}
	edit, ok := o.Node().SettingJSON(keys, text)
	if !ok {
		return nil
	}
	return []diag.Fix{{Title: "Set " + keys[len(keys)-1] + " to " + text, Edits: []diag.Edit{edit}}}
}

// kindAt tells whether a field is a string, a bool or a number (as int64): by the schema, or else by the value that it has.
// It gives KindInvalid where neither tells.
func (w *Watch) kindAt(o *manifest.Object, keys []string) types.Kind {
	t, depth := follow(w.Type.T, keys)
	if t.Kind == types.KindPointer && depth == len(keys) || t.Kind == types.KindMap && depth == len(keys)-1 {
		t, depth = t.Elem, len(keys)
	}
	if depth == len(keys) && t.IsNumeric() {
		return types.KindInt64
	} else if depth == len(keys) && t.IsScalar() {
		return t.Kind
	}
	if keys[0] == "metadata" && len(keys) > 2 {
		return types.KindString
	}
	if value, depth := descend(o.Data, keys); depth == len(keys) {
		switch value.(type) {
		case string:
			return types.KindString
		case bool:
			return types.KindBool
		case int64, float64:
			return types.KindInt64
		}
	}
	return types.KindInvalid
}

// Replacing offers to change a scalar.
func Replacing(n *yaml.Node, text string) []diag.Fix {
	edit, ok := n.Replacement(text)
	if !ok {
		return nil
	}
	return []diag.Fix{{Title: "Change to " + text, Edits: []diag.Edit{edit}}}
}
