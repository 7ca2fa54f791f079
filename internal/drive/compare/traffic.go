package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/route"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
)

// A config with a rule for each host takes as many steps for each request as there are requests. So derived requests
// are followed only while the steps stay in proportion to the outputs.
const (
	leastSteps   = 100_000
	stepsPerLine = 3
)

const split = "split"

// compareTraffic follows the requests of the file, and then the derived ones, through both sides.
func compareTraffic(call *protocol.CompareCall, diffs []protocol.OutputDiff) (traffic protocol.Traffic, problems diag.List) {
	traffic.Moved = []protocol.Move{}
	var requests []route.Request
	if call.Requests != nil {
		if requests, problems = route.Read(manifest.Source(*call.Requests), manifest.LimitsOf(call.Limits)); problems.HasErrors() {
			return traffic, problems
		}
	}
	from, to := &call.From, &call.To
	if from.Version == to.Version && from.BaseDir == to.BaseDir && maps.Equal(from.Files, to.Files) {
		traffic.Sentence = "No request moves, since the files are the same"
		return traffic, problems
	}
	given, changed := len(requests), changedHosts(diffs)
	requests = append(requests, deriveRequests(requests, from, to, changed)...)
	before, after := routerOf(from), routerOf(to)
	steps := leastSteps + stepsPerLine*(linesOf(from)+linesOf(to))
	follow := func(request route.Request) (move protocol.Move, reason string) {
		was, is := before.Trace(request), after.Trace(request)
		steps -= stepsOf(&was) + stepsOf(&is)
		move = protocol.Move{Name: request.Name, Method: cmp.Or(request.Method, "GET"), URL: request.URL, From: fateOf(&was), To: fateOf(&is)}
		if move.From != move.To {
			move.Sentence = describeMove(&request, move.From, move.To)
		}
		return move, is.Reason
	}
	for i, request := range requests {
		if steps <= 0 && i >= given && !call.Exhaustive {
			traffic.Unchecked = len(requests) - i
			break
		}
		move, reason := follow(request)
		if move.From == move.To && i >= given && (call.Exhaustive || changed[hostOf(request.URL)]) {
			if deeper, _ := follow(below(request)); deeper.From != deeper.To {
				move = deeper
			}
		}
		traffic.Checked++
		if move.From != move.To {
			move.Derived = i >= given
			traffic.Moved = append(traffic.Moved, move)
		} else if move.To.Outcome == string(route.Unknown) {
			if traffic.Unknown++; traffic.Unknown == 1 {
				traffic.FirstUnknown = fmt.Sprintf("the fate of %s is unknown: %s", request.URL, reason)
			}
		}
	}
	traffic.Sentence = summarise(&traffic)
	return traffic, problems
}

func routerOf(s *protocol.Snapshot) *route.Router {
	return route.New(haproxy.Input{Config: s.Files[protocol.MainFile], Files: s.Files, BaseDir: s.BaseDir, Version: haproxy.Version(s.Version)})
}

func linesOf(s *protocol.Snapshot) (lines int) {
	for _, text := range s.Files {
		lines += strings.Count(text, "\n")
	}
	return lines
}

func stepsOf(r *route.Route) int {
	return (1 + len(r.Steps) + r.OmittedSteps) * max(1, len(r.Branches))
}

func fateOf(r *route.Route) protocol.Fate {
	// Branches that differ only in their servers or headers are one fate.
	shares := map[protocol.Fate]float64{}
	for i := range r.Branches {
		shares[fateOfPath(&r.Branches[i].Path, r.Asked.URL)] += r.Branches[i].Share
	}
	if len(shares) <= 1 {
		return fateOfPath(&r.Path, r.Asked.URL)
	}
	var parts []string
	for fate, share := range shares {
		parts = append(parts, fmt.Sprintf("%s (%.4g%%)", strings.TrimPrefix(describeFate(fate, "", ""), " "), 100*share))
	}
	slices.Sort(parts)
	return protocol.Fate{Outcome: split, Shares: strings.Join(parts, ", "), Certificate: r.Certificate}
}

func fateOfPath(p *route.Path, url string) protocol.Fate {
	fate := protocol.Fate{Outcome: string(p.Outcome), Backend: p.Backend, Status: p.Status, Location: p.Location, Certificate: p.Certificate}
	if p.Request != nil && p.Request.URI != uriOf(url) {
		fate.URI = cmp.Or(p.Request.URI, "an unknown URI")
	}
	return fate
}

func uriOf(url string) string {
	_, rest, _ := strings.Cut(url, "://")
	rest, _, _ = strings.Cut(rest, "#")
	return "/" + strings.TrimPrefix(rest[strings.IndexAny(rest+"/", "/?"):], "/")
}

// describeFate gives the end of a sentence, with the verbs for going to a backend and for getting an answer.
func describeFate(f protocol.Fate, goes, gets string) string {
	with := func(words, detail string) string {
		if detail == "" {
			return ""
		}
		return words + detail
	}
	switch f.Outcome {
	case string(route.Forward):
		return goes + " " + f.Backend + with(" as ", f.URI)
	case string(route.Respond):
		return gets + " " + strconv.Itoa(f.Status) + with(" to ", f.Location) + with(" from ", f.Backend)
	case string(route.Close):
		return gets + " no answer" + with(" from ", f.Backend)
	case split:
		return goes + " " + f.Shares
	}
	return gets + " an unknown fate" + with(" in ", f.Backend)
}

func describeMove(r *route.Request, from, to protocol.Fate) string {
	subject := strings.TrimPrefix(r.Label(), "GET ")
	if r.Name != "" {
		subject += " (" + r.Name + ")"
	} else if len(r.Headers) > 0 {
		subject += " with " + strings.Join(slices.Sorted(maps.Keys(r.Headers)), ", ")
	}
	was, is := describeFate(from, "went to", "got"), describeFate(to, "goes to", "gets")
	if from.Certificate != to.Certificate {
		was += " with the certificate " + cmp.Or(from.Certificate, "unknown")
		is += " with " + cmp.Or(to.Certificate, "an unknown one")
	}
	return fmt.Sprintf("%s %s, and now %s", subject, was, is)
}

func summarise(t *protocol.Traffic) string {
	var sentence string
	switch moved, known := len(t.Moved), t.Checked-t.Unknown; {
	case t.Checked == 0:
		return "No request was checked: neither side names a host or a path"
	case known == 0:
		return "The fate of " + texts.Count(t.Checked, "request") + " is unknown on both sides"
	case moved == 0:
		sentence = "No move among " + texts.Count(known, "request")
	case moved == 1:
		sentence = "1 of " + texts.Count(known, "request") + " moves"
	default:
		sentence = fmt.Sprintf("%d of %d requests move", moved, known)
	}
	if t.Unknown > 0 {
		sentence += fmt.Sprintf("; the fate of %d more is unknown on both sides", t.Unknown)
	}
	if t.Unchecked > 0 {
		sentence += fmt.Sprintf("; %d more were not checked, to save time", t.Unchecked)
	}
	return sentence
}
