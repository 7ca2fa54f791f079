package engine

import (
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/complete"
	"haplab/internal/protocol"
)

func (j *job) clusterOf(in *inputs) complete.Input {
	return complete.Input{
		Objects: in.objects, Schemas: in.schemas, Watches: in.watches, WatchesMayChange: j.request.Op == protocol.Simulate,
		Namespace: j.request.Namespace, Certificates: complete.Certificates(in.config),
	}
}

// complete replaces the objects by those that a cluster would hold, if the request asks for that. Tests bring their own objects.
func (j *job) complete(in *inputs) {
	if !j.request.Complete || j.request.Op == protocol.Validate {
		return
	}
	in.completion = j.completer.Complete(j.clusterOf(in))
	in.objects = in.completion.Objects
	j.result.Diagnostics = slices.DeleteFunc(j.result.Diagnostics, func(d diag.Diagnostic) bool {
		return strings.HasPrefix(d.Message, "a cluster moves stringData into data")
	})
	j.report(in.completion.Problems)
}

// offerCompletion notes what a request that does not ask for completion is missing by that.
func (j *job) offerCompletion(in *inputs) {
	if in.completion == nil {
		j.report(complete.Offer(j.clusterOf(in)))
	}
}

// serverOf gives what completes the objects of a timeline's steps, if anything does, and the namespace of those that name none.
func (j *job) serverOf(in *inputs) (*complete.Server, string) {
	if in.completion == nil {
		return nil, j.request.Namespace
	}
	server := in.completion.Server()
	return server, server.Namespace
}
