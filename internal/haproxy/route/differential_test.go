package route_test

import (
	"cmp"
	"encoding/pem"
	"flag"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"haplab/internal/haproxy"
	"haplab/internal/haproxy/binary"
	"haplab/internal/haproxy/check"
	"haplab/internal/haproxy/haproxytest"
	"haplab/internal/haproxy/route"
	"haplab/internal/haproxy/syntax"
	"haplab/internal/input/manifest"
	"haplab/internal/protocol"
)

var (
	program   = flag.String("haproxy", "haproxy", "the HAProxy `binary` to compare with")
	seed      = flag.Uint64("seed", 1, "the seed of the configurations and requests")
	frontends = flag.Int("frontends", 100, "how many frontends to generate")
	corpus    = flag.String("corpus", "../../../examples/*/expected", "folders with a haproxy.cfg, and a resources.yaml or requests.yaml in or beside them")
	variants  = flag.Int("variants", 8, "how many variants to send of each request that is saved or that the resources suggest")
)

func realVersion(t *testing.T) haproxy.Version {
	h, err := binary.Open(*program)
	if err != nil {
		t.Fatalf("%v: install HAProxy, or name it with -args -haproxy", err)
	}
	version, err := haproxy.ParseVersion(h.Branch())
	if err != nil {
		t.Fatal(err)
	}
	return version
}

// tally counts how the tracer's answers compare with what HAProxy did.
type tally struct {
	configs, sent, unbound, wrong, splits int
	outcomes                              map[route.Outcome]int
	reasons                               map[string]int
}

func newTally() *tally { return &tally{outcomes: map[route.Outcome]int{}, reasons: map[string]int{}} }

func (c *tally) report(t *testing.T) {
	answered := c.sent - c.outcomes[route.Unknown]
	t.Logf("%d configurations, %d requests: %d answered (%.1f%%), %d wrong; %d splits; %v; %d more that no bind takes",
		c.configs, c.sent, answered, 100*float64(answered)/float64(c.sent), c.wrong, c.splits, c.outcomes, c.unbound)
	for _, reason := range slices.Sorted(maps.Keys(c.reasons)) {
		t.Logf("unknown, %d times: %s", c.reasons[reason], reason)
	}
	if c.sent == 0 || answered*100 < c.sent*95 {
		t.Errorf("only %d of %d requests were answered", answered, c.sent)
	}
}

var particulars = regexp.MustCompile(`"(\\.|[^"])*"|\d+`)

// compare sends requests through the tracer and through HAProxy. Which bind takes a request is the tracer's choice, and
// a request that none takes is not counted.
func (c *tally) compare(t *testing.T, in haproxy.Input, requests []route.Request) {
	l, err := startHAProxy(t, *program, in)
	if err != nil {
		t.Fatal(err)
	}
	c.configs++
	router, wrongBefore := route.New(in), c.wrong
	for _, request := range requests {
		traced := router.Trace(request)
		if len(traced.Steps) == 0 {
			c.unbound++
			continue
		}
		entry := traced.Steps[slices.IndexFunc(traced.Steps, func(s route.Step) bool { return s.Kind == route.BindStep })]
		_, port, _ := syntax.CutPort(strings.Fields(entry.Text)[1])
		seen := l.send(request, entry.Line, int(syntax.Atoi(port)))
		c.sent++
		paths := []route.Branch{{Path: traced.Path}}
		if traced.Branches != nil {
			c.splits++
			paths = traced.Branches
		}
		if i := slices.IndexFunc(paths, func(b route.Branch) bool { return b.Outcome == route.Unknown }); i >= 0 {
			c.outcomes[route.Unknown]++
			c.reasons[particulars.ReplaceAllString(paths[i].Reason, "_")]++
			continue
		}
		c.outcomes[traced.Outcome]++
		if !slices.ContainsFunc(paths, func(b route.Branch) bool { return agrees(&b.Path, &seen, in.Files) }) {
			if c.wrong++; c.wrong-wrongBefore <= 3 {
				seen.certificate = nil
				t.Errorf("%+v\nHAProxy: %+v\ntracer:  %+v %s", request, seen, traced.Request, traced.Text(true))
			}
		}
	}
}

func agrees(p *route.Path, seen *observation, files map[string]string) bool {
	if p.Outcome != seen.outcome || p.Status != seen.status || p.Location != seen.location {
		return false
	}
	if p.Certificate != "" && seen.certificate != nil {
		encoded := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: seen.certificate})
		if !strings.Contains(files[p.Certificate], strings.TrimSpace(string(encoded))) {
			return false
		}
	}
	if p.Outcome != route.Forward {
		return true
	}
	want, got := p.Request, seen.request
	got.Headers = maps.Clone(got.Headers)
	for name := range want.Unknown {
		delete(got.Headers, name)
	}
	return p.Backend == seen.backend && (seen.server == "" || slices.Contains(p.Servers, seen.server)) &&
		(want.Method == got.Method || want.Unknown[":method"] != "") && (want.URI == got.URI || want.Unknown[":uri"] != "") &&
		maps.EqualFunc(want.Headers, got.Headers, slices.Equal)
}

func TestAgreesOnGeneratedConfigurations(t *testing.T) {
	const perConfig, perFrontend = 50, 20
	g := &generator{Rand: rand.New(rand.NewPCG(*seed, 0)), version: realVersion(t)}
	count := newTally()
	for done := 0; done < *frontends; done += perConfig {
		t.Run(strconv.Itoa(done), func(t *testing.T) {
			var requests []route.Request
			for i := range perConfig * perFrontend {
				requests = append(requests, g.request(firstPort+i/perFrontend))
			}
			count.compare(t, g.config(t, perConfig), requests)
		})
	}
	count.report(t)
}

func TestAgreesOnRenderedConfigurations(t *testing.T) {
	configs, _ := filepath.Glob(filepath.Join(*corpus, haproxy.ConfigName))
	g := &generator{Rand: rand.New(rand.NewPCG(*seed, 0)), version: realVersion(t)}
	count := newTally()
	for _, config := range configs {
		in := haproxytest.Folder(t, filepath.Dir(config))
		in.Version = g.version
		source := func(name string) manifest.Source {
			beside, _ := os.ReadFile(filepath.Join(config, "../..", name))
			return manifest.Source{Text: cmp.Or(in.Files[name], string(beside))}
		}
		objects, _ := new(manifest.Reader).Read([]manifest.Source{source("resources.yaml")}, manifest.Options{})
		saved, _ := route.Read(source("requests.yaml"), manifest.LimitsOf(protocol.Limits{}))
		var requests []route.Request
		for _, request := range append(saved, route.Suggest(objects.Items)...) {
			requests = append(requests, request)
			for range *variants {
				requests = append(requests, g.variant(request))
			}
		}
		if len(requests) > 0 && strings.Contains(in.Config, "bind ") && check.Static(in).Valid() {
			t.Run(filepath.Dir(config), func(t *testing.T) { count.compare(t, in, requests) })
		}
	}
	count.report(t)
}
