package main

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/host/project"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
)

// projectFlag declares --project. Parsing then gives each flag that the verb has, and the call lacks, its key's value.
func (c *call) projectFlag() {
	if c.flags.Lookup("project") == nil {
		c.flags.StringVar(&c.project, "project", "", "`FILE` that names the inputs (default: the nearest "+project.FileName+", unless -f or --chart is given)")
	}
}

// projectDir gives the absolute folder of the project, or "".
func (c *call) projectDir() string {
	if c.project == "" {
		return ""
	}
	dir, _ := filepath.Abs(filepath.Dir(c.project)) // Without a working directory, no input can be read either.
	return dir
}

// A projectError is what is wrong with a project's file.
type projectError struct {
	file     protocol.File
	problems diag.List
}

func (e *projectError) Error() string { return e.problems[0].String() }

// printProjectError prints it in the format that was asked for.
func (c *call) printProjectError(e *projectError) error {
	format := ""
	if formats := c.given["output"]; len(formats) > 0 {
		format = formats[len(formats)-1]
	}
	quoted := &protocol.Request{Config: []protocol.File{e.file}}
	return c.finish(format, quoted, &protocol.Outcome{Diagnostics: e.problems}, func() error { return nil })
}

// applyProject sets flags from the project's file, if one applies. words are the call's other words.
func (c *call) applyProject(words []string) error {
	ownConfig := slices.ContainsFunc([]string{"file", "to", "chart", "cfg"}, func(flag string) bool { return c.given[flag] != nil })
	if c.flags.Lookup("project") != nil && c.given["project"] == nil && !ownConfig {
		c.project = project.Find()
	}
	if c.project == "" {
		return nil
	}
	if info, err := os.Stat(c.project); err == nil && info.IsDir() {
		c.project = filepath.Join(c.project, project.FileName)
	}
	file, err := c.readFile(c.project, 0)
	settings, problems := project.Read(manifest.Source(file))
	if err != nil {
		problems.Errorf(diag.Config, diag.Place{File: c.project}, "cannot read it: %v", cmp.Or(errors.Unwrap(err), err)).
			Coded(diag.UnreadableFile)
	}
	// The requests that a call spells out stand in for the project's.
	settings = slices.DeleteFunc(settings, func(s project.Setting) bool {
		return c.given[s.Flag] != nil || s.Flag == "requests" && len(words) > 0
	})
	for _, s := range settings {
		// A verb that reads the project's inputs also reports a missing one that it has no use for.
		if missing := s.Missing(); missing != "" && c.flags.Lookup("file") != nil {
			problems.Errorf(diag.Config, s.Place, "%s: %s", s.Key, missing).Coded(diag.UnreadableFile)
		}
		if c.flags.Lookup(s.Flag) == nil {
			continue
		}
		if err := c.set(s.Flag, s.Value); err != nil {
			problems.Errorf(diag.Config, s.Place, "%s: %v", s.Key, err)
		}
	}
	if problems.HasErrors() {
		slices.SortStableFunc(problems, func(a, b diag.Diagnostic) int { return a.Line - b.Line })
		return &projectError{file, problems}
	}
	c.projectWarnings = problems
	return nil
}
