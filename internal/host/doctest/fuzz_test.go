package doctest

import "testing"

// Whatever a page holds, a build without outputs only takes away what an earlier build wrote.
func FuzzScan(f *testing.F) {
	f.Add("<div class=\"pg-embed\">\n```\na\n```\n<pre class=\"haplab-generated\">x</pre>\n</div>")
	f.Add("<haplab-example><pre><haplab-example></pre>~~~\n`a`")
	f.Fuzz(func(t *testing.T, page string) {
		var runs []*Run
		generated := false
		for _, e := range Scan(page, true) {
			runs, generated = append(runs, &Run{Example: e}), generated || e.generated != nil
		}
		if built := Build(page, runs); !generated && built != page || len(built) > len(page) {
			t.Errorf("%q became %q", page, built)
		}
	})
}
