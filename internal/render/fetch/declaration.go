// Package fetch is the client side of a template's http.Fetch: what the arguments mean, how one URL
// is fetched with retries, and where a render gets its content from. Requests go through a
// Transport that is passed in, so the package opens no connection of its own.
package fetch

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"haplab/internal/base/texts"
)

// The defaults of the options.
const (
	DefaultTimeout = 30 * time.Second
	DefaultRetries = 2
)

// A Declaration is a URL with its options and authentication, after defaults are applied.
type Declaration struct {
	URL string
	// Interval is the refresh period. Zero fetches once.
	Interval time.Duration
	// Timeout bounds each attempt.
	Timeout time.Duration
	// Retries counts the attempts after the first.
	Retries  int
	Critical bool
	// AcceptStatus holds the statuses that count like 200, ascending.
	AcceptStatus []int
	// Headers are the request headers that the authentication adds.
	Headers map[string]string
	// UsesDelay says that the interval was given under its former name, which HAPTIC now rejects.
	UsesDelay bool
}

// Declare reads the arguments of http.Fetch, given as plain data. Options and auth may be nil.
func Declare(url, options, auth any) (Declaration, error) {
	d := Declaration{Timeout: DefaultTimeout, Retries: DefaultRetries}
	var isString bool
	if d.URL, isString = url.(string); !isString {
		return d, fmt.Errorf("the URL must be a string, not %s", describe(url))
	}
	if d.URL == "" {
		return d, errors.New("the URL is empty")
	}
	if err := d.readOptions(fieldsOf("options", options)); err != nil {
		return d, err
	}
	err := d.readAuth(fieldsOf("auth", auth))
	return d, err
}

// Difference names the first setting in which two declarations of one URL differ, or gives "".
// It never quotes a header, which may hold a secret.
func (d Declaration) Difference(other Declaration) string {
	switch {
	case d.Interval != other.Interval:
		return fmt.Sprintf("interval %v and %v", d.Interval, other.Interval)
	case d.Timeout != other.Timeout:
		return fmt.Sprintf("timeout %v and %v", d.Timeout, other.Timeout)
	case d.Retries != other.Retries:
		return fmt.Sprintf("retries %d and %d", d.Retries, other.Retries)
	case d.Critical != other.Critical:
		return fmt.Sprintf("critical %v and %v", d.Critical, other.Critical)
	case !slices.Equal(d.AcceptStatus, other.AcceptStatus):
		return fmt.Sprintf("acceptStatus %v and %v", d.AcceptStatus, other.AcceptStatus)
	case !maps.Equal(d.Headers, other.Headers):
		return "different auth"
	}
	return ""
}

func (d *Declaration) readOptions(f *fields) error {
	if _, given := f.values["interval"]; given {
		d.Interval = f.duration("interval")
	} else if _, d.UsesDelay = f.values["delay"]; d.UsesDelay {
		d.Interval = f.duration("delay")
	}
	if timeout := f.duration("timeout"); timeout > 0 {
		d.Timeout = timeout
	}
	if n := field(f, "retries", "a number that is not negative", count); n > 0 {
		d.Retries = n
	}
	d.Critical = field(f, "critical", "true or false", is[bool])
	for _, entry := range field(f, "acceptStatus", "a list of statuses", is[[]any]) {
		status, isNumber := number(entry)
		if !isNumber || status != math.Trunc(status) || status < 100 || status > 599 || status == statusNotModified {
			f.refuse("acceptStatus", "whole numbers from 100 to 599 other than 304", entry)
			break
		}
		d.AcceptStatus = append(d.AcceptStatus, int(status))
	}
	slices.Sort(d.AcceptStatus)
	d.AcceptStatus = slices.Compact(d.AcceptStatus)
	return f.err
}

func (d *Declaration) readAuth(f *fields) error {
	kind := field(f, "type", "a string", is[string])
	token := field(f, "token", "a string", is[string])
	username := field(f, "username", "a string", is[string])
	password := field(f, "password", "a string", is[string])
	given := field(f, "headers", "a map of strings", is[map[string]any])
	headers := make(map[string]string, len(given))
	for _, name := range slices.Sorted(maps.Keys(given)) {
		var isString bool
		if headers[name], isString = given[name].(string); !isString {
			f.refuse("headers."+name, "a string", given[name])
		}
	}
	switch kind {
	case "bearer":
		if token != "" {
			d.Headers = map[string]string{"Authorization": "Bearer " + token}
		}
	case "basic":
		if username != "" || password != "" {
			d.Headers = map[string]string{"Authorization": "Basic " + base64.StdEncoding.EncodeToString([]byte(username+":"+password))}
		}
	case "header", "":
		d.Headers = headers
	default:
		f.refuse("type", "bearer, basic or header", kind)
	}
	return f.err
}

// fields reads the entries of one argument and keeps the first mistake.
type fields struct {
	argument string
	values   map[string]any
	err      error
}

func fieldsOf(argument string, v any) *fields {
	values, isMap := v.(map[string]any)
	f := &fields{argument: argument, values: values}
	if v != nil && !isMap {
		f.err = fmt.Errorf("%s must be a map with string keys, not %s", argument, describe(v))
	}
	return f
}

func (f *fields) refuse(key, want string, got any) {
	if f.err == nil {
		f.err = fmt.Errorf("%s: %s must be %s, not %s", f.argument, key, want, describe(got))
	}
}

func (f *fields) duration(key string) time.Duration {
	return field(f, key, `a duration such as "30s" or "5m"`, func(v any) (time.Duration, bool) {
		text, _ := v.(string)
		d, err := time.ParseDuration(text)
		return d, err == nil && d >= 0
	})
}

// field gives the entry under key, or the zero value when it is absent or wrong.
func field[T any](f *fields, key, want string, read func(any) (T, bool)) (zero T) {
	v, given := f.values[key]
	if !given {
		return zero
	}
	result, ok := read(v)
	if !ok {
		f.refuse(key, want, v)
		return zero
	}
	return result
}

func is[T any](v any) (T, bool) {
	t, ok := v.(T)
	return t, ok
}

func number(v any) (float64, bool) {
	if n, isInt := v.(int64); isInt {
		return float64(n), true
	}
	return is[float64](v)
}

func count(v any) (int, bool) {
	n, isNumber := number(v)
	return int(min(n, math.MaxInt32)), isNumber && n >= 0
}

func describe(v any) string {
	switch v := v.(type) {
	case nil:
		return "nil"
	case string:
		const longest = 200
		return "the string " + strconv.Quote(texts.Clip(v, longest))
	case map[string]any:
		return "a map"
	case []any:
		return "a list"
	}
	return fmt.Sprint(v)
}
