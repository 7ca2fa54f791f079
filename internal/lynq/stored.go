package lynq

import (
	"encoding/base64"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/lynq/cluster"
	"haplab/internal/lynq/ignore"
)

// A server stores some values in another form than they are sent in. This file keeps that from looking like drift.

// writtenStringData returns the stringData of the entry's Secret, if it is one.
func (w *work) writtenStringData() plain.Map {
	if !cluster.IsSecret(w.object) {
		return nil
	}
	return plain.At[plain.Map](w.object, "stringData")
}

// inTemplateForm shows the values of a stored Secret under stringData, where the template has them.
func (w *work) inTemplateForm(stored plain.Map) plain.Map {
	data, stringData := plain.Map{}, plain.Map{}
	for key := range w.writtenStringData() {
		if encoded, ok := plain.At[plain.Map](stored, "data")[key].(string); ok {
			text, _ := base64.StdEncoding.DecodeString(encoded)
			data[key], stringData[key] = nil, string(text)
		}
	}
	if len(stringData) == 0 {
		return stored
	}
	shown := plain.MergePatch(stored, plain.Map{"data": data, "stringData": stringData})
	if plain.Empty(shown["data"]) {
		delete(shown, "data")
	}
	return shown
}

// storedValues returns the template's values as a server would store them, by field ID.
func (w *work) storedValues() map[string]any {
	values := map[string]any{}
	if w.object != nil {
		for _, field := range w.cluster.Fields(cluster.WithStoredQuantities(w.object)) {
			values[field.ID] = field.Value
		}
	}
	return values
}

// noteStringData warns of a path into data that seems to keep a value which stringData overwrites.
func (r *run) noteStringData(w *work) {
	sent := plain.At[plain.Map](w.desired, "stringData")
	for i, effect := range w.effects {
		for _, key := range plain.Keys(w.writtenStringData()) {
			covers := func(pair ignore.Pair) bool {
				place := pair.Live
				return pair.InLive && len(place) > 0 && place[0] == "data" && (len(place) == 1 || place[1] == key)
			}
			if sent[key] != nil && slices.ContainsFunc(effect.Copied, covers) {
				r.note(w, diag.Warning, w.entry.Place("ignoreFields", i), "%s does not keep %s: a server writes stringData over data. Ignore %s instead",
					w.entry.IgnoreFields[i].Text, key, ignore.Place{"stringData", key}).Coded(diag.LynqIgnorePath)
				break
			}
		}
	}
}

// noteVersion warns that the live object and the template may not have the same fields.
func (r *run) noteVersion(w *work) {
	live, written := plain.At[string](w.live.Content(), "apiVersion"), plain.At[string](w.object, "apiVersion")
	if live != "" && live != written {
		r.note(w, diag.Warning, w.entry.Place("spec", "apiVersion"),
			"the live %s is given as %s, and the form writes %s. A server converts between them and haplab does not, "+
				"so a field that only one has may wrongly seem missing or removed. Get the object as %[3]s", w.key(), live, written).
			Coded(diag.LynqSchema)
	}
}
