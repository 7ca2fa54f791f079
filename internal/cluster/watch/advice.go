package watch

import (
	"fmt"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/spell"
	"haplab/internal/cluster/schema"
	"haplab/internal/input/config"
	"haplab/internal/template/types"
)

const (
	dotHint     = "a dot splits a key unless it is escaped, even in brackets"
	pointerHint = "it is a JSON pointer, and keys are separated by dots here"
	dollarHint  = "a path starts at the object, without $"
)

func listHint(keys []string) string {
	return strings.Join(keys, ".") + " is a list, which needs a subscript"
}

// advise warns of the paths and selectors that parse, but cannot do what was meant.
func (w *Watch) advise(problems *diag.List) {
	for i, path := range w.Index {
		w.adviseOnPath(path, i, problems)
	}
	if w.Field != nil && !w.adviseOnOperator(problems) {
		w.adviseOnPath(w.Field.Path, -1, problems)
	}
	for _, text := range w.Entry.IgnoreFields {
		if trim, err := ParseTrim(text.Value); err == nil && trim.Keys() != nil {
			w.adviseOnTrim(text, trim.Keys(), problems)
		}
	}
}

// adviseOnPlural warns of a plural that its group does not have, while it has one much like it.
func (w *Watch) adviseOnPlural(schemas *schema.Set, problems *diag.List) (warned bool) {
	plurals := knownPlurals(w.APIVersion)
	for _, s := range schemas.All() {
		if s.Plural != "" && schema.Group(s.APIVersion) == schema.Group(w.APIVersion) {
			plurals = append(plurals, s.Plural)
		}
	}
	meant := schema.PluralOf(w.Plural)
	if !slices.Contains(plurals, meant) {
		// Without a list of all that a group has, another of its types may look like a typo.
		if meant = spell.Nearest(w.Plural, plurals); !isTypo(w.Plural, meant) || w.Entry.Optional {
			return false
		}
	}
	if slices.Contains(plurals, w.Plural) {
		return false
	}
	text := w.Entry.Resources
	respell(problems.Warnf(diag.Config, text.Place(), "%s %s is no resource of %s, so a cluster would not serve the watch",
		w.setting("resources"), quote(w.Plural), w.APIVersion).Coded(diag.UnservedWatch), text, meant)
	return true
}

func (w *Watch) adviseOnPath(path *Path, at int, problems *diag.List) {
	if trim := w.trimming(path); trim != nil {
		w.warnOfPath(at, "the field is trimmed by "+quote(trim.Text)+" before it is read", "", problems)
	} else if hint, right := w.misspelling(path); hint != "" {
		w.warnOfPath(at, hint, right, problems)
	}
}

// warnOfPath warns of the index path at a position, or of the field selector's path at -1.
func (w *Watch) warnOfPath(at int, hint, right string, problems *diag.List) {
	field, text := "fieldSelector", w.Entry.FieldSelector
	var path *Path
	if at >= 0 {
		field, text, path = "indexBy", w.Entry.IndexBy[at], w.Index[at]
	} else {
		path = w.Field.Path
	}
	warning := problems.Warnf(diag.Config, text.Place(), "%s %s finds nothing, so no object enters the store: %s", w.setting(field), quote(path.Text), hint).
		Coded(diag.IndexFindsNothing)
	if right != "" {
		warning.Message += "; write " + quote(right)
		warning.Fixes = w.respelling(at, right)
	}
}

func (w *Watch) respelling(at int, right string) []diag.Fix {
	if at >= 0 {
		return Replacing(w.Entry.IndexBy[at].Node, right)
	}
	return Replacing(w.Entry.FieldSelector.Node, right+"="+w.Field.Value)
}

// trimming returns the trim that removes what a path reads, or nil.
func (w *Watch) trimming(path *Path) *Trim {
	if i := slices.IndexFunc(w.Trims, func(t *Trim) bool { return t.covers(path) }); i >= 0 {
		return w.Trims[i]
	}
	return nil
}

// misspelling says why a path finds nothing in any object of the watch, and how it was meant, if that can be told.
func (w *Watch) misspelling(path *Path) (hint, right string) {
	keys := path.Keys()
	switch {
	case strings.HasPrefix(path.Text, "$"):
		return dollarHint, repairPath(path.Text)
	case strings.HasPrefix(path.Text, "/"):
		return pointerHint, spellPath(pointerKeys(path.Text))
	case isSplitLabel(keys):
		// A doubled backslash is YAML's spelling inside double quotes only.
		if strings.Contains(path.Text, `\\.`) {
			return "outside double quotes a dot is escaped with one backslash", spellPath(joinLabel(keys))
		}
		return dotHint, spellPath(joinLabel(keys))
	case path.isNamespace() && !w.Namespaced:
		return w.Plural + " are cluster-scoped and have no namespace", ""
	case w.Type.State != schema.Typed:
		return "", ""
	}
	switch reached, depth := follow(w.Type.T, keys); {
	case depth == len(keys):
	case reached.Kind == types.KindSlice:
		return listHint(keys[:depth]), spellPath(subscripted(keys, depth))
	case reached.Kind == types.KindMap && reached.Elem.IsScalar() && depth < len(keys)-1:
		return dotHint, spellPath(append(keys[:depth], strings.Join(keys[depth:], ".")))
	default:
		if near := nearField(reached, keys[depth]); near != "" {
			hint = fmt.Sprintf("the schema has no field %q there", keys[depth])
			keys[depth] = near
			return hint, spellPath(keys)
		}
	}
	return "", ""
}

// follow goes through struct fields by their JSON names, and returns the type reached and the number of keys used.
func follow(t *types.Type, keys []string) (reached *types.Type, depth int) {
	for ; depth < len(keys); depth++ {
		i := slices.IndexFunc(t.Fields, func(f types.Field) bool { return f.JSON == keys[depth] })
		if i < 0 {
			break
		}
		t = t.Fields[i].Type
	}
	return t, depth
}

// nearField gives the field of a struct that key is a typo of. Another unknown key may well be in the
// objects, which are stored whole, whatever the schema says.
func nearField(t *types.Type, key string) string {
	if t.Note.Missing != nil && t.Note.Missing(key) != "" {
		return ""
	}
	names := make([]string, len(t.Fields))
	for i, f := range t.Fields {
		names[i] = f.JSON
	}
	return spell.Nearest(key, names)
}

// adviseOnOperator warns of a field selector that was written as if it had kubectl's operators.
func (w *Watch) adviseOnOperator(problems *diag.List) (warned bool) {
	text, path, value := w.Entry.FieldSelector, w.Field.Path.Text, w.Field.Value
	warn := func(format string, args ...any) *diag.Diagnostic {
		return problems.Warnf(diag.Config, text.Place(), "%s %s %s", w.setting("fieldSelector"), quote(text.Value), fmt.Sprintf(format, args...)).
			Coded(diag.SuspectFieldSelector)
	}
	_, afterComma, _ := strings.Cut(value, ",")
	switch {
	case strings.HasSuffix(path, "!"):
		warn("looks for a key that ends in !, because there is no operator but =: filter in the template instead")
	case strings.Contains(afterComma, "="):
		warn("compares %s with the whole of %q, because a field selector is one path=value: test the rest in the template", path, value)
	case strings.HasPrefix(value, "="):
		respell(warn("compares %s with %q, because it is split at the first =", path, value), text, path+"="+strings.TrimSpace(value[1:]))
	case len(value) >= 2 && value[0] == value[len(value)-1] && strings.ContainsAny(value[:1], `"'`):
		respell(warn("compares %s with a value that includes the quotes", path), text, path+"="+value[1:len(value)-1])
	default:
		return false
	}
	return true
}

// adviseOnTrim warns of a path of keys that the schema shows to remove nothing from the objects.
func (w *Watch) adviseOnTrim(text config.Text, keys []string, problems *diag.List) {
	if w.Schema == nil || isSplitLabel(keys) {
		return
	}
	if depth := w.Schema.ListAt(keys); depth > 0 {
		respell(problems.Warnf(diag.Config, text.Place(), "%s %s leaves the field in the stored objects: %s",
			w.setting("ignoreFields"), quote(text.Value), listHint(keys[:depth])).
			Coded(diag.IneffectiveIgnore), text, spellTrim(subscripted(keys, depth)))
	}
}

// parseTrims parses a list of ignored fields, and warns of those that remove nothing by their form.
func parseTrims(texts []config.Text, setting string, problems *diag.List) []*Trim {
	var trims []*Trim
	for _, text := range texts {
		warn := func(hint, right string) {
			respell(problems.Warnf(diag.Config, text.Place(), "%s %s removes nothing: %s", setting, quote(text.Value), hint).
				Coded(diag.IneffectiveIgnore), text, right)
		}
		trim, err := ParseTrim(text.Value)
		if err != nil {
			warn(err.Error(), repairTrim(text.Value))
			continue
		}
		trims = append(trims, trim)
		switch keys := trim.Keys(); {
		case strings.HasPrefix(text.Value, "$"):
			warn(dollarHint, strings.TrimLeft(text.Value, "$."))
		case strings.HasPrefix(text.Value, "/"):
			warn(pointerHint, spellTrim(pointerKeys(text.Value)))
		case strings.Contains(text.Value, `\.`):
			var right string
			if path, err := ParsePath(text.Value); err == nil {
				right = spellTrim(path.Keys())
			}
			warn("unlike in indexBy, a backslash is no escape here, and a key with dots goes in brackets", right)
		case isSplitLabel(keys):
			warn("a dot splits a key unless the key is in brackets", spellTrim(joinLabel(keys)))
		}
	}
	return trims
}

// respell adds the right spelling of a text, if there is one, to a diagnostic about it.
func respell(d *diag.Diagnostic, text config.Text, right string) {
	if right != "" {
		d.Message += "; write " + quote(right)
		d.Fixes = Replacing(text.Node, right)
	}
}
