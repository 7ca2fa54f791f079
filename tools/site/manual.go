package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"

	"haplab/internal/cluster/complete"
	"haplab/internal/engine"
	"haplab/internal/host/doctest"
	"haplab/internal/host/gallery"
	"haplab/internal/protocol"
	"haplab/internal/render/offload/decode"
	"haplab/web/page"
)

const manualDir = "docs/"

var (
	// manualEntry is a row of the README's table of pages, which also gives the manual its order.
	manualEntry = regexp.MustCompile(`(?m)^\| \[([^\]]+)\]\(docs/([\w-]+)\.md\) \|`)
	pageLink    = regexp.MustCompile(`(href|src)="(?:docs/|\.\./)?([\w-]+)\.(md|png)([#"])`)
)

// addManual publishes the README and docs/ as pages. Their examples are run, and show their output before any download.
func (s *site) addManual() error {
	readme, err := os.ReadFile("README.md")
	if err != nil {
		return err
	}
	chapters := []page.Chapter{{Title: "Overview", Name: "index"}}
	for _, row := range manualEntry.FindAllStringSubmatch(string(readme), -1) {
		chapters = append(chapters, page.Chapter{Title: row[1], Name: row[2]})
	}
	runner, err := exampleRunner()
	if err != nil {
		return err
	}
	var bodies []string
	var sections []section
	for _, chapter := range chapters {
		source := manualDir + chapter.Name + ".md"
		if chapter.Name == "index" {
			source = "README.md"
		}
		body, err := manualBody(runner, source)
		if err != nil {
			return err
		}
		bodies, sections = append(bodies, body), append(sections, sectionsOf(chapter, body)...)
	}
	searched, err := json.Marshal(sections)
	if err != nil {
		return err
	}
	manual := page.Manual{
		Chapters: chapters, Style: "../" + s.entries[manualStyle], Script: "../" + s.entries[manualScript], Icon: "../" + s.icon,
		Sections: "../" + assetDir + s.addAsset("sections.json", searched),
	}
	for i, chapter := range chapters {
		var out bytes.Buffer
		manual.Chapter, manual.Body = chapter, bodies[i]
		if err := page.ManualPage(manual).Render(context.Background(), &out); err != nil {
			return err
		}
		s.files[manualDir+chapter.Name+".html"] = out.Bytes()
	}
	pictures, err := filepath.Glob(manualDir + "*.png")
	for _, name := range pictures {
		if s.files[manualDir+filepath.Base(name)], err = os.ReadFile(name); err != nil {
			break
		}
	}
	return err
}

func exampleRunner() (*doctest.Runner, error) {
	examples, err := gallery.Load(os.DirFS("examples"))
	if err != nil {
		return nil, err
	}
	options := engine.Options{Offload: decode.Provide, Complete: new(complete.Completer).Complete}
	runner := &doctest.Runner{Engine: engine.New(options), Gallery: examples}
	paths, _ := filepath.Glob("schemas/*.json")
	for _, name := range paths {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		runner.Schemas = append(runner.Schemas, protocol.File{Name: path.Base(name), Text: string(text)})
	}
	return runner, nil
}

var markdown = goldmark.New(
	// Alignment is written as an attribute, because the Content-Security-Policy forbids inline styles.
	goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
	goldmark.WithParserOptions(parser.WithAutoHeadingID()),
	goldmark.WithRendererOptions(html.WithUnsafe()),
)

func manualBody(runner *doctest.Runner, source string) (string, error) {
	text, err := os.ReadFile(source)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	if err := markdown.Convert(text, &out); err != nil {
		return "", err
	}
	body := pageLink.ReplaceAllStringFunc(out.String(), func(link string) string {
		return strings.NewReplacer("docs/", "", "../README", "index", ".md", ".html").Replace(link)
	})
	// What scrolls sideways must be within reach of the keyboard.
	body = strings.NewReplacer("<pre>", `<pre tabindex="0">`, "<table>", `<table tabindex="0">`).Replace(body)
	var runs []*doctest.Run
	for _, example := range doctest.Scan(body, false) {
		run := runner.Run(&doctest.Page{Path: source}, example)
		if len(run.Diagnostics) > 0 {
			return "", fmt.Errorf("an example of %s is broken: %s", source, run.Diagnostics[0].Message)
		}
		runs = append(runs, run)
	}
	return doctest.Build(body, runs), nil
}
