package manifest

import (
	"haplab/internal/input/yaml"
)

// Trees parses objects again for their places, and keeps the last tree. Objects that were read as one
// piece, such as those of the keyed form, then cost one parse together. The zero value is ready for use.
type Trees struct {
	piece yaml.Piece
	root  *yaml.Node
}

// Attach returns the object with its tree at hand, so that Node and FieldPlace parse nothing.
func (t *Trees) Attach(o *Object) *Object {
	if o.piece.File == nil {
		return o
	}
	if t.piece != o.piece {
		t.piece, t.root = o.piece, o.piece.Reparse()
	}
	last, _ := t.root.Find(o.path...)
	return &Object{Content: o.Content, Key: o.Key, node: last.Value}
}
