// Package page holds the site's HTML pages. Each is a frame that the scripts in web/src fill.
package page

import (
	_ "embed"

	"haplab/internal/host/gallery"
)

// Icon is the site's icon, as SVG.
//
//go:embed icon.svg
var Icon []byte

// Site says where the built assets are. Every URL is relative to the page, so the site works under any path.
type Site struct {
	Script string
	Style  string
	Icon   string
	// Preload lists the modules that Script imports, so that they download beside it.
	Preload []string
	// Examples is the URL of the gallery: a JSON list of gallery.Example.
	Examples string
	// First travels inside the page, so that its output shows before the engine has arrived.
	First gallery.Example
}

// Chapter is a page of the manual. Name is its file's, without the extension.
type Chapter struct{ Title, Name string }

// Manual is one chapter, with what its page needs around it.
type Manual struct {
	Chapter
	Chapters []Chapter
	// Body is HTML, made from the project's own Markdown.
	Body                string
	Style, Script, Icon string
	// Sections is the URL of what the search looks through.
	Sections string
}
