package engine

import (
	"testing"

	"haplab/internal/protocol"
)

func identify(name, data string) *Result {
	return New(Options{}).Do(&protocol.Request{Op: protocol.Identify, Resources: []protocol.File{{Name: name, Text: data}}})
}

func TestFilesAreToldApart(t *testing.T) {
	for text, want := range map[string]protocol.Role{
		`{"apiVersion": "v1", "kind": "ConfigMap", "data": {"files": "a"}}`:                     protocol.ResourcesRole,
		"{\n  \"data\": {\n    \"files\": \"a\"\n  },\n  \"kind\": \"ConfigMap\"\n}":            protocol.ResourcesRole,
		"kind: CustomResourceDefinition\nspec:\n  names:\n    kind: HAProxyTemplateConfig\n":    protocol.ResourcesRole,
		"files:\n- metadata: {name: a}\n":                                                       protocol.ResourcesRole,
		"kind: Service\nspec: [\n":                                                              protocol.ResourcesRole,
		"kind: Secret\n---\nkind: HAProxyTemplateLibrary\n":                                     protocol.ConfigRole,
		`{"kind": "List", "items": [{"kind": "HAProxyTemplateConfig"}]}`:                        protocol.ConfigRole,
		"```yaml\nspec:\n  maps: {}\n```\n":                                                     protocol.ConfigRole,
		"controller:\n  config: {}\n":                                                           protocol.ValuesRole,
		"haproxyConfig:\n  template: {{ a }}\n":                                                 protocol.ConfigRole,
		"kind: LynqForm\n":                                                                      protocol.ConfigRole,
		"steps:\n- apply: {kind: HAProxyTemplateConfig}\n":                                      protocol.ScenarioRole,
		"global\n  daemon\n":                                                                    protocol.TemplateRole,
		"{% for _, s := range resources.services.List() %}\nbackend {{ s.Name }}: a\n{% end %}": protocol.TemplateRole,
	} {
		if got := identify("file", text); got.Role != want || got.Files["file"] != text {
			t.Errorf("%q is %q, want %q", text, got.Role, want)
		}
	}
}

func TestOnlyTextIsIdentified(t *testing.T) {
	if got := identify("a", "\xff\xfea\x00:\x00 \x00\xe9\x00").Files["a"]; got != "a: é" {
		t.Errorf("UTF-16 gives %q", got)
	}
	for data, want := range map[string]string{
		"a: b\r\nc: caf\xe9":      "a:2:7: the byte 0xE9 is not UTF-8: save the file as UTF-8",
		"\x89PNG\x00\x00\x00\x00": "a: it is not text",
	} {
		if got := identify("a", data); len(got.Diagnostics) != 1 || got.Diagnostics[0].String() != want || got.Files != nil {
			t.Errorf("%q gives %v, want %q", data, got.Diagnostics, want)
		}
	}
}
