package timeline

import (
	"reflect"
	"slices"

	"haplab/internal/base/plain"
	"haplab/internal/base/texts"
	"haplab/internal/cluster/schema"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
)

// Edits say what a user did to the resources during a recording.
type Edits struct {
	Changed []Edit `json:"changed,omitempty"`
	// Stray is the start of the first new object that no step can hold, for lack of an apiVersion, a kind or a name.
	Stray string `json:"stray,omitempty"`
}

// Edit is an object that is not the same throughout a recording.
type Edit struct {
	Ref protocol.ObjectRef `json:"ref"`
	// Versions holds the object when the recording began, at the last step, and now. Each is null where it did not exist.
	Versions []any `json:"versions" ts:"nonnull"`
	// Text is its YAML now, unless it was deleted.
	Text string `json:"text,omitempty"`
}

func refOf(o *manifest.Object) protocol.ObjectRef {
	return protocol.ObjectRef{APIVersion: o.APIVersion, Kind: o.Kind, Namespace: o.Namespace, Name: o.Name}
}

// history is one object at the start, at the last step and now.
type history [3]*manifest.Object

// FindEdits compares the resources at the start of a recording, at its last step, and now.
func FindEdits(starting, recorded, current []manifest.Object) *Edits {
	edits := &Edits{}
	var order []*history
	histories, oldStrays := map[protocol.ObjectRef]*history{}, map[string]bool{}
	for version, objects := range [][]manifest.Object{starting, recorded, current} {
		for i := range objects {
			o := &objects[i]
			if o.APIVersion == "" || o.Kind == "" || o.Name == "" {
				if text := plain.JSON(o.Data); version < 2 {
					oldStrays[text] = true
				} else if edits.Stray == "" && !oldStrays[text] {
					edits.Stray = texts.Clip(o.Source(), 200)
				}
				continue
			}
			// An object stays the same one under another version of its group. Of two the later one counts, as in a store.
			identity := refOf(o)
			identity.APIVersion = schema.Group(o.APIVersion)
			if histories[identity] == nil {
				histories[identity] = &history{}
				order = append(order, histories[identity])
			}
			histories[identity][version] = o
		}
	}
	for _, h := range order {
		if slices.ContainsFunc(h[1:], func(o *manifest.Object) bool { return !sameData(o, h[0]) }) {
			edits.Changed = append(edits.Changed, h.edit())
		}
	}
	return edits
}

func sameData(a, b *manifest.Object) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Content == b.Content || reflect.DeepEqual(a.Data, b.Data)
}

func (h *history) edit() Edit {
	edit := Edit{Versions: make([]any, len(h))}
	for i, o := range h {
		if o != nil {
			edit.Ref, edit.Versions[i] = refOf(o), o.Data
		}
	}
	if now := h[2]; now != nil {
		edit.Text = now.Source()
	}
	return edit
}
