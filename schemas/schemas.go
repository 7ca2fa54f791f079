// Package schemas holds the bundled schema directory, which tools/schemagen writes.
package schemas

import "embed"

// All holds every file.
//
//go:embed *.json
var All embed.FS
