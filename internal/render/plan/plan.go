// Package plan is what templates declare through planRegistry: sections of haproxy.cfg with the records that describe
// them, and the tokens that stand for them until the file is assembled.
package plan

import "haplab/internal/template/run"

// A Plan is a finished render as a deployment sees it.
type Plan struct {
	// Sections cut haproxy.cfg into pieces, in order and with nothing left over.
	Sections []Section
	// Files describes every other output, by path.
	Files map[string]File
}

// Kind says what a section is.
type Kind string

// The kinds of section. A core is a stretch of text that was not registered, and is named core#0, core#1 and so on.
const (
	CoreSection    Kind = "core"
	BackendSection Kind = "backend"
	ProfileSection Kind = "profile"
)

// A Section is a part of haproxy.cfg.
type Section struct {
	Kind Kind
	Name string
	// Text is as it was registered, and in a Plan as it stands in the file.
	Text string
	// Line is where it starts in the file, counted from 1. Only a Plan has it.
	Line int
	// Backend is nil unless the section was registered with a record.
	Backend *Backend
	// Origin is the call that registered it.
	Origin run.Origin
}

// FileKind says what HAProxy loads a file as.
type FileKind string

// The kinds of file.
const (
	MapFile         FileKind = "map"
	CertificateFile FileKind = "cert"
	CAFile          FileKind = "ca"
	CrtListFile     FileKind = "crtlist"
	GeneralFile     FileKind = "general"
)

// File says how an output is deployed.
type File struct {
	Kind FileKind
	// ReloadOnChange is for general files.
	ReloadOnChange bool
	// Ordered is for maps: the order of the lines matters.
	Ordered bool
	// Sensitive marks a map that SensitiveMap named, and a file of the kind sensitive-file.
	Sensitive bool
}

// Backend is the record of a backend. Its text is never compared with it.
type Backend struct {
	Name, Profile, Mode, GUID, Balance, HashType string
	// Shape is Dynamic or Structural.
	Shape, ShapeReason string
	Body, Comments     []string
	Servers            []Server
	DefaultServer      []Keyword
}

// The shapes of a backend. Only a dynamic one can be added or removed without a reload.
const (
	Dynamic    = "dynamic"
	Structural = "structural"
)

// Server is a server of a backend's record.
type Server struct {
	Name, Address, GUID, Comment string
	Port                         int
	// Weight is nil when the record has none.
	Weight *int
	// Template is above 0 for a server-template.
	Template int
	Disabled bool
	Extra    []Keyword
}

// Keyword is an option of a server line.
type Keyword struct {
	Name string   `json:"name"`
	Args []string `json:"args,omitempty"`
}
