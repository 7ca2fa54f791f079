package hosting

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"haplab/internal/host/folder"
)

func TestNetlifyDeclaresTheSameHeaders(t *testing.T) {
	var want strings.Builder
	for _, rule := range Rules {
		fmt.Fprintf(&want, "\n[[headers]]\n  for = %q\n  [headers.values]\n", rule.For)
		for _, key := range slices.Sorted(maps.Keys(rule.Values)) {
			fmt.Fprintf(&want, "    %s = %q\n", key, rule.Values[key])
		}
	}
	text, err := os.ReadFile("../../../netlify.toml")
	if err != nil {
		t.Fatal(err)
	}
	if _, headers, _ := strings.Cut(string(text), "\n[[headers]]"); "\n[[headers]]"+headers != want.String() {
		t.Errorf("netlify.toml must end in:%s", want.String())
	}
}

// newSite returns a function that asks a small site, beside which lies a file that must stay private.
func newSite(t *testing.T) func(method, target string, header ...string) *httptest.ResponseRecorder {
	t.Helper()
	top := t.TempDir()
	err := folder.Write(top, map[string]string{
		"private.txt": "private", "site/index.html": "home", "site/docs/index.html": "manual", "site/.hidden": "private",
		"site/assets/e.wasm": "plain", "site/assets/e.wasm.br": "brotli", "site/assets/e.wasm.gz": "gzip",
	})
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("../private.txt", filepath.Join(top, "site/link.txt")); err != nil {
		t.Fatal(err)
	}
	return func(method, target string, header ...string) *httptest.ResponseRecorder {
		request := httptest.NewRequestWithContext(t.Context(), method, target, nil)
		if len(header) > 0 {
			request.Header.Set(header[0], header[1])
		}
		response := httptest.NewRecorder()
		Handler(filepath.Join(top, "site")).ServeHTTP(response, request)
		return response
	}
}

func TestEncodings(t *testing.T) {
	ask := newSite(t)
	for offer, want := range map[string][2]string{
		"":                 {"", "plain"},
		"gzip, deflate":    {"gzip", "gzip"},
		"gzip, br":         {"br", "brotli"},
		"br;q=0, gzip;q=1": {"gzip", "gzip"},
	} {
		got := ask(http.MethodGet, "/assets/e.wasm", "Accept-Encoding", offer)
		header := got.Header()
		if [2]string{header.Get("Content-Encoding"), got.Body.String()} != want ||
			header.Get("Content-Type") != "application/wasm" || !strings.Contains(header.Get("Cache-Control"), "immutable") {
			t.Errorf("Accept-Encoding %q: %v %q", offer, header, got.Body)
		}
	}
}

func TestPagesAreRevalidated(t *testing.T) {
	ask := newSite(t)
	got := ask(http.MethodGet, "/")
	if got.Body.String() != "home" || got.Header().Get("Cache-Control") != revalidate || got.Header().Get("Content-Security-Policy") != Policy {
		t.Errorf("%v %q", got.Header(), got.Body)
	}
	if again := ask(http.MethodGet, "/", "If-None-Match", got.Header().Get("ETag")); again.Code != http.StatusNotModified {
		t.Errorf("asking again gave %d", again.Code)
	}
	if moved := ask(http.MethodGet, "/docs"); moved.Header().Get("Location") != "/docs/" || ask(http.MethodGet, "/docs/").Body.String() != "manual" {
		t.Errorf("/docs gave %d %v", moved.Code, moved.Header())
	}
}

func TestNothingOutsideTheSite(t *testing.T) {
	ask := newSite(t)
	for _, target := range []string{"/../private.txt", "/%2e%2e/private.txt", "/assets/..%2f..%2fprivate.txt", "/link.txt", "/.hidden", "/assets/", "//docs", "/a%00b"} {
		if got := ask(http.MethodGet, target); got.Code != http.StatusNotFound || strings.Contains(got.Header().Get("Cache-Control"), "immutable") {
			t.Errorf("%s gave %d %q", target, got.Code, got.Body)
		}
	}
	if got := ask(http.MethodPut, "/index.html"); got.Code != http.StatusMethodNotAllowed {
		t.Errorf("PUT gave %d", got.Code)
	}
}
