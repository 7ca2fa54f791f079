package form

import (
	"strings"
	"testing"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/input/manifest"
	"haplab/internal/lynq/tmpl"
	"haplab/internal/protocol"
)

func firstEntry(t *testing.T, text string) (Editor, *Entry) {
	t.Helper()
	source := manifest.Source{Name: "form", Text: text}
	documents, problems := manifest.Parse(source, manifest.Options{})
	if problems.HasErrors() {
		t.Fatalf("%q: %v", text, problems)
	}
	f, problems := Read(documents[0], Options{Templates: tmpl.New(protocol.Limits{}, time.Now)})
	if f == nil {
		t.Fatalf("%q: %v", text, problems)
	}
	return NewEditor(source), f.Entries[0]
}

func edited(text string, edit diag.Edit) string {
	offset := func(line, column int) int {
		lines := strings.SplitAfter(text, "\n")
		return len(strings.Join(lines[:line-1], "")) + len(string([]rune(lines[line-1])[:column-1]))
	}
	from := offset(edit.Line, edit.Column)
	to := from
	if edit.EndLine > 0 {
		to = offset(edit.EndLine, edit.EndColumn)
	}
	return text[:from] + edit.Text + text[to:]
}

func TestAddAndRemove(t *testing.T) {
	for _, c := range []struct{ text, added, removed string }{
		{"- id: a\n  spec: {}", "- id: a\n  ignoreFields:\n    - \"$.b\"\n  spec: {}", "- id: a\n  ignoreFields:\n  spec: {}"},
		{"- id: a", "- ignoreFields:\n    - \"$.b\"\n  id: a", "- ignoreFields:\n  id: a"},
		{`- {id: é}`, `- {"ignoreFields": ["$.b"], id: é}`, `- {"ignoreFields": [], id: é}`},
		{"- id: a\n  ignoreFields:\n  - $.a # why", "- id: a\n  ignoreFields:\n  - $.a # why\n  - \"$.b\"", "- id: a\n  ignoreFields:\n  - \"$.b\""},
		{`- {id: é, ignoreFields: ['$.é']}`, `- {id: é, ignoreFields: ['$.é', "$.b"]}`, `- {id: é, ignoreFields: ["$.b"]}`},
		{`- {id: a, ignoreFields: [ ]}`, `- {id: a, ignoreFields: ["$.b" ]}`, `- {id: a, ignoreFields: [ ]}`},
		{"- id: a\n  ignoreFields: # none", "- id: a\n  ignoreFields: [\"$.b\"] # none", "- id: a\n  ignoreFields: [] # none"},
		{"- id: a\n  ignoreFields: null", "- id: a\n  ignoreFields: [\"$.b\"]", "- id: a\n  ignoreFields: []"},
	} {
		// A fence and an indent, as a paste has them, must not shift the edit.
		for _, margin := range []string{"", "    "} {
			paste := func(text string) string {
				return margin + strings.ReplaceAll("```yaml\njobs:\n"+text+"\n```", "\n", "\n"+margin)
			}
			editor, entry := firstEntry(t, paste(c.text))
			added := edited(paste(c.text), editor.Slot(entry).Fix("$.b")[0].Edits[0])
			if added != paste(c.added) {
				t.Errorf("adding to %q gave %q", c.text, added)
			}
			editor, entry = firstEntry(t, added)
			if removed := edited(added, *editor.Removal(entry, 0)); removed != paste(c.removed) {
				t.Errorf("removing from %q gave %q", c.added, removed)
			}
		}
	}
}

func TestBlockScalarIsNotEdited(t *testing.T) {
	editor, entry := firstEntry(t, "jobs:\n- id: a\n  ignoreFields:\n  - >-\n    $.a\n")
	if slot, removal := editor.Slot(entry), editor.Removal(entry, 0); slot != nil || removal != nil {
		t.Errorf("got %v and %v", slot, removal)
	}
}
