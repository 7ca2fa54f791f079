package main

import (
	"fmt"
	"slices"
	"strings"

	"haplab/internal/drive/timeline"
	"haplab/internal/engine"
	"haplab/internal/protocol"
)

var simulateVerb = verb{
	name:    "simulate",
	usage:   "-f CONFIG [-r RESOURCES] --scenario FILE [flags]",
	summary: "Play a scenario, and tell what triggers each render",
	run:     runSimulate,
}

func runSimulate(c *call) error {
	in := c.inputFlags()
	in.scenarioFlag("`FILE` with the steps, and what URLs answer")
	c.gateFlags()
	format, transport := c.formatFlag("text", "json"), c.httpFlag()
	lines := c.flags.Int("lines", 6, "show up to `N` removed and N added lines of each changed output")
	c.flags.BoolVar(&in.base.BareTemplate, "bare", false, "take the config file as one template, not as YAML")
	if err := c.parseFlagsOnly(); err != nil {
		return err
	}
	if in.scenario == "" {
		return wrongCall("name the scenario with --scenario FILE")
	}
	request, err := in.request(protocol.Simulate)
	if err != nil {
		return err
	}
	result := in.ask(request, engine.Options{HTTP: transport()})
	return c.finish(*format, request, result, func() error {
		if result.Timeline == nil {
			return nil
		}
		return c.printReport(timeline.Text(result.Timeline, result.Renders, changedLines(result, *lines)))
	})
}

// changedLines shows, for each render in turn, which lines it removed from and added to the output before it.
// It leaves out certificates and secrets, because the account often ends up in a log.
func changedLines(result *engine.Result, most int) func(int) string {
	shown := map[string]bool{}
	for _, output := range result.Outputs {
		shown[output.Path] = output.Kind != protocol.Certificate && output.Kind != protocol.Secret
	}
	var previous map[string]string
	return func(i int) string {
		var out strings.Builder
		before, r := previous, result.Renders[i]
		if r.Files != nil {
			previous = r.Files
		}
		for _, path := range r.Changed {
			if before == nil || most <= 0 || !shown[path] {
				continue
			}
			if len(r.Changed) > 1 {
				fmt.Fprintf(&out, "%s:\n", path)
			}
			writeSurplus(&out, "-", before[path], r.Files[path], most)
			writeSurplus(&out, "+", r.Files[path], before[path], most)
		}
		return out.String()
	}
}

// writeSurplus writes the lines of text that other lacks, or has fewer of.
func writeSurplus(out *strings.Builder, sign, text, other string, most int) {
	available := map[string]int{}
	for line := range strings.Lines(other) {
		available[line]++
	}
	surplus := slices.DeleteFunc(slices.Collect(strings.Lines(text)), func(line string) bool {
		available[line]--
		return available[line] >= 0 || strings.TrimSpace(line) == ""
	})
	for _, line := range surplus[:min(len(surplus), most)] {
		fmt.Fprintf(out, "  %s %.200s\n", sign, strings.TrimSpace(line))
	}
	if len(surplus) > most {
		fmt.Fprintf(out, "  %s and %d more\n", sign, len(surplus)-most)
	}
}
