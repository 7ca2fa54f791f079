// Package page holds the site's HTML pages. Each is a frame that the scripts in web/src fill.
package page

import (
	_ "embed"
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
	// Examples is the URL of the gallery: a JSON list of Example.
	Examples string
	// First travels inside the page, so that its output shows before the engine has arrived.
	First Example
}

// Example is an entry of the gallery, with its inputs and the files that it renders.
type Example struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Topic   string `json:"topic"`
	Order   int    `json:"order"`
	Summary string `json:"summary"`
	Try     string `json:"try"`

	Tab            string            `json:"tab,omitempty"`
	Mode           string            `json:"mode,omitempty"`
	Values         map[string]string `json:"values,omitempty"`
	HAProxyVersion string            `json:"haproxyVersion,omitempty"`
	// Schemas is nil when the example leaves them on.
	Schemas *bool `json:"schemas,omitempty"`

	Config    string            `json:"config"`
	Resources string            `json:"resources,omitempty"`
	Scenario  string            `json:"scenario,omitempty"`
	Files     map[string]string `json:"files,omitempty"`
}
