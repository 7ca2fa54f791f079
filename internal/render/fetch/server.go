package fetch

import (
	"cmp"
	"errors"
	"strings"
)

// An Answer is what a URL answers in a scenario.
type Answer struct {
	// Response has status 200 unless it gives one.
	Response
	// Error, when set, is a network failure instead of a response.
	Error string
	// Require lists headers that a request must carry. Without them the status is 401.
	Require map[string]string
}

// Server answers requests from a table of exact URLs, as a web server would.
type Server struct {
	Answers map[string]Answer
	// Otherwise serves the URLs that have no answer. When nil, they fail with ErrNoResponse.
	Otherwise Transport
}

// Get is the server's Transport.
func (s Server) Get(r Request) (Response, error) {
	const statusUnauthorized = 401
	answer, known := s.Answers[r.URL]
	switch {
	case !known && s.Otherwise != nil:
		return s.Otherwise(r)
	case !known:
		return Response{}, ErrNoResponse
	case answer.Error != "":
		return Response{Latency: answer.Latency}, errors.New(answer.Error)
	}
	for name, want := range answer.Require {
		if header(r, name) != want {
			return Response{Status: statusUnauthorized, Latency: answer.Latency}, nil
		}
	}
	answer.Status = cmp.Or(answer.Status, statusOK)
	if answer.Status == statusOK && answer.matches(r) {
		answer.Status, answer.Body = statusNotModified, ""
	}
	return answer.Response, nil
}

// matches reports whether the client has this version already. An entity tag outranks a date.
func (v Validators) matches(r Request) bool {
	if tag := header(r, "If-None-Match"); tag != "" {
		return tag == v.ETag
	}
	return v.LastModified != "" && header(r, "If-Modified-Since") == v.LastModified
}

func header(r Request, name string) string {
	for key, value := range r.Headers {
		if strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}
