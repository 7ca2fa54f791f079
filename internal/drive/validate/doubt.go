package validate

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"haplab/internal/haproxy/syntax"
	"haplab/internal/input/config"
	"haplab/internal/protocol"
)

// doubt says why an assertion on a text may not check what its author meant, whatever its verdict. name is the
// target that was examined.
func (t *trial) doubt(a config.Assertion, name, text string) string {
	kind, target := a.Type.Value, a.Target.Value
	isEmpty := func(pattern config.Text) bool { return pattern.Value == "" }
	switch {
	case target != "" && target != name:
		return fmt.Sprintf("the target %q is unknown, so %s is examined%s", target, name, t.nearTarget(target))
	case kind == "not_exists":
	case kind == "match_order" && slices.ContainsFunc(a.Patterns, isEmpty):
		return "one of the patterns is empty, and matches at the start of any text"
	case kind != "match_order" && kind != "equals" && isEmpty(a.Pattern):
		message := kind + " has no pattern, and the empty pattern matches any text"
		if len(a.Patterns) > 0 || a.Expected.Value != "" && kind != "match_count" {
			message += "; it reads only the key pattern"
		}
		return message
	case strings.HasPrefix(name, "backend:"):
		if line := unindentedRule(text); line != "" {
			return fmt.Sprintf("HAPTIC ends %s at the unindented line %q, and would examine less than haplab does; indent it", name, preview(line))
		}
	}
	return ""
}

// anchorDoubt is for a pattern that was not found only because its ^ or $ means the whole text.
func (t *trial) anchorDoubt(pattern, text string) (doubt string) {
	if strings.HasPrefix(pattern, "^") || strings.HasSuffix(pattern, "$") {
		t.withinLimits(func() string {
			if byLine, _ := t.compile("(?m)" + pattern); byLine != nil && byLine.Find(t.thread, text) != nil {
				doubt = `this passes only because ^ and $ mean the whole text: put (?m) in front to mean lines, or write \A and \z`
			}
			return ""
		})
	}
	return doubt
}

// nearTarget suggests the target that an unknown one was meant to be.
func (t *trial) nearTarget(target string) string {
	candidates := []string{protocol.MainFile, errorTarget, "events"}
	_, wanted, _ := strings.Cut(target, ":")
	if wanted == "" {
		wanted = target
	}
	for _, prefix := range []string{"map", "file", "cert", "crt-list", "secret", "k8s", "status", "backend"} {
		for _, name := range []string{path.Base(wanted), wanted} {
			if _, found := t.produced(prefix, name)[name]; found {
				return fmt.Sprintf("; did you mean %q?", prefix+":"+name)
			}
		}
		candidates = append(candidates, prefix+":"+wanted)
	}
	return suggest(target, candidates)
}

// unindentedRule gives the first line in column 0 that is neither a comment nor the header of a section.
func unindentedRule(text string) string {
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 && !strings.ContainsAny(line[:1], " \t#") && !syntax.IsSection(words[0]) {
			return strings.TrimSpace(line)
		}
	}
	return ""
}
