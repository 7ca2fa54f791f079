// Package permalink writes and reads the playground's links: BASE#s=PAYLOAD, where the payload is a JSON object,
// gzipped, in base64url. It is HAPTIC's format with further keys. web/src/features/share/link.ts is its twin.
package permalink

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"haplab/internal/protocol"
)

// Format is the newest version of a link. Work that format 1 can hold is written in that, so that HAPTIC and earlier
// releases open it too. A link without a version is HAPTIC's.
const Format = 2

// schemasOn is what HAPTIC writes for typed access. It is only ever read as yes or no, never as a URL.
const schemasOn = "./schemas.json"

// State is everything that a link carries.
type State struct {
	Config         Files  `json:"c"`
	Resources      Files  `json:"r"`
	HAProxyVersion string `json:"v,omitempty"`
	// VersionChosen says that the default HAProxyVersion counts even where the config names another.
	VersionChosen bool   `json:"versionChosen,omitempty"`
	Schemas       bool   `json:"-"`
	Scenario      string `json:"scenario,omitempty"`
	// Unavailable lists the watch keys whose schema counts as missing.
	Unavailable []string `json:"unavailable,omitempty"`
	Namespace   string   `json:"namespace,omitempty"`
	// Bare says that Config is one template.
	Bare bool `json:"bare,omitempty"`
	// Values is the row of a LynqForm.
	Values map[string]string `json:"values,omitempty"`
	Tab    string            `json:"tab,omitempty"`
	// Replaced counts the secret values that placeholders stand for.
	Replaced int `json:"replaced,omitempty"`
	Extended
}

// Extended holds the settings that change a result and that format 1 lacks. A link that sets one has format 2.
type Extended struct {
	Chart *Chart `json:"chart,omitempty"`
	// ChartArchive is the chart's .tgz. Only a followed project has it, never a link.
	ChartArchive []byte `json:"chartArchive,omitempty"`
	// SchemaFiles holds the user's own schemas, which are read after the bundled ones.
	SchemaFiles []protocol.File `json:"schemaFiles,omitempty"`
	// Requests is the text of a requests file.
	Requests string `json:"requests,omitempty"`
	// Untyped gives templates every object as a map.
	Untyped bool `json:"untyped,omitempty"`
	// Complete passes the resources through what a cluster would do to them.
	Complete bool `json:"complete,omitempty"`
}

// MayNameVersion reports whether the work could name an HAProxy version other than the default, which it then follows.
func (s State) MayNameVersion() bool {
	return s.Chart != nil || slices.ContainsFunc(s.Config, func(f protocol.File) bool { return strings.Contains(f.Text, "haproxyVersion") })
}

func (s State) format() int {
	if s.Config.plain() && s.Resources.plain() && reflect.ValueOf(s.Extended).IsZero() {
		return 1
	}
	return Format
}

type payload struct {
	Format int `json:"format"`
	State
	Schemas any    `json:"s"`
	Preset  string `json:"p"`
}

// Payload gives the JSON value that a link packs.
func Payload(state State) any {
	p := payload{Format: state.format(), State: state, Preset: "__custom__"}
	if state.Schemas {
		p.Schemas = schemasOn
	}
	return p
}

// Encode gives the link that opens state in the playground at base.
func Encode(base string, state State) (string, error) {
	var packed bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	encoder := json.NewEncoder(zip)
	encoder.SetEscapeHTML(false)
	if err := errors.Join(encoder.Encode(Payload(state)), zip.Close()); err != nil {
		return "", err
	}
	base, _, _ = strings.Cut(base, "#")
	return base + "#s=" + base64.RawURLEncoding.EncodeToString(packed.Bytes()), nil
}

// ErrDamaged says that a link is not as it was made.
var ErrDamaged = errors.New("the link is damaged, or was cut short when it was copied")

// payloadPattern leaves out what follows the payload: padding, further keys, or the punctuation of a sentence.
var payloadPattern = regexp.MustCompile(`^[\w-]*`)

// Decode reads a link. It stops unpacking one that holds more than limit bytes.
func Decode(link string, limit int64) (State, error) {
	address, fragment, _ := strings.Cut(strings.Join(strings.Fields(link), ""), "#")
	if unescaped, err := url.PathUnescape(fragment); err == nil {
		fragment = unescaped
	}
	encoded, ok := strings.CutPrefix(fragment, "s=")
	if fragment == "s" {
		return State{}, ErrDamaged
	}
	if !ok {
		return State{}, errors.New("this is not a permalink: it has no #s= part")
	}
	encoded = payloadPattern.FindString(encoded)
	zip, err := gzip.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(encoded)))
	if err != nil {
		return State{}, ErrDamaged
	}
	text, err := io.ReadAll(io.LimitReader(zip, limit+1))
	if int64(len(text)) > limit {
		return State{}, fmt.Errorf("the link unpacks to more than the input limit of %d MiB", limit>>20)
	}
	var version struct {
		Format        int
		VersionChosen *bool
	}
	if err != nil || !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) || json.Unmarshal(text, &version) != nil {
		return State{}, ErrDamaged
	}
	if version.Format > Format {
		return State{}, fmt.Errorf("the link has format %d, and was made by a newer haplab", version.Format)
	}
	var p payload
	if json.Unmarshal(text, &p) != nil {
		return State{}, ErrDamaged
	}
	p.State.Schemas = p.Schemas != nil && p.Schemas != false && p.Schemas != ""
	// Before format 2 a link's version counts whatever the config names, unless the link says otherwise.
	if version.Format < 2 && version.VersionChosen == nil {
		p.VersionChosen = p.HAProxyVersion == protocol.DefaultHAProxyVersion && p.MayNameVersion()
	}
	_, query, _ := strings.Cut(address, "?")
	if settings, _ := url.ParseQuery(query); settings.Get("scriggo") == "1" {
		p.Bare = true
	}
	return p.State, nil
}
