package doctest

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"strings"
	"testing"
)

func TestWhichBlocksAreInputs(t *testing.T) {
	const open, c, r = "<div class=pg-embed markdown>\n", "~~~\nC\n~~~\n", "~~~\nR\n~~~\n"
	for name, page := range map[string]struct{ text, scenario string }{
		"a third block of output":   {open + c + r + "~~~\nglobal\n~~~\n", ""},
		"a third block with steps":  {open + c + r + "~~~\nsteps: []\n~~~\n", "steps: []"},
		"a collapsible admonition":  {open + c + "??? tip\n\n    ~~~\n    x\n    ~~~\n" + r, ""},
		"inside such an admonition": {"??? tip\n " + strings.ReplaceAll(open+c+r, "\n", "\n "), ""},
		"inside a quotation":        {"> " + strings.ReplaceAll(open+c+r, "\n", "\n> "), ""},
		"after a list item's fence": {"1. ~~~\n   x\n   ~~~\n" + open + c + r, ""},
		"after a quoted list":       {"> - ~~~\n>   x\n>   ~~~\n" + open + c + r, ""},
		"after a listed quotation":  {"- > ~~~\n  > x\n  > ~~~\n" + open + c + r, ""},
		"after an unclosed quote":   {"> ~~~\n> x\n\n" + open + c + r, ""},
		"a plain pre":               {open + "<pre>x</pre><div class=highlight><pre>C</pre></div>\n" + r, ""},
		"a task that is not closed": {open + "<p class=pg-task>Try<br><div class=highlight><pre>C</pre></div>\n" + r, ""},
		"a script tag in prose":     {"Add a <script> tag.\n" + open + c + r, ""},
	} {
		found := Scan(page.text+"</div>", true)
		if len(found) != 1 {
			t.Fatalf("%s: found %d examples", name, len(found))
		}
		own := found[0].ownBlocks()
		text := func(role string) string { return append(own[role], Block{})[0].Text }
		if text(configRole) != "C" || text(resourcesRole) != "R" || text(scenarioRole) != page.scenario {
			t.Errorf("%s: got %+v", name, own)
		}
	}
}

// web/test/markup.test.js runs the same cases in the browser.
func TestTheBlocksThatTheBrowserReads(t *testing.T) {
	var cases []struct {
		Name, HTML string
		Files      map[string]string
	}
	text, err := os.ReadFile("testdata/blocks.json")
	if err := cmp.Or(err, json.Unmarshal(text, &cases)); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		got := map[string]string{}
		for _, blocks := range Scan(c.HTML, false)[0].ownBlocks() {
			for _, block := range blocks {
				got[block.name] = block.Text
			}
		}
		if !maps.Equal(got, c.Files) {
			t.Errorf("%s: got %q, want %q", c.Name, got, c.Files)
		}
	}
}
