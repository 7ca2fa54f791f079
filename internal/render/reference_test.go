package render

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"haplab/internal/render/funcs"
	"haplab/internal/template/run"
)

var update = flag.Bool("update", false, "write docs/functions.md from the declarations")

const referenceIntro = `# Functions and variables

<!-- Generated from the declarations: go test ./internal/render -run TestReference -update -->

Every root can use these names, and may shadow them. The [language](language.md) has its own built-in functions too.

- ´x | f(a)´ is ´f(x, a)´.
- Of a function that returns a value and an error, a pipe keeps the value and drops the error. ´{{ f() }}´ writes the value, or
  nothing after an error. Anywhere else both results need a variable, except those of ´http.Fetch´.
- A function that *fails* ends the render, which then has no output.
- The body of a [component](components.md#what-a-body-can-use) lacks some of these names, and has those at the end of this page.
`

func reference() string {
	var out strings.Builder
	row := func(cells ...string) {
		for _, cell := range cells {
			fmt.Fprintf(&out, "| %s ", strings.ReplaceAll(cell, "|", `\|`))
		}
		out.WriteString("|\n")
	}
	table := func(heading string, list []*run.Func) {
		if len(list) > 0 {
			fmt.Fprintf(&out, "\n| %s | Description |\n|---|---|\n", heading)
		}
		for _, f := range list {
			row("`"+f.Name+f.Signature+"`", f.Doc)
		}
	}
	out.WriteString(strings.ReplaceAll(referenceIntro, "´", "`"))
	out.WriteString("\n## Variables\n\n| Variable | Type | Description |\n|---|---|---|\n")
	row("`resources`", "`Resources`", resourcesDoc)
	for _, v := range append(variables()[:len(variables()):len(variables())], inputVariable()) {
		row("`"+v.Name+"`", "`"+v.Type.String()+"`", v.Doc)
	}
	describe := func(topic funcs.Topic) {
		fmt.Fprintf(&out, "\n## %s\n", topic.Title)
		if topic.Intro != "" {
			fmt.Fprintf(&out, "\n%s\n", topic.Intro)
		}
		table("Function", topic.Funcs)
		for _, object := range topic.Objects {
			fmt.Fprintf(&out, "\n### %s\n\n%s\n", object.Type.Name, object.Doc)
			table("Method", object.Methods)
		}
	}
	for _, topic := range topics() {
		describe(topic)
	}
	out.WriteString("\n## Variables in a component\n\n| Variable | Type | Description |\n|---|---|---|\n")
	for _, v := range bodyVariables() {
		row("`"+v.Name+"`", "`"+v.Type.String()+"`", v.Doc)
	}
	for _, topic := range ownBodyTopics() {
		describe(topic)
	}
	return out.String()
}

func TestReferenceIsCurrent(t *testing.T) {
	const page = "../../docs/functions.md"
	if *update {
		if err := os.WriteFile(page, []byte(reference()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if text, err := os.ReadFile(page); err != nil || string(text) != reference() {
		t.Errorf("docs/functions.md is out of date: run this test with -update (%v)", err)
	}
}
