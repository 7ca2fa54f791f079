// Package compare tells a reviewer how two renders differ: in their text, and in where requests go. It never shows a secret.
package compare

import (
	"slices"

	"haplab/internal/base/plain"
	"haplab/internal/drive/redact"
	"haplab/internal/protocol"
)

// Answer compares two sides.
func Answer(call *protocol.CompareCall) *protocol.CompareAnswer {
	answer := &protocol.CompareAnswer{Texts: slices.Clone(call.Texts)}
	answer.Diffs = diffOutputs(&call.From, &call.To)
	answer.Traffic, answer.Diagnostics = compareTraffic(call, answer.Diffs)

	texts := []*string{&answer.Traffic.FirstUnknown}
	for i := range answer.Texts {
		texts = append(texts, &answer.Texts[i])
	}
	for i := range answer.Diffs {
		texts = append(texts, &answer.Diffs[i].Patch)
	}
	for i := range answer.Traffic.Moved {
		m := &answer.Traffic.Moved[i]
		texts = append(texts, &m.URL, &m.Sentence, &m.From.Location, &m.To.Location, &m.From.URI, &m.To.URI, &m.From.Shares, &m.To.Shares)
	}
	hideSecrets(call, slices.DeleteFunc(texts, func(text *string) bool { return *text == "" }))
	return answer
}

// hideSecrets replaces what templates copied out of the Secrets of either side, and whatever has the form of a credential.
func hideSecrets(call *protocol.CompareCall, texts []*string) {
	if len(texts) == 0 {
		return
	}
	rendered := make([]string, len(texts))
	for i, text := range texts {
		rendered[i] = *text
	}
	var sources []protocol.File
	known := map[string]bool{}
	add := func(text string) {
		if !known[text] {
			known[text], sources = true, append(sources, protocol.File{Name: "secret", Text: text})
		}
	}
	for _, object := range slices.Concat(call.From.Objects, call.To.Objects) {
		if object["kind"] == "Secret" {
			add(plain.JSON(object))
		}
	}
	for _, applied := range slices.Concat(call.From.Applied, call.To.Applied) {
		if holdsSecret(applied) {
			add(applied.Text)
		}
	}
	for i, text := range redact.Output(rendered, sources, call.Limits) {
		*texts[i] = text
	}
}

func holdsSecret(a protocol.Applied) bool {
	return slices.ContainsFunc(a.Objects, func(o protocol.ObjectRef) bool { return o.Kind == "Secret" })
}
