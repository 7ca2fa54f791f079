package detect

import (
	"encoding/json"
	"os"
	"testing"
)

func TestForm(t *testing.T) {
	text, err := os.ReadFile("testdata/cases.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Name, Text string
		Form       bool
	}
	if err := json.Unmarshal(text, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		if got := Form(c.Text); got != c.Form {
			t.Errorf("%s: got %v", c.Name, got)
		}
	}
}

func FuzzForm(f *testing.F) {
	f.Add("deployments:\n- id: a::b")
	f.Fuzz(func(t *testing.T, text string) {
		if Form(text + "\nhaproxyConfig: {}") {
			t.Error("a HAPTIC config was taken for a form")
		}
	})
}
