// Package detect recognises a LynqForm from its text, without parsing it or linking the rest of Lynq mode.
// web/src/state/lynq-form.ts applies the same rule, and both are tested on testdata/cases.json.
package detect

import (
	"slices"
	"strings"
)

// Lists are a form's lists of entries, in the order that they are reconciled.
var Lists = []string{
	"serviceAccounts", "deployments", "statefulSets", "daemonSets", "services", "ingresses", "configMaps", "secrets",
	"persistentVolumeClaims", "jobs", "cronJobs", "podDisruptionBudgets", "networkPolicies",
	"horizontalPodAutoscalers", "namespaces", "manifests",
}

// HapticKeys occur in no form. A HAPTIC config has watches called services and secrets, and may template any kind.
var HapticKeys = []string{"haproxyConfig", "watchedResources", "templateSnippets", "k8sResources", "validationTests"}

// Form reports whether UTF-8 text holds a LynqForm or a fragment of one. It goes by keys alone, so that a form
// stays one while an edit leaves its YAML broken.
func Form(text string) bool {
	var form, inList bool
	var previous, key string
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		for {
			before, after, colon := strings.Cut(word, ":")
			if before != "" {
				form = form || key == "kind" && before == "LynqForm"
				previous, key = before, ""
			}
			if !colon {
				break
			}
			word, key = after, previous
			if slices.Contains(HapticKeys, key) {
				return false
			}
			inList = inList || slices.Contains(Lists, key)
			form = form || key == "hubId" || inList && (key == "id" || key == "nameTemplate")
		}
	}
	return form
}

func isSeparator(r rune) bool {
	return r <= ' ' || strings.ContainsRune("\"'{}[],\u00a0\ufeff", r)
}
