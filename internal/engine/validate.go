package engine

import (
	"haplab/internal/cluster/complete"
	"haplab/internal/drive/validate"
	"haplab/internal/protocol"
	"haplab/internal/render"
)

func (j *job) validate() {
	in := j.read()
	if in == nil {
		return
	}
	asked := j.request.Testing
	if asked.Merged {
		if !j.result.Failed() {
			j.result.Merged = in.config.Dump()
		}
		return
	}
	program := j.compile(in)
	if program == nil {
		return
	}
	suite := validate.Suite{
		Program: program, Watches: in.watches, Check: j.options.Checker, Workers: j.options.Workers,
		Only: j.request.Tests, Namespace: j.request.Namespace, KeepFiles: asked.Files, KeepComparisons: asked.Comparisons,
		Input: render.Input{
			Now: j.now, Stopwatch: j.stopwatch(), Random: j.options.Random, Offload: j.offload,
			Limits: j.request.Limits, Version: j.version, Want: protocol.Want{Trace: j.request.Want.Trace},
		},
	}
	report, problems := suite.Run()
	j.result.TestReport = report
	j.report(problems)
	if report != nil && report.FailedTests > 0 {
		j.report(complete.MisplacedCertificate(in.config, j.request.Namespace))
	}
}
