package binary

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"haplab/internal/haproxy"
	"haplab/internal/haproxy/check"
	"haplab/internal/haproxy/haproxytest"
)

var (
	binaryFlag    = flag.String("haproxy", "haproxy", "the `binary` to compare with")
	corpusFlag    = flag.String("corpus", "", "a `glob` of folders, each with a haproxy.cfg and its files, in place of the examples")
	mutationsFlag = flag.Int("mutations", 1000, "the `number` of mutations")
	seedFlag      = flag.Uint64("seed", 1, "the `seed` of the mutations")
)

// quickStart spares HAProxy the loading of the system's certificate authorities, which is most of a run's time.
const quickStart = "global\n  httpclient.ssl.verify none\n"

func realHAProxy(t *testing.T) *HAProxy {
	t.Helper()
	h, err := Open(*binaryFlag)
	if err != nil {
		t.Fatalf("%v; on Debian: apt-get install haproxy", err)
	}
	return h
}

type specimen struct {
	name string
	haproxy.Input
	real, static haproxy.Report
}

func readCorpus(t *testing.T, version haproxy.Version) []*specimen {
	t.Helper()
	globs := []string{"../../../examples/*/expected", "../testdata/*"}
	if *corpusFlag != "" {
		globs = []string{*corpusFlag}
	}
	var corpus []*specimen
	for _, glob := range globs {
		configs, err := filepath.Glob(filepath.Join(glob, haproxy.ConfigName))
		if err != nil || len(configs) == 0 {
			t.Fatalf("no configuration in %s: %v", glob, err)
		}
		for _, config := range configs {
			s := &specimen{name: filepath.Dir(config), Input: haproxytest.Folder(t, filepath.Dir(config))}
			s.Version = version
			corpus = append(corpus, s)
		}
	}
	return corpus
}

// compare has both checks judge each specimen, and fails the test on a false alarm.
func compare(t *testing.T, h *HAProxy, specimens []*specimen) (accepted []*specimen, refused, caught int) {
	t.Helper()
	var wait sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		wait.Go(func() {
			for i := worker; i < len(specimens); i += workers {
				s := specimens[i]
				in := s.Input
				if strings.HasSuffix(in.Config, "\n") {
					in.Config += quickStart
				}
				s.real, s.static = h.Check(in), check.Static(in)
			}
		})
	}
	wait.Wait()
	for _, s := range specimens {
		switch {
		case s.real.Valid():
			if accepted = append(accepted, s); !s.static.Valid() {
				t.Errorf("false alarm: %s\n\t%s", s.name, s.static.Err().Diagnostic())
			}
		case s.static.Valid():
			refused++
			t.Logf("missed: %s\n\t%s", s.name, s.real.Err().Message)
		default:
			refused++
			caught++
		}
	}
	return accepted, refused, caught
}

func TestStaticCheckAgreesWithHAProxy(t *testing.T) {
	h := realHAProxy(t)
	version, err := haproxy.ParseVersion(h.Branch())
	if err != nil {
		t.Fatal(err)
	}
	corpus := readCorpus(t, version)
	seeds, refused, caught := compare(t, h, corpus)
	t.Logf("HAProxy %s refuses %d of %d configurations, of which the static check catches %d", h.Version, refused, len(corpus), caught)
	if len(seeds) == 0 {
		t.Fatal("HAProxy accepts no configuration to mutate")
	}
	r := rand.New(rand.NewPCG(*seedFlag, 0))
	mutants := make([]*specimen, *mutationsFlag)
	for i := range mutants {
		// The longer of two: a short configuration has few mistakes to offer.
		seed := seeds[r.IntN(len(seeds))]
		if other := seeds[r.IntN(len(seeds))]; len(other.Config) > len(seed.Config) {
			seed = other
		}
		config, change := mutate(r, seed.Config)
		mutants[i] = &specimen{name: seed.name + ": " + change, Input: seed.Input}
		mutants[i].Config = config
	}
	_, refused, caught = compare(t, h, mutants)
	t.Logf("HAProxy %s refuses %d of %d mutations, of which the static check catches %d", h.Version, refused, len(mutants), caught)
	if caught*10 < refused*9 {
		t.Errorf("the static check catches only %d of %d", caught, refused)
	}
}
