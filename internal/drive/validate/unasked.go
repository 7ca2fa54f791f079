package validate

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"time"

	"haplab/internal/input/config"
	"haplab/internal/protocol"
	"haplab/internal/render"
)

// failedUnasked runs the checks that HAPTIC adds to every test that expects no error, and gives those that fail.
func (t *trial) failedUnasked() []AssertionResult {
	var failed []AssertionResult
	note := func(kind, description, problem string) {
		if problem != "" {
			failed = append(failed, AssertionResult{Type: kind, Description: description, Error: problem, Place: t.test.Key.Place()})
		}
	}
	// Nothing else can make two of haplab's renders differ.
	if (t.output.Volatile || t.output.ReadDeployedFiles) && !t.asserts("deterministic") {
		note("deterministic", "every test must render the same twice", t.deterministic())
	}
	note("no_fused_directive", "no comment may swallow a rule", fusedDirective(t.output.Files[protocol.MainFile]))
	return failed
}

func (t *trial) asserts(kind string) bool {
	return slices.ContainsFunc(t.test.Assertions, func(a config.Assertion) bool { return a.Type.Value == kind })
}

// fusedDirective finds a rule that lost the newline before it, and so became the end of a comment. Keywords that are
// also common words, such as server, are not looked for.
func fusedDirective(cfg string) string {
	keywords := []string{
		"http-request", "http-response", "http-after-response", "tcp-request", "tcp-response", "use_backend", "default_backend", "use-server",
	}
	number := 0
	for line := range strings.Lines(cfg) {
		number++
		if line = strings.TrimLeft(line, " \t"); !strings.HasPrefix(line, "#") {
			continue
		}
		for _, keyword := range keywords {
			if at := strings.Index(line, keyword+" "); at > 0 && line[at-1] != ' ' && line[at-1] != '\t' {
				return fmt.Sprintf("%s is part of a comment at line %d, so HAProxy ignores it: %s", keyword, number, preview(strings.TrimSpace(line)))
			}
		}
	}
	return ""
}

func (t *trial) deterministic() string {
	input := t.input
	input.Want, input.Current = protocol.Want{}, t.deployed()
	// Renders repeat one series of random bytes unless told otherwise, which would hide what a cluster shows.
	input.Random = rand.NewChaCha8([32]byte{0: 2})
	// The clock moves too, by so little that a time in seconds stays the same, as it does between two real renders.
	input.Now = input.Now.Add(time.Microsecond)
	again := t.render(input)
	if failure := again.Err(); failure != nil {
		return "a second render failed: " + failure.String()
	}
	first, second := comparedTexts(t.output), comparedTexts(again)
	names := slices.Sorted(maps.Keys(first))
	if !slices.Equal(names, slices.Sorted(maps.Keys(second))) {
		return "a second render gives another set of files"
	}
	for _, name := range names {
		if first[name] == second[name] {
			continue
		}
		number, before, after := firstDifference(first[name], second[name])
		problem := fmt.Sprintf("a second render gives another %s, from line %d", name, number)
		if t.holdsSecrets(name) {
			return problem
		}
		return problem + fmt.Sprintf(": %q, then %q", before, after)
	}
	return ""
}

// deployed lays the render's own general and sensitive files over those of the test. So a template may make up a key
// once, as long as it keeps the one that it finds.
func (t *trial) deployed() render.Current {
	current := t.input.Current
	current.Files, current.SensitiveFiles = maps.Clone(current.Files), maps.Clone(current.SensitiveFiles)
	for _, output := range t.output.Outputs {
		if output.Kind == protocol.GeneralFile {
			current.Files[path.Base(output.Path)] = t.output.Files[output.Path]
		}
	}
	maps.Copy(current.SensitiveFiles, t.output.Current().SensitiveFiles)
	return current
}

func comparedTexts(output *render.Result) map[string]string {
	compared := maps.Clone(output.Files)
	compared["list of events"] = eventLines(output.Events)
	for _, applied := range output.Applied {
		compared["k8s:"+applied.Name] = applied.Text
	}
	return compared
}

func (t *trial) holdsSecrets(file string) bool {
	return t.output.Plan.Files[file].Sensitive || slices.ContainsFunc(t.output.Outputs, func(output protocol.Output) bool {
		return output.Path == file && (output.Kind == protocol.Certificate || output.Kind == protocol.Secret)
	})
}
