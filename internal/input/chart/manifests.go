package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"haplab/internal/base/plain"
	"haplab/internal/input/yaml"
)

// document is one object that a template wrote.
type document struct {
	template, text string
	kind, name     string
	// hook is true for what Helm runs around an install, and tls for a Secret of that type.
	hook, tls bool
}

// installOrder is the order in which Helm prints kinds. Others follow, by name.
var installOrder = strings.Fields(`PriorityClass Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy PodDisruptionBudget
	ServiceAccount Secret SecretList ConfigMap StorageClass PersistentVolume PersistentVolumeClaim CustomResourceDefinition ClusterRole
	ClusterRoleList ClusterRoleBinding ClusterRoleBindingList Role RoleList RoleBinding RoleBindingList Service DaemonSet Pod
	ReplicationController ReplicaSet Deployment HorizontalPodAutoscaler StatefulSet Job CronJob IngressClass Ingress APIService
	MutatingWebhookConfiguration ValidatingWebhookConfiguration`)

func (d document) rank() int {
	rank := slices.Index(installOrder, d.kind)
	if rank < 0 {
		rank = len(installOrder)
	}
	if d.hook {
		rank += len(installOrder) + 1
	}
	return rank
}

// documentsOf splits the templates' outputs into objects, in Helm's order.
func documentsOf(outputs map[string]string) ([]document, error) {
	var documents []document
	for _, name := range plain.Keys(outputs) {
		if strings.HasSuffix(name, "NOTES.txt") {
			continue
		}
		for _, text := range splitDocuments(outputs[name]) {
			read, err := yaml.Values(text, yaml.Limits{})
			if err != nil {
				return nil, fmt.Errorf("%s wrote what is not YAML: %w", name, err)
			}
			if first, _ := plain.Get(read, 0); first != nil && plain.At[plain.Map](read, 0) == nil {
				return nil, fmt.Errorf("%s wrote a document that is no object: %s", name, yaml.Excerpt(text))
			}
			_, hook := plain.Get(read, 0, "metadata", "annotations", "helm.sh/hook")
			documents = append(documents, document{
				template: name, text: text, kind: plain.At[string](read, 0, "kind"), name: plain.At[string](read, 0, "metadata", "name"),
				hook: hook, tls: plain.At[string](read, 0, "type") == "kubernetes.io/tls",
			})
		}
	}
	slices.SortStableFunc(documents, func(a, b document) int { return cmp.Or(a.rank()-b.rank(), strings.Compare(a.kind, b.kind)) })
	return documents, nil
}

// splitDocuments follows Helm, whose separator takes the white space after it along. So of two in a row, the second
// stays at the start of its document.
func splitDocuments(output string) (documents []string) {
	rest := "\n" + strings.TrimLeftFunc(output, unicode.IsSpace)
	for rest != "" {
		text, after, more := strings.Cut(rest, "\n---")
		if text = strings.TrimLeftFunc(text, unicode.IsSpace); more {
			text = strings.TrimRight(text, " \t\r\n\f")
		}
		if text != "" {
			documents = append(documents, text)
		}
		rest = strings.TrimLeftFunc(after, unicode.IsSpace)
	}
	return documents
}

func (d document) String() string { return "---\n# Source: " + d.template + "\n" + d.text + "\n" }

// streamOf prints documents as `helm template` does.
func streamOf(documents []document) string {
	var installed, hooks strings.Builder
	for _, d := range documents {
		if d.hook {
			hooks.WriteString(d.String())
		} else {
			installed.WriteString(d.String())
		}
	}
	return strings.TrimSpace(installed.String()) + "\n" + hooks.String()
}
