package main

import (
	"context"
	"io"
	"net/http"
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

func (c *call) get(r fetch.Request) (result fetch.Response, err error) {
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
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return result, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, fetch.MaxBody+1))
	result.Status, result.Body = response.StatusCode, string(body)
	result.Validators = fetch.Validators{ETag: response.Header.Get("ETag"), LastModified: response.Header.Get("Last-Modified")}
	return result, err
}
