package fetch

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"
)

// MaxBody is the size in bytes above which a response fails. No option changes it.
const MaxBody = 10 << 20

// MaxAttempts bounds the attempts of one fetch, whatever retries says.
const MaxAttempts = 1000

const (
	statusOK          = 200
	statusNotModified = 304
)

// ErrNoResponse is a transport's answer for a URL that it knows nothing about.
var ErrNoResponse = errors.New("no response is supplied for this URL")

// A Request is one GET.
type Request struct {
	URL     string
	Headers map[string]string
	Timeout time.Duration
	// Pause is the wait before a retry. A transport that makes real requests keeps it, and one that does not need not.
	Pause time.Duration
}

// Validators are what a response gave for asking later whether it has changed.
type Validators struct {
	ETag         string
	LastModified string
}

// A Response is what a server answered. A transport need read no more than MaxBody+1 bytes of the body.
type Response struct {
	Status int
	Body   string
	Validators
	// Latency is how long the answer, or the failure, took.
	Latency time.Duration
}

// A Transport makes one request.
type Transport func(Request) (Response, error)

// An Outcome is the end of an attempt or of a whole fetch.
type Outcome struct {
	Response
	// Unchanged says that a conditional request was answered with 304, so there is no body.
	Unchanged bool
	Attempts  int
	Err       error
}

// Attempt makes one request, a conditional one when known holds validators, and judges its response.
func (d Declaration) Attempt(transport Transport, known Validators) Outcome {
	headers := make(map[string]string, len(d.Headers))
	maps.Copy(headers, d.Headers)
	if known.ETag != "" {
		headers["If-None-Match"] = known.ETag
	}
	if known.LastModified != "" {
		headers["If-Modified-Since"] = known.LastModified
	}
	response, err := transport(Request{URL: d.URL, Headers: headers, Timeout: d.Timeout})
	outcome := Outcome{Response: Response{Status: response.Status, Latency: response.Latency}, Attempts: 1}
	switch {
	case response.Latency > d.Timeout:
		outcome.Response, outcome.Err = Response{Latency: d.Timeout}, fmt.Errorf("no answer within the timeout of %v", d.Timeout)
	case err != nil:
		outcome.Err = err
	case response.Status == statusNotModified && known != Validators{}:
		outcome.Unchanged, outcome.Validators = true, known
	case response.Status != statusOK && !slices.Contains(d.AcceptStatus, response.Status):
		outcome.Err = fmt.Errorf("the server answered with status %d", response.Status)
	case len(response.Body) > MaxBody:
		outcome.Err = fmt.Errorf("response body exceeds maximum size of %d bytes", MaxBody)
	default:
		outcome.Response = response
	}
	return outcome
}

// Retry says whether another attempt follows that many failed ones, and after what wait.
func (d Declaration) Retry(failed int) (wait time.Duration, again bool) {
	const first, doublings = 500 * time.Millisecond, 5
	return first << min(failed-1, doublings), failed <= d.Retries && failed < MaxAttempts
}

// Get makes attempts until one succeeds or the retries are used up. Each tells the transport how long to pause.
func (d Declaration) Get(transport Transport, known Validators) Outcome {
	var pause time.Duration
	pausing := func(r Request) (Response, error) {
		r.Pause = pause
		return transport(r)
	}
	for attempts := 1; ; attempts++ {
		outcome := d.Attempt(pausing, known)
		outcome.Attempts = attempts
		wait, again := d.Retry(attempts)
		if outcome.Err == nil || !again || errors.Is(outcome.Err, ErrNoResponse) {
			return outcome
		}
		pause = wait
	}
}
