package fetch

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

type object = map[string]any

const url = "https://rules.example/r"

func TestDeclare(t *testing.T) {
	for _, c := range []struct {
		options, auth object
		want          Declaration
	}{
		{},
		{options: object{"retries": int64(0), "interval": "0", "other": 1}},
		{options: object{"interval": "5m", "timeout": "2s", "retries": 4.0, "critical": true}, want: Declaration{Interval: 5 * time.Minute, Timeout: 2 * time.Second, Retries: 4, Critical: true}},
		{options: object{"delay": "1m"}, want: Declaration{Interval: time.Minute, UsesDelay: true}},
		{options: object{"acceptStatus": []any{int64(404), 204.0, int64(404)}}, want: Declaration{AcceptStatus: []int{204, 404}}},
		{auth: object{"type": "bearer", "token": "t"}, want: Declaration{Headers: map[string]string{"Authorization": "Bearer t"}}},
		{auth: object{"type": "bearer", "token": ""}},
		{auth: object{"type": "basic", "username": "user", "password": "pw"}, want: Declaration{Headers: map[string]string{"Authorization": "Basic dXNlcjpwdw=="}}},
		{auth: object{"type": "basic"}},
		{auth: object{"type": "header", "headers": object{"X-Key": "k"}}, want: Declaration{Headers: map[string]string{"X-Key": "k"}}},
		{auth: object{"headers": object{"X-Key": "k"}}, want: Declaration{Headers: map[string]string{"X-Key": "k"}}},
	} {
		c.want.Timeout, c.want.Retries = cmp.Or(c.want.Timeout, 30*time.Second), cmp.Or(c.want.Retries, 2)
		got, err := Declare(url, c.options, c.auth)
		if difference := got.Difference(c.want); err != nil || difference != "" || got.UsesDelay != c.want.UsesDelay {
			t.Errorf("%v, %v: got %+v (%s), %v", c.options, c.auth, got, difference, err)
		}
	}
}

func TestDeclareNamesTheOptionAndTheValue(t *testing.T) {
	for _, c := range []struct {
		url, options, auth any
		want               []string
	}{
		{nil, nil, nil, []string{"URL", "nil"}},
		{int64(5), nil, nil, []string{"URL", "5"}},
		{url, "fast", nil, []string{"options", "fast"}},
		{url, nil, []any{}, []string{"auth", "list"}},
		{url, object{"interval": "soon"}, nil, []string{"interval", "soon"}},
		{url, object{"timeout": int64(5)}, nil, []string{"timeout", "5"}},
		{url, object{"retries": "3"}, nil, []string{"retries", `"3"`}},
		{url, object{"critical": "true"}, nil, []string{"critical", `"true"`}},
		{url, object{"acceptStatus": int64(404)}, nil, []string{"acceptStatus", "404"}},
		{url, object{"acceptStatus": []any{int64(304)}}, nil, []string{"acceptStatus", "not 304"}},
		{url, object{"acceptStatus": []any{int64(99)}}, nil, []string{"acceptStatus", "not 99"}},
		{url, object{"acceptStatus": []any{404.5}}, nil, []string{"acceptStatus", "404.5"}},
		{url, nil, object{"type": "digest"}, []string{"type", "digest"}},
		{url, nil, object{"headers": object{"X-N": int64(1)}}, []string{"headers.X-N", "1"}},
	} {
		_, err := Declare(c.url, c.options, c.auth)
		for _, word := range c.want {
			if !strings.Contains(fmt.Sprint(err), word) || err == nil {
				t.Errorf("%v: %v lacks %q", c, err, word)
			}
		}
	}
}

func TestGet(t *testing.T) {
	tagged, dated := Validators{ETag: "v1"}, Validators{LastModified: "Mon, 01 Jan 2024 00:00:00 GMT"}
	for name, c := range map[string]struct {
		answer        Answer
		options, auth object
		known         Validators
		want          string
	}{
		"body":              {answer: Answer{Response: Response{Body: "b"}}, want: `1 "b" false <nil>`},
		"empty body":        {want: `1 "" false <nil>`},
		"4xx is retried":    {answer: Answer{Response: Response{Status: 404, Body: "b"}}, want: `3 "" false the server answered with status 404`},
		"accepted status":   {answer: Answer{Response: Response{Status: 404, Body: "b"}}, options: object{"acceptStatus": []any{404.0}}, want: `1 "b" false <nil>`},
		"network error":     {answer: Answer{Error: "refused"}, want: `3 "" false refused`},
		"timeout":           {answer: Answer{Response: Response{Latency: time.Minute}}, want: `3 "" false no answer within the timeout of 30s`},
		"too large":         {answer: Answer{Response: Response{Body: strings.Repeat("x", MaxBody+1)}}, want: `3 "" false response body exceeds maximum size of 10485760 bytes`},
		"same tag":          {answer: Answer{Response: Response{Body: "b", Validators: tagged}}, known: tagged, want: `1 "" true <nil>`},
		"same date":         {answer: Answer{Response: Response{Body: "b", Validators: dated}}, known: dated, want: `1 "" true <nil>`},
		"other tag":         {answer: Answer{Response: Response{Body: "b", Validators: Validators{ETag: "v2"}}}, known: tagged, want: `1 "b" false <nil>`},
		"304 unasked":       {answer: Answer{Response: Response{Status: 304}}, want: `3 "" false the server answered with status 304`},
		"token is required": {answer: Answer{Require: map[string]string{"authorization": "Bearer t"}}, want: `3 "" false the server answered with status 401`},
		"token is sent":     {answer: Answer{Require: map[string]string{"authorization": "Bearer t"}}, auth: object{"type": "bearer", "token": "t"}, want: `1 "" false <nil>`},
	} {
		d, err := Declare(url, c.options, c.auth)
		if err != nil {
			t.Fatal(err)
		}
		o := d.Get(Server{Answers: map[string]Answer{url: c.answer}}.Get, c.known)
		if got := fmt.Sprintf("%d %q %v %v", o.Attempts, o.Body, o.Unchanged, o.Err); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestWaitsDoubleUpToSixteenSeconds(t *testing.T) {
	var waits []float64
	d := Declaration{URL: url, Retries: 8}
	d.Get(func(r Request) (Response, error) {
		waits = append(waits, r.Pause.Seconds())
		return Response{Status: 503}, nil
	}, Validators{})
	if want := []float64{0, 0.5, 1, 2, 4, 8, 16, 16, 16}; !slices.Equal(waits, want) {
		t.Errorf("got %v, want %v", waits, want)
	}
}

func TestMocks(t *testing.T) {
	mocks := Mocks{url: {Body: "b", Pending: true}}
	if got, err := mocks.Read(Declaration{URL: url}); err != nil || !reflect.DeepEqual(got, Content{Pending: true}) {
		t.Errorf("pending content: got %+v, %v", got, err)
	}
	if _, err := mocks.Read(Declaration{URL: url + "/"}); err == nil {
		t.Error("a URL that is not listed must be an error")
	}
}
