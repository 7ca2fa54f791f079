package funcs

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"haplab/internal/render/fetch"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// blobDirectory is where HAProxy's pod keeps each blob, under its digest.
const blobDirectory = "/var/lib/haptic/blobs/"

var (
	blobType       = types.NewOpaque("Blob")
	blobHandleType = types.Define("BlobHandle", types.StructOf([]types.Field{
		{Name: "Digest", JSON: "digest", Type: types.String, Doc: "The SHA-256 of the accepted version."},
		{Name: "Size", JSON: "size", Type: types.Int64},
		{Name: "Path", JSON: "path", Type: types.String, Doc: "Where HAProxy finds the file."},
	}))
)

// Blob is the variable blob, which is nothing but its method.
var Blob = &run.Var{
	Name: "blob", Type: blobType, Doc: "Declares large downloads.",
	Get: func(*run.Thread, value.Value) value.Value { return &value.Object{Type: blobType, Data: blobType} },
}

func urls() Topic {
	return Topic{
		Title: "URLs and downloads",
		Funcs: []*run.Func{
			fn("parse_url", "(text string) (map[string]any, error)",
				"Splits a URL, which may be relative, into the strings scheme, host, hostname, port, path, escapedPath, rawQuery, "+
					"fragment and opaque, and the booleans forceQuery and hasUserInfo.", parseURL),
		},
		Objects: []*run.Object{{Type: blobType, Doc: "The type of `blob`.", Methods: []*run.Func{{
			Name:      "Fetch",
			Signature: "(url string, options ...map[string]any) (BlobHandle, error)",
			Types:     map[string]*types.Type{"BlobHandle": blobHandleType},
			Doc: "Takes the options `interval`, `timeout`, `sha256`, `member`, `unpack`, `retries` and `maxSize`. In a validation test, " +
				"the URL's `httpResources` entry is the unpacked blob. Elsewhere haplab downloads nothing: `Digest`, `Size` and `Path` " +
				"stay empty, and `capabilities.supports_blobs` is false.",
			Body: func(c *run.Call) value.Value {
				handle, err := fetchBlob(c)
				if err != nil {
					return failure(c, fmt.Errorf("blob.Fetch: %w", err))
				}
				return value.Tuple{handle, nil}
			},
		}}}},
	}
}

func parseURL(c *run.Call) value.Value {
	c.Step(len(c.String(0)))
	c.Alloc(product(len(c.String(0)), 4))
	parsed, err := url.Parse(c.String(0))
	if err != nil {
		// The outer error quotes the whole URL, with its password.
		return failure(c, fmt.Errorf("parse_url: %w", errors.Unwrap(err)))
	}
	parts := map[string]any{
		"scheme": parsed.Scheme, "host": parsed.Host, "hostname": parsed.Hostname(), "port": parsed.Port(),
		"path": parsed.Path, "escapedPath": parsed.EscapedPath(), "rawQuery": parsed.RawQuery, "fragment": parsed.Fragment,
		"opaque": parsed.Opaque, "forceQuery": parsed.ForceQuery, "hasUserInfo": parsed.User != nil,
	}
	c.Alloc(len(parts) * entryBytes)
	return value.Tuple{value.FromPlain(parts, value.Plain{}), nil}
}

func fetchBlob(c *run.Call) (value.Value, error) {
	none, blobs := value.Zero(blobHandleType), stateOf(c.Thread).Blobs
	if err := checkBlobOptions(c); err != nil || blobs == nil {
		return none, err
	}
	content, err := blobs.Read(fetch.Declaration{URL: c.String(0)})
	c.Step(len(content.Body) / mappedPerStep)
	digest := fmt.Sprintf("%x", sha256.Sum256([]byte(content.Body)))
	if pinned := blobOption(c, "sha256"); err != nil || content.Pending || pinned != "" && pinned != digest {
		return none, err
	}
	return &value.Struct{Type: blobHandleType, Fields: []value.Value{digest, int64(len(content.Body)), blobDirectory + digest}}, nil
}

func blobOption(c *run.Call, name string) string {
	if len(c.Args) < 2 {
		return ""
	}
	return textAt(c, c.Args[1], name)
}

func checkBlobOptions(c *run.Call) error {
	if len(c.Args) > 2 {
		return fmt.Errorf("takes a URL and one map of options, not %d maps", len(c.Args)-1)
	}
	if len(c.Args) == 1 {
		return nil
	}
	texts, numbers := []string{"interval", "timeout", "sha256", "member", "unpack"}, []string{"retries", "maxSize"}
	options, _ := entries(c, c.Args[1])
	for _, option := range options {
		text, isText := option.Value.(string)
		number, isNumber := value.AsInt(option.Value)
		switch name := option.Name; {
		case !slices.Contains(texts, name) && !slices.Contains(numbers, name):
			return fmt.Errorf("unknown option %q; the options are %s", name, strings.Join(slices.Concat(texts, numbers), ", "))
		case slices.Contains(texts, name) && !isText:
			return fmt.Errorf("option %q must be a string, not a %s", name, value.TypeOf(option.Value))
		case slices.Contains(numbers, name) && !isNumber:
			return fmt.Errorf("option %q must be an integer, not a %s", name, value.TypeOf(option.Value))
		case name == "maxSize" && number <= 0:
			return fmt.Errorf("option %q must be above 0, not %d", name, number)
		case name == "unpack" && !slices.Contains([]string{"none", "gzip", "tar.gz"}, text):
			return fmt.Errorf("option %q must be none, gzip or tar.gz, not %q", name, text)
		case name == "sha256" && text != "" && (len(text) != 2*sha256.Size || strings.Trim(text, "0123456789abcdef") != ""):
			return fmt.Errorf("option %q must be 64 hexadecimal digits in lower case", name)
		}
	}
	if (blobOption(c, "unpack") == "tar.gz") != (blobOption(c, "member") != "") {
		return errors.New(`the option "member" and the unpack "tar.gz" need each other`)
	}
	return nil
}
