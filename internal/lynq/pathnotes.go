package lynq

import (
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/lynq/ignore"
)

// notePath says where an entry's path i did less than it seems to ask for.
func (r *run) notePath(w *work, i int) {
	path, effect, at := w.entry.IgnoreFields[i], w.effects[i], w.entry.Place("ignoreFields", i)
	if effect.Matched() {
		r.withdrawNoMatch(at)
	} else {
		r.noteNoMatch(w, i)
	}
	if len(effect.Unwritten) > 0 && len(effect.Copied) == 0 {
		r.note(w, diag.Warning, at, "%s keeps nothing: %s", path.Text, effect.Why).Coded(diag.LynqIgnorePath)
	}
	if effect.Padded {
		r.note(w, diag.Warning, at, "%s indexes a list that the template lacks, so Lynq makes one with nulls in it. Ignore the whole list instead", path.Text).
			Coded(diag.LynqIgnorePath)
	}
	if !w.ignores(w.live) {
		return
	}
	if len(effect.Dropped) > 0 {
		place := effect.Dropped[0].Desired
		if _, there := plain.Get(w.live.Data, place...); there {
			r.note(w, diag.Warning, at, "%s selects %s in the template, but not in the live object, so that field is left out", path.Text, place).
				Coded(diag.LynqIgnorePath)
		} else {
			r.note(w, diag.Info, at, "the live object has no %s, so the template's value is left out and is never added", place).
				Coded(diag.LynqIgnorePath)
		}
	}
	for _, pair := range effect.Copied {
		if live, template := itemNames(w.live.Data, pair.Live), itemNames(w.object, pair.Desired); live != template && live != "" && template != "" {
			r.note(w, diag.Warning, at, "%s goes by position, and copies from %q in the live object to %q in the template. Select the item with a filter such as [?(@.name=='%s')]",
				path.Text, live, template, template[strings.LastIndex(template, "/")+1:]).Coded(diag.LynqIgnorePath)
			break
		}
	}
}

// itemNames joins the names of the list items on the way to a place.
func itemNames(object plain.Map, place ignore.Place) string {
	var names []string
	for i, step := range place {
		if _, isItem := step.(int); isItem {
			if name := plain.At[string](object, append(slices.Clone(place[:i+1]), "name")...); name != "" {
				names = append(names, name)
			}
		}
	}
	return strings.Join(names, "/")
}

const matchesNothing = " matches nothing, and is skipped"

// withdrawNoMatch takes back the warning about a path that was only waiting for its field. The earlier steps keep their notes.
func (r *run) withdrawNoMatch(at diag.Place) {
	if !r.unmatched[at] {
		return
	}
	delete(r.unmatched, at)
	r.result.Diagnostics = slices.DeleteFunc(r.result.Diagnostics, func(d diag.Diagnostic) bool {
		return d.Place == at && strings.Contains(d.Message, matchesNothing)
	})
}

func (r *run) noteNoMatch(w *work, i int) {
	path, at := w.entry.IgnoreFields[i], w.entry.Place("ignoreFields", i)
	known := plain.MergePatch(w.live.Content(), w.object)
	delete(known, "status")
	r.spend(at, stepsPerValue*plain.Count(known))
	nearest, likely := path.Nearest(known)
	r.unmatched[at] = true
	n := r.note(w, diag.Warning, at, "%s%s", path.Text, matchesNothing)
	n.Code = diag.LynqIgnorePath
	if nearest != "" {
		n.Message += ". The nearest path that matches is " + nearest
	}
	if likely {
		n.Fixes = r.editor.Replacement(w.entry, i, "Change to "+nearest, nearest)
	}
}
