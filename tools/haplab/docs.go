package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"haplab/examples"
	"haplab/internal/base/diag"
	"haplab/internal/cluster/complete"
	"haplab/internal/engine"
	"haplab/internal/host/doctest"
	"haplab/internal/host/folder"
	"haplab/internal/host/gallery"
	"haplab/internal/host/report"
	"haplab/internal/protocol"
	"haplab/internal/render/offload/decode"
)

var docsVerb = verb{
	name:    "docs",
	usage:   "check|build PATH... [flags]",
	summary: "Run the examples embedded in Markdown or HTML, or write their output into the pages",
	run:     runDocs,
}

// A docPage is a file with examples in it. Its name is relative to root.
type docPage struct {
	protocol.File
	root, name string
	runs       []*doctest.Run
}

// docsResult is what -o json prints.
type docsResult struct {
	protocol.Outcome
	Examples int `json:"examples"`
	Broken   int `json:"broken"`
	Skipped  int `json:"skipped"`
}

func runDocs(c *call) error {
	in := &inputs{call: c}
	in.schemaFlags()
	out := c.flags.String("out", "", "build: write the pages that have examples below `DIR`, not in place")
	c.gateFlags()
	c.flags.Lookup("strict").Usage = "also fail on a warning, a missing line, a failing test, or an output that HAProxy refuses"
	root := c.flags.String("root", "", "the `DIR` that is published, for the files that examples name (default: MkDocs' docs_dir, else the folder given)")
	presets := c.flags.String("presets", "", "`DIR` of the presets that the playground hosts")
	format := c.verdictFlags("text", "json")
	words, err := c.parse()
	if err != nil {
		return err
	}
	if len(words) < 2 || words[0] != "check" && words[0] != "build" {
		return wrongCall("want check or build, and then a folder or file")
	}
	in.schemas.bundled = in.schemas.bundled || !in.schemas.any()
	options := engine.Options{Now: time.Now, Offload: decode.Provide, Complete: new(complete.Completer).Complete}
	runner := &doctest.Runner{Engine: engine.New(options), Schemas: in.readSchemas()}
	runner.Strict, runner.Presets = c.gate.strict, in.readPresets(*presets)
	if runner.Gallery, err = gallery.Load(examples.FS); err != nil {
		return err
	}
	result, quoted := &docsResult{}, &protocol.Request{}
	pages := in.readPages(words[1:])
	result.Diagnostics = in.problems
	var cases []report.Case
	for _, page := range pages {
		quoted.Config = append(quoted.Config, page.File)
		published := &doctest.Page{Path: page.Name, Site: doctest.FindSite(page.Name, page.root)}
		published.Site.Root = cmp.Or(*root, published.Site.Root)
		for _, example := range doctest.Scan(page.Text, doctest.IsMarkdown(page.name)) {
			run := runner.Run(published, example)
			page.runs = append(page.runs, run)
			result.count(run)
			cases = append(cases, exampleCase(page.Name, run))
		}
	}
	if result.Examples == 0 && !result.Failed() && c.gate.strict {
		result.Diagnostics.Warnf(diag.Config, diag.Place{}, "no example was found, so nothing was checked").Coded(diag.EmptyFolder)
	}
	if words[0] == "build" && !result.Failed() {
		if err := writePages(pages, *out); err != nil {
			result.Diagnostics.Errorf(diag.Render, diag.Place{}, "%v", err)
		}
	}
	return c.finish(*format, quoted, result, func() error {
		return c.printReport(fmt.Sprintf("Examples: %d found, %d broken, %d not run\n", result.Examples, result.Broken, result.Skipped))
	}, cases...)
}

func exampleCase(page string, run *doctest.Run) report.Case {
	at := diag.Place{File: page, Line: run.Line}
	judged := report.Case{Name: at.String(), Place: at, Failures: run.Diagnostics}
	if run.Skipped {
		judged.Skipped = run.Diagnostics[len(run.Diagnostics)-1].Message
	}
	return judged
}

func (r *docsResult) count(run *doctest.Run) {
	r.Diagnostics = append(r.Diagnostics, run.Diagnostics...)
	r.Examples++
	if run.Skipped {
		r.Skipped++
	} else if run.Diagnostics.HasErrors() {
		r.Broken++
	}
}

func (in *inputs) readPresets(dir string) map[string]string {
	texts := map[string]string{}
	if dir != "" {
		for _, file := range in.readAll(diag.Config, []string{dir}) {
			texts[filepath.Base(file.Name)] = file.Text
		}
	}
	return texts
}

// readPages reads the named files, and the Markdown and HTML below the named folders.
func (in *inputs) readPages(paths []string) []*docPage {
	var pages []*docPage
	for _, root := range paths {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && path != root && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
				return fs.SkipDir
			case entry.IsDir(), path != root && !slices.Contains([]string{".md", ".markdown", ".mdx", ".html", ".htm"}, strings.ToLower(filepath.Ext(path))):
				return nil
			}
			page := &docPage{root: filepath.Dir(path), name: entry.Name()}
			if path != root {
				page.root = root
				page.name, err = filepath.Rel(root, path)
			}
			if file := in.read(diag.Config, path); file != nil {
				page.File, pages = *file, append(pages, page)
			}
			return err
		})
		if err != nil {
			in.cannotRead(diag.Config, root, err)
		}
	}
	return pages
}

func writePages(pages []*docPage, out string) error {
	for _, page := range pages {
		built := doctest.Build(page.Text, page.runs)
		if built != page.Text || out != "" && len(page.runs) > 0 {
			if err := folder.Write(cmp.Or(out, page.root), map[string]string{filepath.ToSlash(page.name): built}); err != nil {
				return err
			}
		}
	}
	return nil
}
