package main

import (
	"haplab/internal/base/diag"
	"haplab/internal/engine"
	"haplab/internal/host/folder"
	"haplab/internal/protocol"
)

var renderVerb = verb{
	name:    "render",
	usage:   "-f CONFIG [-r RESOURCES] [flags]",
	summary: "Print haproxy.cfg, or write every output to a folder",
	run:     runRender,
}

func runRender(c *call) error {
	in := c.inputFlags()
	in.scenarioFlag("`FILE` that says what URLs answer")
	c.gateFlags()
	format, transport := c.formatFlag("text", "json", "github"), c.httpFlag()
	out := c.flags.String("out", "", "write every output below `DIR`")
	c.flags.BoolVar(&in.base.BareTemplate, "bare", false, "take the config file as one template, not as YAML")
	c.flags.BoolVar(&in.base.Want.Explain, "explain", false, "print, instead of haproxy.cfg, where each object went, the stores, and the lookups that found nothing")
	in.base.Page.Limit = -1
	if err := c.parseFlagsOnly(); err != nil {
		return err
	}
	request, err := in.request(protocol.Render)
	if err != nil {
		return err
	}
	result := in.ask(request, engine.Options{HTTP: transport()})
	if *out != "" && !result.Failed() {
		if err := folder.Write(*out, result.Files); err != nil {
			result.Diagnostics.Errorf(diag.Render, diag.Place{}, "%v", err)
		}
	}
	return c.finish(*format, request, result, func() error {
		if result.Explain != nil {
			return c.printReport(result.Explain.Text())
		}
		if *out != "" {
			return nil
		}
		return c.printFile(result.Files[protocol.MainFile])
	})
}
