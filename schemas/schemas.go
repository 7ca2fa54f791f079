// Package schemas holds the bundled schema directory, which tools/schemagen writes.
package schemas

import "embed"

// All holds every file.
//
//go:embed *.json
var All embed.FS

// Gateway holds the files of the Gateway API. A program that uses only these does not carry the others.
//
//go:embed *.gateway.networking.k8s.io.json
var Gateway embed.FS
