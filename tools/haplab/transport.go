package main

import (
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"time"

	"haplab/internal/render/fetch"
)

// httpFlag declares --allow-http. Once the flags are parsed, the result gives the transport for real
// requests, or nil when they are not allowed.
func (c *call) httpFlag() func() fetch.Transport {
	allowed := c.flags.Bool("allow-http", false, "make real requests for the URLs that no scenario answers")
	return func() fetch.Transport {
		if !*allowed {
			return nil
		}
		return c.get
	}
}

// withinOrigin drops the declared headers, any of which may be a credential, once a redirect has left the first origin.
// Package http drops only those that it knows, and not for another port or a subdomain.
func withinOrigin(headers map[string]string) func(*http.Request, []*http.Request) error {
	const mostRedirects = 10
	return func(next *http.Request, earlier []*http.Request) error {
		if len(earlier) >= mostRedirects {
			return errors.New("stopped after 10 redirects")
		}
		isElsewhere := func(r *http.Request) bool { return r.URL.Scheme != next.URL.Scheme || r.URL.Host != next.URL.Host }
		if slices.ContainsFunc(earlier, isElsewhere) {
			next.Header.Del("Referer") // It would tell a token in the query.
			for name := range headers {
				next.Header.Del(name)
			}
		}
		return nil
	}
}

func (c *call) get(r fetch.Request) (result fetch.Response, err error) {
	select {
	case <-time.After(r.Pause):
	case <-c.ctx.Done():
	}
	start := time.Now()
	defer func() { result.Latency = time.Since(start) }()
	ctx, cancel := context.WithTimeout(c.ctx, r.Timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, r.URL, nil)
	if err != nil {
		return result, err
	}
	for name, value := range r.Headers {
		request.Header.Set(name, value)
	}
	response, err := (&http.Client{CheckRedirect: withinOrigin(r.Headers)}).Do(request)
	if err != nil {
		return result, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, fetch.MaxBody+1))
	result.Status, result.Body = response.StatusCode, string(body)
	result.Validators = fetch.Validators{ETag: response.Header.Get("ETag"), LastModified: response.Header.Get("Last-Modified")}
	return result, err
}
