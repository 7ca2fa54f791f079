package compare

import (
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"haplab/internal/input/yaml"
	"haplab/internal/protocol"
)

// diffOutputs compares the files, and then what is written to the cluster.
func diffOutputs(from, to *protocol.Snapshot) []protocol.OutputDiff {
	secret := map[string]bool{}
	for _, path := range slices.Concat(from.Secret, to.Secret) {
		secret[path] = true
	}
	diffs := diffTexts(from.Files, to.Files, secret)
	if i := slices.IndexFunc(diffs, func(d protocol.OutputDiff) bool { return d.Path == protocol.MainFile }); i > 0 {
		diffs = slices.Concat(diffs[i:i+1], diffs[:i], diffs[i+1:])
	}
	before, after := statusTexts(from.StatusPatches, to.StatusPatches)
	diffs = append(diffs, diffTexts(before, after, nil)...)
	diffs = append(diffs, diffTexts(eventTexts(from.Events), eventTexts(to.Events), nil)...)
	secret = map[string]bool{}
	return append(diffs, diffTexts(appliedTexts(from.Applied, secret), appliedTexts(to.Applied, secret), secret)...)
}

func diffTexts(before, after map[string]string, secret map[string]bool) []protocol.OutputDiff {
	paths := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(paths)
	diffs := []protocol.OutputDiff{}
	for _, path := range slices.Compact(paths) {
		old, existed := before[path]
		text, exists := after[path]
		name := strings.Join(strings.Fields(path), " ")
		d, oldName, newName := protocol.OutputDiff{Path: path, Status: "changed"}, "a/"+name, "b/"+name
		switch {
		case !existed:
			d.Status, oldName = "added", "/dev/null"
		case !exists:
			d.Status, newName = "removed", "/dev/null"
		case old == text:
			continue
		}
		// A hunk may hold the middle of a PEM block, which nothing would recognise.
		if d.Hidden = secret[path] || holdsPEM(old) || holdsPEM(text); !d.Hidden {
			_, d.Patch, _ = strings.Cut(string(diff.Diff(oldName, []byte(old), newName, []byte(text))), "\n")
			// The heading has a line of each sign too.
			d.Added, d.Removed = max(strings.Count(d.Patch, "\n+")-1, 0), strings.Count(d.Patch, "\n-")
		}
		diffs = append(diffs, d)
	}
	return diffs
}

func holdsPEM(text string) bool { return strings.Contains(text, "-----BEGIN ") }

func pathOf(folder string, o protocol.ObjectRef) string {
	return path.Join(folder, o.Kind, o.Namespace, o.Name)
}

// statusTexts writes the patches that differ as YAML. Most do not, and YAML is slow to write.
func statusTexts(from, to []protocol.StatusPatch) (before, after map[string]string) {
	index := func(patches []protocol.StatusPatch) map[string]map[string]any {
		phases := map[string]map[string]any{}
		for _, patch := range patches {
			phases[pathOf("status", patch.Object)] = patch.Phases
		}
		return phases
	}
	differing := func(own, other map[string]map[string]any) map[string]string {
		texts := map[string]string{}
		for path, phases := range own {
			if !reflect.DeepEqual(phases, other[path]) {
				texts[path] = yaml.Marshal(phases)
			}
		}
		return texts
	}
	old, now := index(from), index(to)
	return differing(old, now), differing(now, old)
}

func eventTexts(events []protocol.Event) map[string]string {
	if len(events) == 0 {
		return nil
	}
	lines := make([]string, len(events))
	for i, e := range events {
		o := e.Object
		lines[i] = fmt.Sprintf("%s %s: %s %s: %s\n", o.Kind, path.Join(o.Namespace, o.Name), e.Type, e.Reason, e.Message)
	}
	slices.Sort(lines)
	return map[string]string{"events": strings.Join(lines, "")}
}

// appliedTexts also marks the templates that apply a Secret.
func appliedTexts(applied []protocol.Applied, secret map[string]bool) map[string]string {
	texts := map[string]string{}
	for _, a := range applied {
		path := "applied/" + a.Name
		texts[path] = a.Text
		secret[path] = secret[path] || holdsSecret(a)
	}
	return texts
}
