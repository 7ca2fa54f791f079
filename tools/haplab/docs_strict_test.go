package main

import (
	"strings"
	"testing"
)

const hostedLibrary = `watchedResources:
  services: {apiVersion: v1, resources: services, indexBy: [metadata.name]}
haproxyConfig:
  template: |
    defaults
      mode http
      timeout connect 5s
      timeout client 5s
      timeout server 5s
    frontend http
      bind :8080
    {%- for _, s := range resources.services.List() %}
    backend {{ s.metadata.name }}
      {{ render "balance" }}
    {%- end %}
templateSnippets:
  balance: {template: balance first}
`

// snippetPage is a page of MkDocs whose example begins on line 1, with its snippet on line 4 and what follows on line 6.
func snippetPage(attributes, snippet, rest string) string {
	return fenced("<div class=\"pg-embed\" markdown " + attributes + ">\n\n'''yaml\n" + snippet + "\n'''\n" + rest + "\n</div>\n")
}

func TestDocsCheckOfExamplesOnHostedFiles(t *testing.T) {
	const hosted = `data-config-src="../../lib/base.yaml" data-resources-src="/lab/lib/objects.yaml"`
	balance := func(line string) string { return "templateSnippets: {balance: {template: " + line + "}}" }
	sound := balance("balance roundrobin")
	for name, c := range map[string]struct {
		page string
		// lax is the status without --strict. With it, the check fails exactly when there is something to want.
		lax  int
		want string
	}{
		"sound":  {page: snippetPage(hosted, sound, "<pre class=\"expect\">backend cart\nbalance   roundrobin</pre>")},
		"preset": {page: snippetPage(`data-preset="mine"`, sound, `<pre class="expect">balance roundrobin</pre>`)},
		"missing line": {
			page: snippetPage(hosted, sound, "<div class=\"pg-expect\" markdown>\n'''\nbackend cart\nbackend card\n'''\n</div>"),
			want: `haproxy.cfg lacks the line "backend card"; the nearest is "backend cart"`,
		},
		"missing file": {
			page: snippetPage(hosted, sound, `<pre class="expect" data-file="host.map">a</pre>`),
			want: "the output has no file host.map",
		},
		"solution": {page: snippetPage(hosted, balance("balancce x"),
			"<pre class=\"expect\">balance roundrobin</pre><details class=\"solution\"><pre>"+sound+"</pre></details>")},
		"refused":  {page: snippetPage(hosted, balance("balancce roundrobin"), ""), want: "docs/guide/page.md:4:"},
		"fragment": {page: snippetPage(hosted+" data-fragment", balance("balancce roundrobin"), "")},
		"broken":   {page: snippetPage(hosted+" data-broken", balance("balancce roundrobin"), "")},
		"failing test": {
			page: snippetPage(hosted, "validationTests: {t: {assertions: [{type: contains, target: haproxy.cfg, pattern: nope}]}}", ""),
			want: "the test t fails",
		},
		"remote": {page: snippetPage(`data-config-src="https://docs.example/a.yaml"`, sound, ""), want: "not run: https://docs.example"},
		"beside the source": {
			page: snippetPage(`data-config-src="../lib/base.yaml"`, sound, ""), lax: exitFailed,
			want: "page.md:1: ../lib/base.yaml leads to docs/guide/lib/base.yaml, which does not exist; MkDocs publishes",
		},
		"outside": {
			page: snippetPage(`data-config-src="../../../mkdocs.yml"`, sound, ""), lax: exitFailed,
			want: "leads out of the site's folder docs",
		},
		"error in a library": {
			page: snippetPage(`data-config-src="../../lib/wrong.yaml"`, sound, ""), lax: exitFailed,
			want: "docs/lib/wrong.yaml:1:31: undefined: nope (in the example at docs/guide/page.md:1)",
		},
		"no div": {page: "<haplab-example bare>\n<pre>x</pre>\n</haplab-example>", lax: exitFailed, want: "page.md:1: MkDocs makes a paragraph"},
		"in div": {page: "<div>\n<haplab-example bare>\n<pre>x</pre>\n</haplab-example>\n</div>"},
	} {
		t.Run(name, func(t *testing.T) {
			const objects = "{apiVersion: v1, kind: Service, metadata: {name: cart, namespace: shop}}"
			inFolder(t, map[string]string{
				"mkdocs.yml":                  "site_url: https://docs.example/lab/\nx: !!python/name:a.b\n",
				"docs/lib/base.yaml":          hostedLibrary,
				"docs/lib/wrong.yaml":         "haproxyConfig: {template: '{{ nope }}'}",
				"docs/lib/objects.yaml":       objects,
				"docs/guide/page.md":          c.page,
				"presets/mine.config.yaml":    hostedLibrary,
				"presets/mine.resources.yaml": objects,
			})
			if got := haplab(t, "", "docs", "check", "docs", "--presets", "presets"); got.status != c.lax {
				t.Errorf("without --strict: got %+v, want status %d", got, c.lax)
			}
			got := haplab(t, "", "docs", "check", "docs", "--presets", "presets", "--strict")
			if (got.status == exitFailed) != (c.want != "") || !strings.Contains(got.stderr, c.want) {
				t.Errorf("got %+v, want %q", got, c.want)
			}
		})
	}
}

func TestDocsCheckFindsAnExampleThatAParagraphCuts(t *testing.T) {
	inFolder(t, map[string]string{
		"cut.html":   "<p><haplab-example bare></p>\n<pre>x</pre>\n<p></haplab-example></p>",
		"whole.html": "<p>Text</p><haplab-example bare><p class=task>Do.</p><pre>x</pre></haplab-example>",
	})
	got := haplab(t, "", "docs", "check", ".")
	if !strings.Contains(got.stdout, "2 found, 1 broken") || !strings.Contains(got.stderr, "cut.html:1: the example stands in a <p>") {
		t.Errorf("got %+v", got)
	}
}
