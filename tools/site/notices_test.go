package main

import (
	"strings"
	"testing"

	"haplab/internal/host/folder"
)

func TestNoticesGiveEachTextOnce(t *testing.T) {
	dir := t.TempDir()
	err := folder.Write(dir, map[string]string{
		"a/LICENSE": "same terms", "a/forked/COPYING.txt": "forked terms", "a/forked/x/license.go": "code", "a/unused/LICENSE": "unused terms",
		"b/LICENSE.md": "same terms\n", "c/README": "",
	})
	if err != nil {
		t.Fatal(err)
	}
	w := works{}
	w.addPackages([]byte(strings.ReplaceAll("\na v1\t@/a\t@/a/forked/x\nb v2\t@/b\t@/b\n", "@", dir)))
	text, err := w.notices()
	listed := strings.Join(strings.Fields(strings.ReplaceAll(string(text[len(noticesIntro):]), "=", "")), " ")
	if want := "a v1 b v2 same terms a v1 forked terms"; listed != want || err != nil {
		t.Errorf("got %q, %v; want %q", listed, err, want)
	}
	w.add("c", dir+"/c")
	if _, err := w.notices(); err == nil || !strings.Contains(err.Error(), "of c: it has no licence file") {
		t.Errorf("a work without a licence gives %v", err)
	}
}

func TestBundledFilesNameTheirPackages(t *testing.T) {
	w := works{}
	for _, input := range []string{"apps/main.ts", "../node_modules/@a/b/dist/c.js", "../node_modules/d/node_modules/e/f.js"} {
		w.addScript(input)
	}
	if len(w) != 2 || w["@a/b (npm)"][0] != "web/node_modules/@a/b" || w["e (npm)"][0] != "web/node_modules/d/node_modules/e" {
		t.Errorf("got %v", w)
	}
}
