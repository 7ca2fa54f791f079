package main

import (
	"path/filepath"
	"strings"
	"testing"
)

// fenced writes ”' for three back quotes.
func fenced(text string) string { return strings.ReplaceAll(text, "'''", "```") }

const soundPage = `Write ` + "`<haplab-example>`" + ` like this:

~~~~html
<haplab-example>
'''
{{ broken
'''
</haplab-example>
~~~~

!!! note

    <div class="pg-embed" markdown data-scriggo>
    <p class="pg-task" markdown>Count.</p>

    '''go
    a *b* <{{ 1 + 1 }}>

    c
    '''

    <details class="pg-hint" markdown><summary>Hint</summary>

    '''
    {{ fragment
    '''

    </details>
    </div>

<haplab-example example="prefix-scan"></haplab-example>
<haplab-example bare broken><pre>{{ nope }}</pre></haplab-example>
<div class="pg-embed" data-scenario="nginx-ingress"></div>
`

func schemaFlag(t *testing.T) string {
	t.Helper()
	dir, err := filepath.Abs("../../schemas")
	if err != nil {
		t.Fatal(err)
	}
	return "--schema-dir=" + dir
}

func TestDocsBuildWritesOutputsOnce(t *testing.T) {
	schemas := schemaFlag(t)
	inFolder(t, map[string]string{"docs/a/page.md": fenced(soundPage)})
	got := haplab(t, "", "docs", "build", "docs", schemas)
	if got.status != exitOK || got.stdout != "Examples: 4 found, 0 broken, 1 not run\n" || !strings.Contains(got.stderr, "nginx-ingress") {
		t.Fatalf("got %+v", got)
	}
	built := read(t, "docs/a/page.md")
	for _, want := range []string{"<code>a &#42;b&#42; &#60;2&#62;&#10;&#10;c&#10;</code></pre>\n    </div>", "haplab-source", "backend api"} {
		if !strings.Contains(built, want) {
			t.Errorf("the page lacks %q:\n%s", want, built)
		}
	}
	if haplab(t, "", "docs", "build", "docs", schemas); read(t, "docs/a/page.md") != built {
		t.Errorf("a second build changed the page:\n%s", read(t, "docs/a/page.md"))
	}
}

func TestDocsCheckNamesFileAndLine(t *testing.T) {
	schemas := schemaFlag(t)
	for name, c := range map[string]struct{ page, want string }{
		"fence.md": {
			"# T\n\n  <div class=\"pg-embed\" markdown>\n\n  '''yaml\n  haproxyConfig:\n    template: |\n      {{ nope }}\n  '''\n\n  </div>\n",
			"fence.md:8:10: undefined: nope",
		},
		"objects.md": {
			"<haplab-example>\n\n'''\nhaproxyConfig: {template: x}\n'''\n\n'''\na: 1\n\tb: 2\n'''\n</haplab-example>",
			"objects.md:9:",
		},
		"solution.md": {
			"<div class=\"pg-embed\" data-scriggo>\n'''\nx\n'''\n<details class=\"pg-solution\">\n'''\n{{ nope }}\n'''\n</details></div>",
			"solution.md:7:4: undefined: nope",
		},
		"built.html": {
			"<div class=\"pg-embed\" data-scriggo=\"\">\n<table class=\"highlighttable\"><tr><td class=\"linenos\"><pre>1\n2</pre></td>" +
				"<td><pre><span></span><code>x\n<span>{{ 1 &lt; nope }}</span>\n</code></pre></td></tr></table></div>",
			"built.html:4: undefined: nope",
		},
		"unknown.html":  {"\n<haplab-example example=\"prefix-scna\"></haplab-example>", `unknown.html:2: the gallery has no example "prefix-scna"; did you mean "prefix-scan"?`},
		"unclosed.html": {"<haplab-example bare><pre>x</pre>", "unclosed.html:1: the example's element is not closed"},
		"runs.html":     {"<haplab-example bare broken><pre>x</pre></haplab-example>", "marked as broken, but it runs"},
	} {
		inFolder(t, map[string]string{name: fenced(c.page)})
		for _, action := range []string{"check", "build"} {
			got := haplab(t, "", "docs", action, ".", schemas)
			if got.status != exitFailed || !strings.Contains(got.stderr, c.want) || read(t, name) != fenced(c.page) {
				t.Errorf("docs %s of %s: got %+v, want %q and the page unchanged", action, name, got, c.want)
			}
		}
	}
}
