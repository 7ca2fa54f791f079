package fetch

import "errors"

// Content is what a render gets for a URL.
type Content struct {
	Body string
	// Pending says that the content is withheld until it has been accepted.
	Pending bool
	// Err says why there is no content. It fails the render only for a critical declaration.
	Err error
}

// A Source gives a render the content of URLs. A render reads each URL once.
type Source interface {
	// Read gives the content. An error fails the render, critical or not.
	Read(Declaration) (Content, error)
	// Pending answers for a URL that the render has not read.
	Pending(url string) bool
}

// Direct is the source of a plain render: it fetches at once and accepts what it gets.
type Direct struct {
	// Transport may be nil: then no URL has a response.
	Transport Transport
}

// Read fetches the URL.
func (s Direct) Read(d Declaration) (Content, error) {
	if s.Transport == nil {
		return Content{Err: ErrNoResponse}, nil
	}
	outcome := d.Get(s.Transport, Validators{})
	return Content{Body: outcome.Body, Err: outcome.Err}, nil
}

// Pending is always false.
func (Direct) Pending(string) bool { return false }

// Mocks is the source of a validation test: content by exact URL.
type Mocks map[string]Content

// Read gives the listed content, and an error for a URL that is not listed.
func (m Mocks) Read(d Declaration) (Content, error) {
	content, listed := m[d.URL]
	if !listed {
		return Content{}, errors.New("the test has no httpResources entry for this URL")
	}
	if content.Pending {
		content.Body = ""
	}
	return content, nil
}

// Pending reports whether the URL is listed as pending.
func (m Mocks) Pending(url string) bool { return m[url].Pending }
