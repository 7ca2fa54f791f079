package manifest

import (
	"haplab/internal/base/diag"
	"haplab/internal/input/paste"
	"haplab/internal/input/yaml"
)

// Parse cleans up pasted text and returns its documents, without the empty and the broken ones.
func Parse(src Source, opt Options) ([]*yaml.Node, diag.List) {
	var diags diag.List
	out := &yaml.Reporter{Class: opt.Class, Diags: &diags}
	f := open(src, opt, out)
	if f == nil {
		return nil, diags
	}
	roots := cleaned(f, out).Trees(opt.Overridden, out)
	return roots, diags
}

// Verbatim returns a whole source as one string, for a bare template. It is nil when the source is too large.
func Verbatim(src Source, opt Options) (*yaml.Node, diag.List) {
	var diags diag.List
	f := open(src, opt, &yaml.Reporter{Class: opt.Class, Diags: &diags})
	if f == nil {
		return nil, diags
	}
	return f.Verbatim(), nil
}

// open returns nil when the source is too large.
func open(src Source, opt Options, out *yaml.Reporter) *yaml.File {
	f, tooLarge := yaml.Open(src.Name, src.Text, opt.Limits)
	if tooLarge != nil {
		out.Report(yaml.Piece{File: f}, *tooLarge)
		return nil
	}
	return f
}

// cleaned returns the file without what came along when it was copied, or f itself if there is no sign of that.
func cleaned(f *yaml.File, out *yaml.Reporter) *yaml.File {
	if !paste.MayNeedCleaning(f.Text, f.Lines) {
		return f
	}
	result := paste.Clean(f.Text)
	if line := result.ExampleLine; line > 0 {
		at := f.Lines.Start(line)
		out.Report(yaml.Piece{File: f}, yaml.Problem{Start: at, Code: diag.SkippedDocument,
			Message: "this stands in the notes that Helm prints after the manifests, so it is left out: remove the notes to have it read"})
	}
	return f.Shifted(result.Text, result.Shifts)
}
