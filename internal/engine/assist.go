package engine

import (
	"haplab/internal/drive/assist"
	"haplab/internal/protocol"
)

// assist answers an editor's question. The input's problems are left to the render, which reports them.
func (j *job) assist() {
	answer := &assist.Assistance{}
	if spot := assist.Locate(j.request, j.limits()); spot != nil {
		if missing := j.missingFiles(spot.Plurals(j.request.SchemaIndex)); missing != nil {
			j.need(protocol.Needs{Schemas: missing})
			return
		}
		if in := j.read(); in != nil {
			answer = j.assistant.Answer(j.request.Op, spot, &assist.Workspace{
				Config: in.config, Watches: in.watches, Removed: in.removed,
				Objects: in.objects.Items, Schemas: in.schemas, Index: j.request.SchemaIndex,
			})
		}
	}
	if j.result.Needs == nil {
		*j.result = Result{Assist: answer}
	}
}
