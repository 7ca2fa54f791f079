package hosting

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAProjectIsServedOnlyToItsOwnPage(t *testing.T) {
	handler := (&Project{Load: func() (any, []string) { return "private", nil }}).Handler(Handler(t.TempDir()))
	for name, c := range map[string]struct {
		method, address, header, value string
		status                         int
	}{
		"its own page":       {"GET", "127.0.0.1:8080/project.json", "Sec-Fetch-Site", "same-origin", http.StatusOK},
		"by name":            {"GET", "localhost:8080/project.json", "Origin", "http://localhost:8080", http.StatusOK},
		"another origin":     {"GET", "127.0.0.1:8080/project.json", "Origin", "http://127.0.0.1:9000", http.StatusForbidden},
		"another site's tag": {"GET", "127.0.0.1:8080/project.json", "Sec-Fetch-Site", "cross-site", http.StatusForbidden},
		"another host name":  {"GET", "docs.example:8080/project.json", "Sec-Fetch-Site", "same-origin", http.StatusForbidden},
		"a write":            {"PUT", "127.0.0.1:8080/project.json", "Sec-Fetch-Site", "same-origin", http.StatusMethodNotAllowed},
		"a file":             {"GET", "127.0.0.1:8080/haplab.yaml", "Sec-Fetch-Site", "same-origin", http.StatusNotFound},
	} {
		request, answer := httptest.NewRequestWithContext(t.Context(), c.method, "http://"+c.address, nil), httptest.NewRecorder()
		request.Header.Set(c.header, c.value)
		handler.ServeHTTP(answer, request)
		sent := strings.Contains(answer.Body.String(), "private")
		if answer.Code != c.status || sent != (c.status == http.StatusOK) || sent && answer.Header().Get("Access-Control-Allow-Origin") != "" {
			t.Errorf("%s: got %d, %v and %q", name, answer.Code, answer.Header(), answer.Body)
		}
	}
}

func TestAProjectIsSentAgainOnlyAfterAChange(t *testing.T) {
	dir := t.TempDir()
	handler := (&Project{Load: func() (any, []string) { return nil, []string{dir} }}).Handler(http.NotFoundHandler())
	var seen struct{ Version string }
	sent := func() bool {
		answer := httptest.NewRecorder()
		handler.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), "GET", "http://localhost/project.json?seen="+seen.Version, nil))
		return json.Unmarshal(answer.Body.Bytes(), &seen) == nil
	}
	// The first answer tells the server which files there are, and the second has their version.
	if got := []bool{sent(), sent(), sent()}; !got[0] || got[2] {
		t.Fatalf("sent: %v", got)
	}
	if err := os.WriteFile(filepath.Join(dir, "new.yaml"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	if got := []bool{sent(), sent()}; !got[0] || got[1] {
		t.Errorf("after a new file, sent: %v", got)
	}
}
