package spell

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"metadata", "labelSelector", "ApiVersion", "spec", "name"}
	for word, want := range map[string]string{
		"metaadata":     "metadata",
		"labelSelecter": "labelSelector",
		"APIVersion":    "ApiVersion",
		"sepc":          "spec",
		"status":        "",
		"x":             "",
		"name":          "",
	} {
		if got := Nearest(word, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}
