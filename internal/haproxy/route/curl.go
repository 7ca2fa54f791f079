package route

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/haproxy/syntax"
)

// Parse reads what a user types for a request: a URL, a method and a URL, or a curl command.
// A URL without a scheme is taken as http.
func Parse(text string) (Request, error) {
	text = strings.TrimPrefix(strings.TrimSpace(text), "$ ")
	first, rest, spaced := strings.Cut(text, " ")
	switch {
	case spaced && (first == "curl" || first == "curl.exe"):
		words, err := shellWords(rest)
		if err != nil {
			return Request{}, err
		}
		return FromCurl(words)
	case spaced && isToken(first) && first == upper(first):
		return Request{Method: first, URL: withScheme(strings.TrimSpace(rest))}, nil
	}
	return Request{URL: withScheme(text)}, nil
}

func withScheme(url string) string {
	if before, _, found := strings.Cut(url, "://"); found && !strings.ContainsAny(before, "/?") {
		return url
	}
	return "http://" + url
}

// AddHeader adds lines to a header.
func (r *Request) AddHeader(name string, values ...string) {
	if r.Headers == nil {
		r.Headers = map[string][]string{}
	}
	r.Headers[name] = append(r.Headers[name], values...)
}

// AddHeaderLine adds a header that is written as for curl: "Name: value", or "Name;" for an empty one.
func (r *Request) AddHeaderLine(line string) error {
	name, text, found := strings.Cut(line, ":")
	if empty, ok := strings.CutSuffix(line, ";"); ok && !found {
		r.AddHeader(empty, "")
		return nil
	}
	if !found {
		return fmt.Errorf("the header %q has no colon", syntax.Clip(line))
	}
	if text = trimBlanks(text); text != "" {
		r.AddHeader(name, text)
	}
	return nil
}

// The options of curl, by their long names. Those that are ignored do not change what HAProxy gets.
var (
	curlLetters = map[byte]string{
		'X': "request", 'H': "header", 'A': "user-agent", 'e': "referer", 'b': "cookie", 'u': "user", 'd': "data", 'I': "head",
		'G': "get", 'o': "output", 'm': "max-time", 'w': "write-out", 'D': "dump-header", 'c': "cookie-jar", 's': "silent",
		'S': "show-error", 'v': "verbose", 'k': "insecure", 'L': "location", 'i': "include", 'f': "fail", 'g': "globoff",
		'#': "progress-bar", 'N': "no-buffer", 'O': "remote-name", '4': "ipv4", '6': "ipv6",
	}
	curlSwitches = strings.Fields(`head get silent show-error verbose insecure location include fail fail-with-body globoff no-buffer
		remote-name ipv4 ipv6 compressed http1.1 path-as-is no-progress-meter show-headers progress-bar location-trusted
		retry-connrefused retry-all-errors tlsv1.2 tlsv1.3`)
	curlIgnored = strings.Fields(`output max-time write-out dump-header cookie-jar connect-timeout retry cacert resolve connect-to
		max-redirs retry-delay retry-max-time capath noproxy limit-rate trace trace-ascii`)
	curlHeaders = map[string]string{"user-agent": "User-Agent", "referer": "Referer", "cookie": "Cookie"}
)

// curl is a command that is being read.
type curl struct {
	Request
	data      []string
	get, json bool
}

// FromCurl reads the arguments of a curl command. It adds none of the headers that curl sends by itself.
func FromCurl(words []string) (Request, error) {
	var c curl
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		name, attached, rest := "url", word, ""
		if long, ok := strings.CutPrefix(word, "--"); ok {
			name, attached = long, ""
		} else if len(word) > 1 && word[0] == '-' {
			name, attached, rest = cmp.Or(curlLetters[word[1]], word[1:2]), word[2:], word[2:]
		}
		if slices.Contains(curlSwitches, name) {
			c.get = c.get || name == "get"
			if name == "head" {
				c.Method = "HEAD"
			}
			if rest != "" {
				words = append([]string{"-" + rest}, words...)
			}
			continue
		}
		if attached == "" && len(words) > 0 {
			attached, words = words[0], words[1:]
		}
		if err := c.option(name, attached); err != nil {
			return Request{}, err
		}
	}
	return c.finish()
}

func (c *curl) option(name, text string) error {
	switch {
	case slices.Contains(curlIgnored, name):
	case name == "url" && c.URL != "":
		return fmt.Errorf("the curl command has two URLs, %q and %q", syntax.Clip(c.URL), syntax.Clip(text))
	case name == "url":
		c.URL = withScheme(text)
	case name == "request":
		c.Method = text
	case name == "header":
		return c.AddHeaderLine(text)
	case curlHeaders[name] != "":
		c.AddHeader(curlHeaders[name], text)
	case name == "user":
		c.AddHeader("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(text)))
	case name == "oauth2-bearer":
		c.AddHeader("Authorization", "Bearer "+text)
	case name == "json" || name == "data" || name == "data-raw" || name == "data-binary":
		if strings.HasPrefix(text, "@") && name != "data-raw" {
			return fmt.Errorf("haplab does not read the file %q of the curl command: give a Content-Length header instead", syntax.Clip(text[1:]))
		}
		c.data, c.json = append(c.data, text), c.json || name == "json"
	default:
		return fmt.Errorf("haplab does not know curl's option %q: leave it out", syntax.Clip(name))
	}
	return nil
}

// finish adds what the data of a command implies.
func (c *curl) finish() (Request, error) {
	body := strings.Join(c.data, "&")
	switch {
	case c.URL == "":
		return Request{}, errors.New("the curl command has no URL")
	case c.data == nil:
	case c.get:
		c.URL = withQuery(c.URL, body)
	default:
		c.Method = cmp.Or(c.Method, "POST")
		c.AddHeader("Content-Length", strconv.Itoa(len(body)))
		contentType := "application/x-www-form-urlencoded"
		if c.json {
			contentType = "application/json"
		}
		if !slices.ContainsFunc(slices.Collect(maps.Keys(c.Headers)), func(name string) bool { return lower(name) == "content-type" }) {
			c.AddHeader("Content-Type", contentType)
		}
	}
	return c.Request, nil
}

// shellWords splits a command as a shell does, by its quotes and backslashes. It expands nothing.
func shellWords(text string) ([]string, error) {
	var words []string
	var word []byte
	var quote byte
	for i := 0; i < len(text); i++ {
		b, next := text[i], byte(0)
		if i+1 < len(text) {
			next = text[i+1]
		}
		switch {
		case b == quote:
			quote = 0
		case quote == 0 && (b == '\'' || b == '"'):
			quote, word = b, append([]byte{}, word...)
		case quote == 0 && b == '$' && next == '\'':
		case quote == 0 && b == '\\' && word == nil && next <= ' ':
			// The end of a line, which a field for one line has turned into a space.
		case b == '\\' && (quote == 0 || quote == '"' && strings.IndexByte("\"\\$`", next) >= 0):
			i++
			if next != '\n' && next != 0 {
				word = append(word, next)
			}
		case quote == 0 && b <= ' ':
			if word != nil {
				words, word = append(words, string(word)), nil
			}
		default:
			word = append(word, b)
		}
	}
	if quote != 0 {
		return nil, errors.New("the curl command has an unmatched quote")
	}
	if word != nil {
		words = append(words, string(word))
	}
	return words, nil
}
