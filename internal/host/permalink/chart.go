package permalink

// Chart names the Helm chart that a link's configs are the values of. The link does not hold the chart itself.
type Chart struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Digest  string `json:"digest"`

	Release     string   `json:"release,omitempty"`
	APIVersions []string `json:"apiVersions,omitempty"`
	KubeVersion string   `json:"kubeVersion,omitempty"`
	// Overlays names the configs that are no values, and are merged over what the chart renders.
	Overlays []string `json:"overlays,omitempty"`
}
