// Command applyschema cuts Kubernetes' server-side apply schema down to the kinds that a LynqForm lists.
// The schema says which lists merge item by item, and by which keys.
//
// Run it from the root of the module, after changing the version of k8s.io/client-go.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

const target = "internal/lynq/cluster/schema.json"

const api = "io.k8s.api."

var roots = []string{
	api + "apps.v1.DaemonSet", api + "apps.v1.Deployment", api + "apps.v1.StatefulSet",
	api + "autoscaling.v1.HorizontalPodAutoscaler", api + "autoscaling.v2.HorizontalPodAutoscaler",
	api + "batch.v1.CronJob", api + "batch.v1.Job",
	api + "core.v1.ConfigMap", api + "core.v1.Namespace", api + "core.v1.PersistentVolumeClaim", api + "core.v1.Secret",
	api + "core.v1.Service", api + "core.v1.ServiceAccount",
	api + "networking.v1.Ingress", api + "networking.v1.NetworkPolicy",
	api + "policy.v1.PodDisruptionBudget",
	"__untyped_deduced_",
}

func main() {
	text, err := generate()
	if err == nil {
		err = os.WriteFile(target, text, 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "applyschema:", err)
		os.Exit(1)
	}
}

// generate returns the roots and every type that they reach, one a line.
func generate() ([]byte, error) {
	types, err := published()
	if err != nil {
		return nil, err
	}
	lines := map[string]string{}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		if lines[name] != "" {
			continue
		}
		definition, ok := types[name]
		if !ok {
			return nil, fmt.Errorf("client-go has no type %s", name)
		}
		line, err := json.Marshal(definition)
		if err != nil {
			return nil, err
		}
		lines[name] = string(line)
		queue = append(queue, references(definition)...)
	}
	return []byte("{\"types\":[\n" + strings.Join(slices.Sorted(maps.Values(lines)), ",\n") + "\n]}\n"), nil
}

// published reads the schema out of client-go's source, as the package that holds it is internal.
func published() (map[string]any, error) {
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "k8s.io/client-go").Output()
	if err != nil {
		return nil, fmt.Errorf("finding client-go: %w", err)
	}
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "applyconfigurations", "internal", "internal.go"))
	if err != nil {
		return nil, err
	}
	parts := strings.Split(string(source), "`")
	if len(parts) != 3 {
		return nil, errors.New("client-go no longer keeps its schema in one raw string")
	}
	var schema struct{ Types []map[string]any }
	if err := yaml.Unmarshal([]byte(parts[1]), &schema); err != nil {
		return nil, err
	}
	types := map[string]any{}
	for _, definition := range schema.Types {
		types[fmt.Sprint(definition["name"])] = definition
	}
	return types, nil
}

func references(value any) (names []string) {
	switch v := value.(type) {
	case map[string]any:
		if name, ok := v["namedType"].(string); ok {
			names = append(names, name)
		}
		return append(names, references(slices.Collect(maps.Values(v)))...)
	case []any:
		for _, item := range v {
			names = append(names, references(item)...)
		}
	}
	return names
}
