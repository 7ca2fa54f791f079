package engine

import (
	"haplab/internal/cluster/explain"
	"haplab/internal/drive/assist"
	"haplab/internal/drive/reload"
	"haplab/internal/drive/timeline"
	"haplab/internal/drive/validate"
	"haplab/internal/haproxy"
	"haplab/internal/protocol"
)

// Result is the engine's answer. The bridge and `-o json` give the same object.
// A field is present only for the operations that fill it.
type Result struct {
	protocol.Outcome
	// The report of a Validate request has its fields at the top, where `haptic validate` has them.
	*validate.TestReport
	// So have the verdict and the comparison of a Diff request.
	*reload.Decision
	*protocol.Comparison
	// Merged is the merged spec as YAML, when a Validate request asks for that.
	Merged string `json:"merged,omitempty"`
	// Outputs lists the entries of Files with their kinds: haproxy.cfg, then the others by path.
	Outputs []protocol.Output `json:"outputs,omitempty"`
	// BaseDir is the directory that HAProxy would find the files in, such as /etc/haproxy.
	BaseDir       string                 `json:"baseDir,omitempty"`
	StatusPatches []protocol.StatusPatch `json:"statusPatches,omitempty"`
	Events        []protocol.Event       `json:"events,omitzero"`
	Applied       []protocol.Applied     `json:"applied,omitempty"`
	URLs          []protocol.URLUse      `json:"urls,omitempty"`
	// HAProxy is the verdict of the HAProxy check. Its findings are among the diagnostics too.
	HAProxy *haproxy.Report `json:"haproxy,omitempty"`
	// ConfigVersion is the HAProxy version that the config names, where the request names none.
	ConfigVersion string `json:"configVersion,omitempty"`
	// Watches lists the keys of the config's watches.
	Watches []string `json:"watches,omitempty"`
	// TestNames lists the config's validation tests.
	TestNames []string `json:"testNames,omitempty"`

	Trace []protocol.TraceEntry `json:"trace,omitempty"`
	// Instances comes with Trace. Both tell the work that was done, and so depend on what the engine had kept.
	Instances *protocol.Instances `json:"instances,omitempty"`
	Origins   *protocol.Origins   `json:"origins,omitempty"`
	Explain   *explain.Report     `json:"explain,omitempty"`
	// Steps, Renders and Metrics tell what came of a scenario, and Timeline has the lanes to draw it in.
	Steps    []timeline.Step   `json:"steps,omitzero"`
	Renders  []timeline.Render `json:"renders,omitempty"`
	Metrics  map[string]int64  `json:"metrics,omitempty"`
	Timeline *timeline.Chart   `json:"timeline,omitempty"`
	// Trial answers a Fetch request.
	Trial *explain.Trial `json:"trial,omitempty"`
	// Assist answers a question about the cursor.
	Assist *assist.Assistance `json:"assist,omitempty"`
	// Edits answers a FindEdits request.
	Edits *timeline.Edits `json:"edits,omitempty"`
	// Role answers an Identify request.
	Role protocol.Role `json:"role,omitempty"`
	// Certificates answers a Certificates request.
	Certificates []protocol.CertificateDetails `json:"certificates,omitempty"`
}
