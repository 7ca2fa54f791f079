package main

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"haplab/internal/host/folder"
	"haplab/internal/host/permalink"
	"haplab/internal/input/manifest"
	"haplab/internal/lynq/detect"
	"haplab/internal/protocol"
)

var openVerb = verb{
	name:    "open",
	usage:   "URL --out DIR",
	summary: "Write the files of a permalink into a folder",
	run:     runOpen,
}

func runOpen(c *call) error {
	out := c.flags.String("out", "", "write the files into `DIR`")
	var limits protocol.Limits
	c.limitFlags(&limits)
	words, err := c.parse()
	switch {
	case err != nil:
		return err
	case len(words) != 1:
		return wrongCall("give one link, or - to read it from standard input")
	case *out == "":
		return wrongCall("name the folder with --out DIR")
	}
	link := words[0]
	if link == "-" {
		file, err := c.readFile(link, limits.InputBytes)
		if err != nil {
			return err
		}
		link = file.Text
	}
	state, err := permalink.Decode(link, cmp.Or(limits.InputBytes, manifest.DefaultBytes))
	if err != nil {
		return err
	}
	state.Config, state.Resources = state.Config.Named(permalink.ConfigName), state.Resources.Named(permalink.ResourcesName)
	files := map[string]string{permalink.ScenarioName: state.Scenario}
	if state.Requests != "" {
		files[permalink.RequestsName] = state.Requests
	}
	for _, file := range slices.Concat(state.Config, state.Resources, permalink.Files(state.SchemaFiles)) {
		if _, taken := files[file.Name]; taken {
			return fmt.Errorf("the link has two files named %q, so nothing was written", file.Name)
		}
		files[file.Name] = file.Text
	}
	if err := folder.Write(*out, files); err != nil {
		return err
	}
	if state.Replaced > 0 {
		fmt.Fprintf(c.stderr, "note: placeholders such as \"redacted\" stand for %d of the sender's values\n", state.Replaced)
	}
	if named := state.Chart; named != nil {
		fmt.Fprintf(c.stderr, "note: the link does not hold its chart, so get %q, version %q, yourself\n", named.Name, named.Version)
	}
	return c.printReport(commandFor(state, *out) + "\n")
}

// commandFor gives the call that runs the written files with the link's settings.
func commandFor(state permalink.State, dir string) string {
	words := []string{"render"}
	lynq := !state.Bare && slices.ContainsFunc(state.Config, func(f protocol.File) bool { return detect.Form(manifest.Decode(f.Text)) })
	if lynq {
		words = []string{"reconcile"}
	}
	add := func(flag, value string) {
		if value != "" {
			words = append(words, flag, value)
		}
	}
	addFiles := func(flag string, files permalink.Files) {
		for _, file := range files {
			add(flag, filepath.Join(dir, file.Name))
		}
	}
	if state.Chart != nil {
		for pair := range slices.Chunk(chartArguments(state.Chart), 2) {
			add(pair[0], pair[1])
		}
	}
	for _, file := range state.Config {
		if state.Chart == nil || slices.Contains(state.Chart.Overlays, file.Name) {
			addFiles("-f", permalink.Files{file})
		} else {
			addFiles("--values", permalink.Files{file})
		}
	}
	addFiles("-r", state.Resources)
	if state.Scenario != "" {
		add("--scenario", filepath.Join(dir, permalink.ScenarioName))
	}
	if state.Requests != "" && !lynq {
		words[0] = "route"
		add("--requests", filepath.Join(dir, permalink.RequestsName))
	}
	add("--namespace", state.Namespace)
	if lynq {
		for _, key := range slices.Sorted(maps.Keys(state.Values)) {
			add("--set", key+"="+state.Values[key])
		}
	} else {
		if state.HAProxyVersion != protocol.DefaultHAProxyVersion || state.VersionChosen || !state.MayNameVersion() {
			add("--haproxy-version", state.HAProxyVersion)
		}
		for _, key := range state.Unavailable {
			add("--schema-unavailable", key)
		}
		if state.Untyped {
			words = append(words, "--untyped")
		}
		if state.Complete {
			words = append(words, "--complete")
		}
		if state.Bare {
			words = append(words, "--bare")
		} else if state.Schemas {
			words = append(words, "--bundled-schemas")
		}
		var folders []string
		for _, file := range state.SchemaFiles {
			folders = append(folders, filepath.Join(dir, filepath.Dir(file.Name)))
		}
		for _, folder := range slices.Compact(folders) {
			add("--schema-dir", folder)
		}
	}
	for i, word := range words {
		if !shellSafe.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return "haplab " + strings.Join(words, " ")
}

var shellSafe = regexp.MustCompile(`^[\w./=:@+-]+$`)
