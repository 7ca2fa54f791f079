// Package binary has a real HAProxy check a configuration. The browser's engine does not import it.
package binary

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/check"
)

// DefaultTimeout bounds one run of the binary.
const DefaultTimeout = time.Minute

// HAProxy is an HAProxy executable. It is only ever run with -v or -c, so it never serves.
type HAProxy struct {
	// Path is absolute.
	Path string
	// Version is as the binary prints it, such as "2.6.12-1+deb12u4".
	Version string
	Timeout time.Duration
}

var (
	versionLine = regexp.MustCompile(`(?m)^HA-?Proxy version (\d+\.\d+\S*)`)
	branch      = regexp.MustCompile(`^\d+\.\d+`)
)

// Open finds the executable at path, or on PATH for a bare name, and asks for its version.
func Open(path string) (*HAProxy, error) {
	found, err := exec.LookPath(path)
	if err == nil {
		found, err = filepath.Abs(found)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot run HAProxy: %w", err)
	}
	h := &HAProxy{Path: found, Timeout: DefaultTimeout}
	out, err := h.run("", "-v")
	if err != nil {
		return nil, fmt.Errorf("%s -v: %w", path, err)
	}
	match := versionLine.FindStringSubmatch(out)
	if match == nil {
		return nil, fmt.Errorf("%s is not HAProxy: -v prints no HAProxy version", path)
	}
	h.Version = match[1]
	return h, nil
}

// Branch gives major.minor.
func (h *HAProxy) Branch() string { return branch.FindString(h.Version) }

// Choose returns the check behind haproxy_valid: the binary at path when one is given, else the haproxy on PATH if it
// has the version, else the static check. It fails only when a given path does not run as HAProxy.
func Choose(path string, version haproxy.Version) (haproxy.Checker, error) {
	if path != "" {
		h, err := Open(path)
		if err != nil {
			return nil, err
		}
		return h.Check, nil
	}
	h, missing := Open("haproxy")
	return func(in haproxy.Input) haproxy.Report {
		// Where no version was chosen, it is the config that names one.
		if missing == nil && h.Branch() == cmp.Or(version, in.Version).String() {
			return h.Check(in)
		}
		return check.Static(in)
	}, nil
}

// Check runs haproxy -c -dr on a copy of the input in a temporary folder. The input's Version and Read play no part.
// It is safe for concurrent use. A run that cannot be made, or does not end, is reported as an error.
func (h *HAProxy) Check(in haproxy.Input) haproxy.Report {
	dir, err := os.MkdirTemp("", "haplab")
	if err != nil {
		return h.failure(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	s := newStage(dir, in)
	if err := s.write(); err != nil {
		return h.failure(err)
	}
	return h.judge(s.base, s.configPath(), in.Config, s.restore)
}

// CheckFile runs haproxy -c -dr on a file where it lies, in the file's folder. Config is the file's text.
// A render that is not yet deployed is checked as by Check, so that its paths lead to the files beside it.
func (h *HAProxy) CheckFile(path, config string) haproxy.Report {
	path, err := filepath.Abs(path)
	if err != nil {
		return h.failure(err)
	}
	in, err := renderedInput(filepath.Dir(path), config)
	if err != nil {
		return h.failure(err)
	}
	if len(in.Files) > 0 {
		return h.Check(in)
	}
	return h.judge(filepath.Dir(path), path, config, func(output string) string { return output })
}

func (h *HAProxy) judge(dir, path, config string, restore func(string) string) haproxy.Report {
	out, err := h.run(dir, "-c", "-dr", "-f", path)
	if exit := new(exec.ExitError); err != nil && !errors.As(err, &exit) {
		return h.failure(err)
	}
	return h.report(readFindings(restore(renameConfig(out, path)), config, err))
}

func (h *HAProxy) run(dir string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), h.Timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, h.Path, args...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	out := &boundedBuffer{}
	cmd.Stdout, cmd.Stderr = out, out
	err := cmd.Run()
	if ctx.Err() != nil {
		err = fmt.Errorf("no answer within %s", h.Timeout)
	}
	return out.String(), err
}

func (h *HAProxy) report(findings []haproxy.Finding) haproxy.Report {
	return haproxy.Report{Method: haproxy.Binary, Version: h.Version, Findings: findings}
}

func (h *HAProxy) failure(err error) haproxy.Report {
	return h.report([]haproxy.Finding{wholeFile(diag.Error, "HAProxy could not check the configuration: "+err.Error())})
}
