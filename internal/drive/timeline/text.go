package timeline

import (
	"fmt"
	"strings"
	"time"

	"haplab/internal/base/texts"
)

// An Entry is one line of the account of a timeline.
type Entry struct {
	AtMs int64 `json:"atMs"`
	// Label is a step's action, or "render", "deploy", "request", "content" or "event".
	Label string `json:"label"`
	// Subject names the object, the URL or the event's reason. A render's is its number and cause.
	Subject  string `json:"subject,omitempty"`
	Sentence string `json:"sentence"`
	// Render is the index of the render that the entry describes.
	Render *int `json:"render,omitempty"`
}

// tell adds to the account.
func (s *simulation) tell(label, subject, sentence string) *Entry {
	account := &s.report.Chart.Account
	*account = append(*account, Entry{AtMs: s.ms(), Label: label, Subject: subject, Sentence: sentence})
	return &(*account)[len(*account)-1]
}

// Text writes the account of a timeline for a terminal. Detail may give further lines about a render.
func Text(chart *Chart, renders []Render, detail func(render int) string) string {
	const margin = "%9s  %-9s  %s\n"
	var out strings.Builder
	more := func(text string) {
		for line := range strings.Lines(text) {
			fmt.Fprintf(&out, margin, "", "", strings.TrimSuffix(line, "\n"))
		}
	}
	reads := 0
	for i, e := range chart.Account {
		at := ""
		if i == 0 || e.AtMs != chart.Account[i-1].AtMs {
			at = fromMs(e.AtMs).String()
		}
		if e.Subject == "" {
			fmt.Fprintf(&out, margin, at, e.Label, e.Sentence)
			continue
		}
		fmt.Fprintf(&out, margin, at, e.Label, e.Subject)
		more(e.Sentence)
		if e.Render == nil {
			continue
		}
		r := renders[*e.Render]
		if reads += r.APIReads; r.APIReads+r.CacheHits > 0 {
			more(texts.Count(r.APIReads, "API read") + ", " + texts.Count(r.CacheHits, "cache hit"))
		}
		if r.Invalid != "" && len(r.Changed) > 0 {
			more("the HAProxy check objects: " + r.Invalid)
		}
		more(detail(*e.Render))
	}
	fmt.Fprintf(&out, "\n%s, %s and %s in %v.\n", texts.Count(len(renders), "render"), texts.Count(len(chart.Deployments), "deployment"), texts.Count(reads, "API read"), fromMs(chart.EndMs))
	return out.String()
}

func fromMs(ms int64) time.Duration { return time.Duration(ms) * time.Millisecond }
