package doctest

import (
	"haplab/internal/base/diag"
	"haplab/internal/engine"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/route"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
)

// failedRequests gives the mistakes of a requests file and, with thorough, the expectations that do not hold for a render.
func failedRequests(file protocol.File, request *protocol.Request, rendered *engine.Result, thorough bool) diag.List {
	requests, problems := route.Read(manifest.Source(file), manifest.LimitsOf(request.Limits))
	if !thorough {
		return problems
	}
	router := route.New(haproxy.Input{
		Config: rendered.Files[protocol.MainFile], Files: rendered.Files, BaseDir: rendered.BaseDir,
		Version: haproxy.Version(request.HAProxyVersion),
	})
	for _, asked := range requests {
		for _, failure := range router.Trace(asked).Failures {
			problems.Errorf(diag.Requests, asked.Place, "%s: %s", asked.Label(), failure).Coded(diag.ExpectationFailed)
		}
	}
	return problems
}
