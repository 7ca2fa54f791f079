package timeline

import (
	"fmt"
	"testing"

	"haplab/internal/input/manifest"
)

func TestEditsAreFoundObjectByObject(t *testing.T) {
	const (
		web = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\n"
		api = "apiVersion: v1\nkind: Service\nmetadata:\n  name: api\n"
	)
	objectsOf := func(text string) []manifest.Object {
		objects, _ := new(manifest.Reader).Read([]manifest.Source{{Text: text}}, manifest.Options{})
		return objects.Items
	}
	for after, want := range map[string]string{
		"```yaml\n# same\n" + web + "```\n": "",
		"# new\n" + api:                     "delete web;# new\n" + api,
		web + "---\nkind: Service\n":        "stray kind: Service\n",
		web + "---\n" + web + "a: 1\n":      web + "a: 1\n",
		"kind: ServiceList\napiVersion: v1\nitems:\n- metadata: {name: web}\n- metadata:\n    name: api\n": api,
		"- &a {apiVersion: v1, kind: Service, metadata: {name: web}}\n- <<: *a\n  metadata: {name: api}\n": api,
	} {
		edits, got := FindEdits(objectsOf(web), objectsOf(web), objectsOf(after)), ""
		for _, edit := range edits.Changed {
			if got += edit.Text; edit.Versions[2] == nil {
				got += fmt.Sprintf("delete %s;", edit.Ref.Name)
			}
		}
		if edits.Stray != "" {
			got += "stray " + edits.Stray
		}
		if got != want {
			t.Errorf("%q:\n got %q\nwant %q", after, got, want)
		}
	}
}
