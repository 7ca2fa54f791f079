package validate

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"haplab/internal/base/texts"
	"haplab/internal/input/config"
	"haplab/internal/protocol"
	"haplab/internal/render"
	"haplab/internal/render/funcs"
	"haplab/internal/template/run"
)

// previewBytes is how much of a target a failed assertion shows.
const previewBytes = 200

// A textCheck returns why a text fails an assertion, or "" when it passes.
type textCheck func(t *trial, a config.Assertion, target, text string) string

var textChecks = map[string]textCheck{
	"contains": (*trial).contains, "not_contains": (*trial).notContains, "match_count": (*trial).matchCount,
	"match_order": (*trial).matchOrder, "equals": (*trial).equals,
}

// assert judges the assertion at an index of the test.
func (t *trial) assert(index int, a config.Assertion) AssertionResult {
	result := AssertionResult{Type: a.Type.Value, Description: a.Description, Place: a.Node.Place()}
	switch kind, check := a.Type.Value, textChecks[a.Type.Value]; {
	case check != nil:
		name, text, problem := t.target(a.Target.Value)
		result.Target, result.TargetSize, result.Error = name, len(text), problem
		result.Warning = t.doubt(a, name, text)
		if problem == "" {
			result.Error = t.withinLimits(func() string { return check(t, a, name, text) })
		}
		if result.Error == "" && result.Warning == "" && kind == "not_contains" {
			result.Warning = t.anchorDoubt(a.Pattern.Value, text)
		}
		if result.Error != "" && !confidential(name) {
			result.TargetPreview = preview(text)
		}
	case kind == "not_exists":
		name, text, problem := t.target(a.Target.Value)
		result.Target, result.TargetSize, result.Warning = name, len(text), t.doubt(a, name, text)
		if problem == "" {
			result.Error = "the render produced " + name
		}
	case kind == "jsonpath":
		result.Error = t.jsonPath(a)
	case kind != "deterministic" && kind != "haproxy_valid":
		kinds := config.SpecField().Lookup("validationTests", "", "assertions", "type").Values
		result.Error = fmt.Sprintf("unknown assertion type %q%s", kind, cmp.Or(suggest(kind, kinds), "; the types are "+strings.Join(kinds, ", ")))
	case t.output.Err() != nil:
		result.Error = "the render failed, so there is no output to check"
	case kind == "deterministic":
		result.Error = t.deterministic()
	default:
		t.checkLater(index, t.output)
	}
	result.Passed = result.Error == ""
	return result
}

// withinLimits turns the end of a budget into the failure of a check.
func (t *trial) withinLimits(check func() string) (problem string) {
	if reason := t.exhausted(); reason != "" {
		return "not checked: " + reason
	}
	t.thread = funcs.NewThread(run.Limits{Steps: t.stepLimit(), Alloc: t.Input.Limits.MemoryBytes})
	defer func() {
		t.charge(t.thread.StepsUsed(), searchDiscount)
		cause := recover()
		if limit, isLimit := cause.(*run.Error); isLimit {
			reached, _, _ := strings.Cut(limit.Message, ":")
			problem = "the pattern takes too much work: " + reached
		} else if cause != nil {
			panic(cause)
		}
	}()
	return check()
}

// preview cuts a text between characters.
func preview(text string) string {
	return texts.Head(text, previewBytes)
}

// lineAt returns the number and the text of the line that holds an offset.
func lineAt(text string, offset int) (int, string) {
	line, _, _ := strings.Cut(text[strings.LastIndexByte(text[:offset], '\n')+1:], "\n")
	return strings.Count(text[:offset], "\n") + 1, preview(line)
}

func (t *trial) compile(pattern string) (*funcs.Regexp, string) {
	re, err := funcs.CompileRegexp(t.thread, pattern)
	if err != nil {
		return nil, fmt.Sprintf("invalid pattern %#q: %s", pattern, strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	return re, ""
}

// notFound explains a pattern that does not match, with the likely cause when it is one of the two usual ones.
func (t *trial) notFound(pattern, target, text string) string {
	message := fmt.Sprintf("pattern %#q not found in %s", pattern, target)
	if byLine, _ := t.compile("(?m)" + pattern); byLine != nil && byLine.Find(t.thread, text) != nil {
		return message + "; it matches with (?m) in front, which makes ^ and $ mean lines"
	}
	if strings.Contains(text, pattern) {
		return message + fmt.Sprintf("; the text is there, but a pattern is a regular expression: write %#q", regexp.QuoteMeta(pattern))
	}
	return message
}

func (t *trial) contains(a config.Assertion, target, text string) string {
	re, problem := t.compile(a.Pattern.Value)
	if re != nil && re.Find(t.thread, text) == nil {
		return t.notFound(a.Pattern.Value, target, text)
	}
	return problem
}

func (t *trial) notContains(a config.Assertion, target, text string) string {
	re, problem := t.compile(a.Pattern.Value)
	if re == nil {
		return problem
	}
	match := re.Find(t.thread, text)
	if match == nil {
		return ""
	}
	number, line := lineAt(text, match[0])
	if confidential(target) {
		return fmt.Sprintf("pattern %#q found in %s, at line %d", a.Pattern.Value, target, number)
	}
	return fmt.Sprintf("pattern %#q found in %s, at line %d: %s", a.Pattern.Value, target, number, strings.TrimSpace(line))
}

func (t *trial) matchCount(a config.Assertion, target, text string) string {
	want, err := strconv.Atoi(strings.TrimSpace(a.Expected.Value))
	if err != nil {
		return fmt.Sprintf("expected must be a whole number in quotes, but is %q", a.Expected.Value)
	}
	re, problem := t.compile(a.Pattern.Value)
	if re == nil {
		return problem
	}
	if got := re.Count(t.thread, text); got != want {
		return fmt.Sprintf("expected %d matches of pattern %#q in %s, found %d", want, a.Pattern.Value, target, got)
	}
	return ""
}

func (t *trial) matchOrder(a config.Assertion, target, text string) string {
	if len(a.Patterns) == 0 {
		return "match_order needs a list of patterns"
	}
	previous := 0
	for i, pattern := range a.Patterns {
		re, problem := t.compile(pattern.Value)
		if re == nil {
			return problem
		}
		match := re.Find(t.thread, text)
		if match == nil {
			return t.notFound(pattern.Value, target, text)
		}
		if match[0] < previous {
			early, _ := lineAt(text, match[0])
			late, _ := lineAt(text, previous)
			return fmt.Sprintf("in %s, pattern %#q first matches at line %d, before %#q at line %d",
				target, pattern.Value, early, a.Patterns[i-1].Value, late)
		}
		previous = match[0]
	}
	return ""
}

func (*trial) equals(a config.Assertion, target, text string) string {
	switch want := a.Expected.Value; {
	case text == want:
		return ""
	case text == want+"\n":
		return target + " ends in a newline that expected lacks"
	case text+"\n" == want:
		return "expected ends in a newline that " + target + " lacks"
	default:
		number, got, wanted := firstDifference(text, want)
		if confidential(target) {
			return fmt.Sprintf("%s differs at line %d", target, number)
		}
		return fmt.Sprintf("%s differs at line %d: expected %q, got %q", target, number, wanted, got)
	}
}

func firstDifference(a, b string) (number int, lineOfA, lineOfB string) {
	at := 0
	for at < len(a) && at < len(b) && a[at] == b[at] {
		at++
	}
	number, lineOfA = lineAt(a, at)
	_, lineOfB = lineAt(b, at)
	return number, lineOfA, lineOfB
}

// checkLater has HAProxy decide the assertion at an index, once the next test may begin.
func (t *trial) checkLater(index int, output *render.Result) {
	t.checks = append(t.checks, func(test *TestResult) {
		a := &test.Assertions[index]
		a.CheckedBy, a.Error = t.check(output)
		a.Passed = a.Error == ""
		if text := output.Files[protocol.MainFile]; !a.Passed && output == t.output {
			a.Target, a.TargetSize, a.TargetPreview = protocol.MainFile, len(text), preview(text)
		}
	})
}

// check asks HAProxy, or the static check, and says which it was.
func (t *trial) check(output *render.Result) (label, problem string) {
	report := t.Check(output.CheckInput(t.Input.Version))
	finding := report.Err()
	if finding == nil {
		return report.Label(), ""
	}
	problem = finding.Diagnostic().String()
	if lines := strings.SplitN(output.Files[finding.File], "\n", finding.Line+1); finding.Line > 0 && finding.Line <= len(lines) {
		problem += "\n  " + preview(strings.TrimSpace(lines[finding.Line-1]))
	}
	return report.Label(), problem
}
