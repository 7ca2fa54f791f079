package main

import (
	"cmp"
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
	summary: "Write a permalink back as config.yaml, resources.yaml and scenario.yaml",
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
	files := map[string]string{"config.yaml": state.Config, "resources.yaml": state.Resources, "scenario.yaml": state.Scenario}
	if err := folder.Write(*out, files); err != nil {
		return err
	}
	return c.printReport(commandFor(state, *out) + "\n")
}

// commandFor gives the call that runs the written files with the link's settings.
func commandFor(state permalink.State, dir string) string {
	words := []string{"render"}
	lynq := !state.Bare && detect.Form(manifest.Decode(state.Config))
	if lynq {
		words = []string{"reconcile"}
	}
	add := func(flag, value string) {
		if value != "" {
			words = append(words, flag, value)
		}
	}
	add("-f", filepath.Join(dir, "config.yaml"))
	add("-r", filepath.Join(dir, "resources.yaml"))
	if state.Scenario != "" {
		add("--scenario", filepath.Join(dir, "scenario.yaml"))
	}
	add("--namespace", state.Namespace)
	if lynq {
		for _, key := range slices.Sorted(maps.Keys(state.Values)) {
			add("--set", key+"="+state.Values[key])
		}
	} else {
		add("--haproxy-version", state.HAProxyVersion)
		for _, key := range state.Unavailable {
			add("--schema-unavailable", key)
		}
		if state.Bare {
			words = append(words, "--bare")
		} else if state.Schemas {
			words = append(words, "--bundled-schemas")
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
