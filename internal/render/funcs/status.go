package funcs

import (
	"math"
	"slices"
	"strings"
	"time"

	"haplab/internal/protocol"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

func status() Topic {
	return Topic{
		Title: "Status and events",
		Intro: "These write nothing to the output. The phases of a status are `rendered`, `deployed`, `renderFailed` and `deployFailed`.",
		Funcs: []*run.Func{
			fn("recordEvent", "(obj any, reason, message string) string", "Records a Warning event on an object, once however often it is repeated.", recordEvent),
			atMost(3, fn("statusPatch", "(obj any, variants map[string]any, ownedLists ...map[string]any) string", "Records the status that an object gets in each phase. "+
				"`ownedLists` maps a JSON pointer, such as `/parents`, to the fields that each entry of that list has; a controller keeps "+
				"the entries of others. All calls for one object must give the same.", statusPatch)),
			fn("condition", "(conditionType, status, reason, message string, observedGeneration any, lastTransitionTime string) map[string]any", "Builds a status condition.", condition),
			fn("transitionTime", "(conditions any, conditionType, status string) string", "Gives a condition's lastTransitionTime while its status stays the same, and else the present time.", transitionTime),
		},
	}
}

// textAt gives the string that dig finds, or "".
func textAt(c *run.Call, v value.Value, keys ...value.Value) string {
	text, _ := value.AsString(dig(c.Thread, v, keys))
	c.Step(len(text) / scannedPerStep)
	return text
}

// Identify reads the identity of a typed or untyped object, and reports whether it has an apiVersion, a kind and a name.
func Identify(c *run.Call, object value.Value) (ref protocol.ObjectRef, complete bool) {
	ref = protocol.ObjectRef{
		APIVersion: textAt(c, object, "apiVersion"), Kind: textAt(c, object, "kind"),
		Namespace: textAt(c, object, "metadata", "namespace"), Name: textAt(c, object, "metadata", "name"),
	}
	return ref, ref.APIVersion != "" && ref.Kind != "" && ref.Name != ""
}

// chargeRecord charges for something that goes into the result, beside the output, with the identity of an object.
func chargeRecord(c *run.Call, ref protocol.ObjectRef, size int) {
	// A record is encoded and shown, so it costs far more than the same bytes inside a template.
	const weight = 16
	c.Alloc(weight * (entryBytes + len(ref.APIVersion) + len(ref.Kind) + len(ref.Namespace) + len(ref.Name) + size))
}

func recordEvent(c *run.Call) value.Value {
	state := stateOf(c.Thread)
	ref, complete := Identify(c, c.Args[0])
	e := protocol.Event{Type: "Warning", Reason: scan(c, 1), Message: scan(c, 2), Object: &ref}
	if complete && e.Reason != "" && !state.recorded[keyOf(e)] {
		chargeRecord(c, ref, len(e.Reason)+len(e.Message))
		state.AddEvents(e)
	}
	return ""
}

var phases = []string{"rendered", "deployed", "renderFailed", "deployFailed"}

func statusPatch(c *run.Call) value.Value {
	state := stateOf(c.Thread)
	ref, complete := Identify(c, c.Args[0])
	if !complete {
		c.Abort("the object needs an apiVersion, a kind and a metadata.name")
	}
	variants, _ := entries(c, c.Args[1])
	if len(variants) == 0 {
		c.Abort("there is no phase: give one of %s", strings.Join(phases, ", "))
	}
	patch := protocol.StatusPatch{Object: ref, Phases: map[string]any{}}
	for _, variant := range variants {
		if !slices.Contains(phases, variant.Name) {
			c.Abort("%q is not a phase: use %s", variant.Name, strings.Join(phases, ", "))
		}
		if !value.Is(variant.Value, types.AnyMap) {
			c.Abort("the status for %s must be a map[string]any, not a %s", variant.Name, value.TypeOf(variant.Value))
		}
		patch.Phases[variant.Name] = Plain(c, variant.Value)
		size, _ := value.Weigh(variant.Value, c.Limits.Output)
		chargeRecord(c, ref, int(size)/4)
	}
	if err := state.addStatus(patch, ownershipOf(c, patch.Phases)); err != nil {
		c.Stop(err.Message)
	}
	return ""
}

func condition(c *run.Call) value.Value {
	names := []string{"type", "status", "reason", "message", "observedGeneration", "lastTransitionTime"}
	m := makeMap(c, types.AnyMap, len(names))
	for i, name := range names {
		m.Put(name, c.Args[i])
	}
	generation, isInt := value.AsInt(numberBehind(c.Args[4]))
	if f, _ := value.AsFloat(numberBehind(c.Args[4])); !isInt && math.Abs(f) < math.MaxInt64 {
		generation = int64(math.Round(f))
	}
	m.Put("observedGeneration", generation)
	return m
}

func transitionTime(c *run.Call) value.Value {
	for _, existing := range elements(c, c.Args[0]) {
		if textAt(c, existing, "type") != c.String(1) {
			continue
		}
		if last := textAt(c, existing, "lastTransitionTime"); last != "" && textAt(c, existing, "status") == c.String(2) {
			return last
		}
		break
	}
	return now(c).Format(time.RFC3339)
}
