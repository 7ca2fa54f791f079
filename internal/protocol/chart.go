package protocol

// The operations on a Helm chart. Resources holds the chart, and Config the values in order.
const (
	// OpenChart checks a chart and describes it.
	OpenChart Op = "openChart"
	// CheckValues does what RunChart does before the run: it checks the values, and gives the run's key.
	CheckValues Op = "checkValues"
	// RunChart runs a chart, and gives the files that stand for it as the Config of other requests.
	RunChart Op = "runChart"
	// Presets runs a chart for each of the presets that HAPTIC's manual names.
	Presets Op = "presets"
)

// Install says how a chart is run. The request's Namespace is the release's.
type Install struct {
	// Folder says that Resources holds the files of the chart's folder, and not its archive.
	Folder bool `json:"folder,omitempty"`
	// Release is the release's name. The default is Helm's, release-name.
	Release string `json:"release,omitempty"`
	// APIVersions are added to the chart's .Capabilities.APIVersions.
	APIVersions []string `json:"apiVersions,omitempty"`
	// KubeVersion is the chart's .Capabilities.KubeVersion.
	KubeVersion string `json:"kubeVersion,omitempty"`
	// Live leaves the templates in the values to the engine, so that an edit to one needs no new run.
	Live bool `json:"live,omitempty"`
	// Manifest asks for all that the chart renders, as `helm template` prints it.
	Manifest bool `json:"manifest,omitempty"`
}
