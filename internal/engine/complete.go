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
	if j.options.Complete == nil {
		j.refuse("this engine was built without the means to complete a cluster")
		return
	}
	in.completion = j.options.Complete(j.clusterOf(in))
	in.objects = in.completion.Objects
	j.result.Diagnostics = slices.DeleteFunc(j.result.Diagnostics, func(d diag.Diagnostic) bool {
		return strings.HasPrefix(d.Message, "a cluster moves stringData into data")
	})
	j.report(in.completion.Problems)
}

// besideCompletion takes the warnings about objects that were left out. Without completion it adds what that would mend.
// With it, it drops those about versions, of which completion has told.
func (j *job) besideCompletion(in *inputs, leftOut diag.List) diag.List {
	if in.completion == nil {
		return append(leftOut, j.offerer.Offer(j.clusterOf(in))...)
	}
	return slices.DeleteFunc(leftOut, func(d diag.Diagnostic) bool {
		return slices.ContainsFunc(in.completion.Problems, func(told diag.Diagnostic) bool { return told.Place == d.Place })
	})
}

// serverOf gives what completes the objects of a timeline's steps, if anything does, and the namespace of those that name none.
func (j *job) serverOf(in *inputs) (complete.Server, string) {
	if in.completion == nil {
		return nil, j.request.Namespace
	}
	return in.completion.Server.Fork(), in.completion.Namespace
}
