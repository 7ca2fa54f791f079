// Package examples holds the gallery, so that the command line can run an example that a page refers to by id.
package examples

import "embed"

// FS has one folder for each example.
//
//go:embed */*
var FS embed.FS
