package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"haplab/internal/render/fetch"
)

func TestHeadersFollowARedirectOnlyWithinTheirOrigin(t *testing.T) {
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if to := r.URL.Query().Get("to"); to != "" {
			http.Redirect(w, r, to, http.StatusFound)
			return
		}
		fmt.Fprintf(w, "[%s%s] %t", r.Header.Get("X-Api-Key"), r.Header.Get("Authorization"), r.Referer() != "")
	})
	first, other := httptest.NewServer(handler), httptest.NewServer(handler)
	defer first.Close()
	defer other.Close()
	for to, want := range map[string]string{"/moved": "[ka] true", other.URL: "[] false", other.URL + "?to=" + first.URL: "[] false"} {
		request := fetch.Request{URL: first.URL + "?to=" + to, Headers: map[string]string{"x-api-key": "k", "Authorization": "a"}, Timeout: time.Minute}
		if got, err := (&call{ctx: t.Context()}).get(request); err != nil || got.Body != want {
			t.Errorf("to %s: got %q and %v, want %q", to, got.Body, err, want)
		}
	}
}
