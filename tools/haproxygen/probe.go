package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"haplab/internal/haproxy"
	"haplab/internal/haproxy/binary"
)

// batchSize stays below the 50 errors at which HAProxy stops reading.
const batchSize = 40

// trailer is a last mistake, which spares the binary the slow start-up work that follows a clean reading.
const trailer = "defaults\n" + nonsense + "\n"

const firstMarker = "'begin-0'"

// probe is one line to try, and what HAProxy said about it.
type probe struct {
	// header opens the line's section. A # in it stands for a number that makes the name unique.
	header, line   string
	alert, warning string
}

type prober struct {
	path, dir string
	version   haproxy.Version
	// passes is how often the binary shows a marker: 3.1 shows them in its first pass too.
	passes int
}

func newProber(path, dir string) (*prober, error) {
	found, err := binary.Open(path)
	if err != nil {
		return nil, err
	}
	version, err := haproxy.ParseVersion(found.Branch())
	if err != nil {
		return nil, err
	}
	p := &prober{path: found.Path, dir: dir, version: version}
	out, err := p.check(".warning begin-0\n" + trailer)
	p.passes = strings.Count(out, firstMarker)
	return p, err
}

// check runs haproxy -c on a text. A refusal, or a crash, is an answer and no error.
func (p *prober) check(config string, flags ...string) (string, error) {
	if err := os.WriteFile(filepath.Join(p.dir, "probe.cfg"), []byte(config), 0o600); err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, p.path, append(flags, "-c", "-f", "probe.cfg")...)
	cmd.Dir = p.dir
	out, err := cmd.CombinedOutput()
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		err = ctx.Err()
	}
	return string(out), err
}

var (
	// lasting matches the keywords that change how the lines after them are judged.
	lasting = regexp.MustCompile(`^(no )?(quiet|expose-|default-path|zero-warning)`)
	marker  = regexp.MustCompile(`'(begin|end)-(\d+)'`)
	place   = regexp.MustCompile(`^\[\w+\] +\(\d+\) : (config : )?([pP]arsing ?)?(\[[^\]]*\] ?: *)?`)
)

// run tries many probes in each run of the binary. It starts again after a probe that stops the reading.
func (p *prober) run(probes []*probe) error {
	for size := batchSize; len(probes) > 0; {
		var config strings.Builder
		batch := probes[:min(size, len(probes))]
		for i, pr := range batch {
			header := strings.ReplaceAll(pr.header, "#", fmt.Sprint(i))
			fmt.Fprintf(&config, "%s\n.warning begin-%d\n%s\n.warning end-%d\n", header, i, pr.line, i)
			if lasting.MatchString(pr.line) {
				break
			}
		}
		out, err := p.check(config.String() + trailer)
		if err != nil {
			return err
		}
		reached := 0
		if strings.Count(out, firstMarker) == p.passes {
			reached = attribute(out[strings.LastIndex(out, firstMarker):], batch)
		}
		switch {
		case reached > 0:
			probes, size = probes[reached:], min(2*size, batchSize)
		case size > 1:
			// Newer versions read some global keywords in a first pass, and stop there at a mistake.
			size = max(size/4, 1)
		default:
			attribute(firstMarker+"\n"+out, batch)
			probes = probes[1:]
		}
	}
	return nil
}

// attribute gives each probe the first alert and warning between its markers, and counts the probes that were reached.
func attribute(output string, batch []*probe) (reached int) {
	var current *probe
	for line := range strings.SplitSeq(output, "\n") {
		match := marker.FindStringSubmatch(line)
		switch {
		case match != nil && match[1] == "end":
			current = nil
		case match != nil && match[2] == fmt.Sprint(reached):
			current = batch[reached]
			reached++
		case current == nil || match != nil:
		case strings.HasPrefix(line, "[ALERT]") && current.alert == "":
			current.alert = place.ReplaceAllString(line, "")
		case strings.HasPrefix(line, "[WARNING]") && current.warning == "":
			current.warning = place.ReplaceAllString(line, "")
		}
	}
	return reached
}
