package render

import (
	"fmt"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/input/config"
	"haplab/internal/render/funcs"
)

// indentation is the one pattern that HAPTIC handles without splitting lines, so that it alone keeps carriage returns.
const indentation = "^[ ]+"

func (s *state) postProcess(r *root, content text) (_ text, failure *diag.Diagnostic) {
	for i, step := range r.PostProcessors {
		if step.Type.Value == config.TemplateProcessor {
			input := content
			s.unprocessed = input.value
			content, failure = s.write(s.program.processors, r.processors[i])
			content.origins = carry(input, content)
		} else {
			content, failure = s.replace(step, content)
		}
		if failure != nil {
			break
		}
	}
	return content, failure
}

// replace runs a regex_replace step.
func (s *state) replace(step config.PostProcessor, input text) (output text, failure *diag.Diagnostic) {
	if err := s.thread.Guard(func() { output = s.replaceLines(step, input) }); err != nil {
		failure = renderError(step.Type.Place(), "regex_replace: "+err.Message)
	}
	return output, failure
}

func (s *state) replaceLines(step config.PostProcessor, input text) (output text) {
	if step.Pattern.String() == indentation && !strings.ContainsAny(step.Replace, "$\n") {
		return text{s.reindent(input.value, step.Replace), input.origins}
	}
	replaceIn := s.lineReplacer(step)
	var out strings.Builder
	out.Grow(len(input.value))
	s.thread.Alloc(len(input.value))
	number := 0
	for line := range strings.Lines(input.value) {
		line, ended := strings.CutSuffix(line, "\n")
		line = replaceIn(line)
		if out.WriteString(line); ended {
			out.WriteByte('\n')
		}
		s.checkSize(out.Len())
		for n := strings.Count(line, "\n"); n >= 0 && input.origins != nil; n-- {
			output.origins = append(output.origins, input.origin(number))
		}
		number++
	}
	output.value = out.String()
	return output
}

func (s *state) checkSize(bytes int) {
	if int64(bytes) > s.thread.Limits.Output {
		s.thread.Stop(fmt.Sprintf("the output limit of %d bytes was reached", s.thread.Limits.Output))
	}
}

// reindent gives each indented line the same indent. HAPTIC's libraries do that to all of haproxy.cfg, so it copies in
// stretches, and not line by line.
func (s *state) reindent(input, indent string) string {
	const bytesPerStep = 32
	s.thread.Alloc(len(input))
	s.thread.Step(len(input) / bytesPerStep)
	var out strings.Builder
	out.Grow(len(input))
	copied := 0
	for start := 0; start < len(input); {
		end := start
		for end < len(input) && input[end] == ' ' {
			end++
		}
		if end > start && input[start:end] != indent {
			out.WriteString(input[copied:start])
			out.WriteString(indent)
			s.checkSize(out.Len())
			copied = end
		}
		length := strings.IndexByte(input[end:], '\n')
		if length < 0 {
			break
		}
		start = end + length + 1
	}
	out.WriteString(input[copied:])
	s.checkSize(out.Len())
	return out.String()
}

func (s *state) lineReplacer(step config.PostProcessor) func(string) string {
	pattern := step.Pattern.String()
	re, err := funcs.CompileRegexp(s.thread, pattern)
	if err != nil {
		s.thread.Stop(err.Error())
	}
	return func(line string) string {
		if pattern != indentation {
			line = strings.TrimSuffix(line, "\r")
		}
		return re.ReplaceAll(s.thread, line, step.Replace)
	}
}
