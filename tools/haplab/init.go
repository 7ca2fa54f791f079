package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/host/folder"
	"haplab/internal/host/project"
	"haplab/internal/protocol"
)

var initVerb = verb{
	name:    "init",
	usage:   "[DIR] [flags]",
	summary: "Write a small working project, with a test and a request",
	run:     runInit,
}

const nextSteps = `
Try it there:
  haplab render          print haproxy.cfg
  haplab validate        run the test
  haplab route           follow the requests
  haplab serve --watch   open it in the playground, and follow your edits
`

func runInit(c *call) error {
	format := c.formatFlag("text", "json")
	words, err := c.parse()
	if err != nil {
		return err
	}
	if len(words) > 1 {
		return wrongCall("unexpected argument %q", words[1])
	}
	dir := filepath.Join(append(words, ".")...)
	files, err := project.Starter()
	if err != nil {
		return err
	}
	outcome := &protocol.Outcome{}
	var report strings.Builder
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); err == nil {
			outcome.Diagnostics.Errorf(diag.Config, diag.Place{File: path}, "this exists already, so nothing was written")
		}
		fmt.Fprintf(&report, "Wrote %s\n", path)
	}
	if !outcome.Failed() {
		if err := folder.Write(dir, files); err != nil {
			outcome.Diagnostics.Errorf(diag.Config, diag.Place{}, "%v", err)
		} else {
			outcome.Files = files
		}
	}
	return c.finish(*format, &protocol.Request{}, outcome, func() error {
		if outcome.Failed() {
			return nil
		}
		return c.printReport(report.String() + nextSteps)
	})
}
