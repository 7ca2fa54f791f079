package timeline

import (
	"fmt"
	"maps"

	"haplab/internal/base/diag"
	"haplab/internal/haproxy"
	"haplab/internal/haproxy/check"
	"haplab/internal/protocol"
	"haplab/internal/render"
)

// An assessment says what is wrong with a render.
type assessment struct {
	// objection is the render's error, or else the HAProxy check's first. Cause is the same without a place in the output.
	// Both are empty for a good render.
	objection, cause string
	// cautions are the messages of the HAProxy check's warnings.
	cautions []string
}

// checked is the output that was checked last, since most renders repeat it.
type checked struct {
	files map[string]string
	assessment
}

func (s *simulation) assess(result *render.Result) assessment {
	if err := result.Err(); err != nil {
		return assessment{objection: err.Message, cause: err.Message}
	}
	if maps.Equal(result.Files, s.checked.files) {
		return s.checked.assessment
	}
	var c assessment
	report := check.Static(result.CheckInput(s.Render.Version))
	if finding := report.Err(); finding != nil {
		c.objection, c.cause = fmt.Sprintf("%s: %s", finding.Place, finding.Message), "HAProxy would refuse the output: "+finding.Message
	}
	if !haproxy.OpensSection(result.Files[protocol.MainFile]) {
		// No object is to blame for an output that is no configuration at all.
		c.cause = ""
	}
	for _, finding := range report.Findings {
		if finding.Severity == diag.Warning && finding.Line > 0 {
			c.cautions = append(c.cautions, finding.Message)
		}
	}
	s.checked = checked{result.Files, c}
	return c
}
