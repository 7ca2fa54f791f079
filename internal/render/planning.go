package render

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"haplab/internal/render/funcs"
	"haplab/internal/render/plan"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

var planType = types.NewOpaque("PlanRegistry")

const (
	backendSignature = "(record map[string]any, text string) (string, error)"
	profileSignature = "(record map[string]any) (string, error)"
)

func planTopic() funcs.Topic {
	return funcs.Topic{
		Title: "The plan",
		Intro: "A section is handed to `planRegistry`, and the token that comes back is written in its place. " +
			"[Components](components.md#the-plan) describes the records. Faults are returned, and do not stop the render.",
		Objects: []*run.Object{{Type: planType, Doc: "The type of `planRegistry` in a root.", Methods: []*run.Func{
			{Name: "Backend", Signature: backendSignature, Doc: "Registers a backend section with its record, and gives its token.",
				Body: registering(newBackend, (*plan.Section).Token)},
			{Name: "Profile", Signature: profileSignature, Doc: "Builds and registers a named `defaults` section, and gives its name.",
				Body: registering(newProfile, func(s *plan.Section) string { return s.Name })},
			{Name: "ProfileGroup", Signature: "() string", Doc: "Gives the token that stands for all profiles.",
				Body: func(*run.Call) value.Value { return plan.ProfilesToken() }},
			{Name: "Section", Signature: "(kind, name, text string) (string, error)", Body: registering(newSection, (*plan.Section).Token),
				Doc: "Registers a `backend` or a `profile` without a record, and gives its token."},
			{Name: "Fragment", Signature: "(name string, text TextFragment) (string, error)", Body: registerFragment,
				Doc: "Registers ranked text, which no post-processor touches, and gives its token."},
			{Name: "MapMeta", Signature: "(name string, ordered bool) error", Doc: "Says whether the order of a map's lines matters.",
				Body: describingMap(func(c *run.Call, r *plan.Registry, path string) error { return r.SetOrdered(path, c.Args[1].(bool)) })},
			{Name: "SensitiveMap", Signature: "(name string) error", Doc: "Says that a map holds credentials.",
				Body: describingMap(func(_ *run.Call, r *plan.Registry, path string) error {
					r.SetSensitive(path)
					return nil
				})},
		}}},
	}
}

// fault gives an error as a template gets it.
func fault(c *run.Call, err error) value.Value {
	if err == nil {
		return nil
	}
	message := qualified(c) + ": " + err.Error()
	c.Step(len(message) / 2)
	c.Alloc(len(message))
	return errors.New(message)
}

// noted charges for a section, and gives it the call that is being made as its origin.
func noted(c *run.Call, section *plan.Section, err error) (*plan.Section, error) {
	const sectionBytes, bytesPerStep = 256, 16
	if err != nil {
		return nil, err
	}
	c.Alloc(sectionBytes)
	c.Step(len(section.Text) / bytesPerStep)
	s := stateOf(c.Thread)
	if section.Origin = originAt(s.position()); s.running.instance != nil {
		section.Origin.Owner = s.running.instance.owner
	}
	return section, nil
}

func newBackend(c *run.Call) (*plan.Section, error) {
	c.ChargeTree(c.Args[0])
	section, err := plan.NewBackend(c.Args[0], c.String(1))
	return noted(c, section, err)
}

func newProfile(c *run.Call) (*plan.Section, error) {
	c.ChargeTree(c.Args[0])
	section, err := plan.NewProfile(c.Args[0])
	return noted(c, section, err)
}

func newSection(c *run.Call) (*plan.Section, error) {
	c.Step(len(c.String(1)))
	section, err := plan.NewSection(c.String(0), c.String(1), c.String(2))
	return noted(c, section, err)
}

func registering(build func(*run.Call) (*plan.Section, error), result func(*plan.Section) string) func(*run.Call) value.Value {
	return func(c *run.Call) value.Value {
		s := stateOf(c.Thread)
		section, err := build(c)
		if err == nil && s.result.Plan != nil && !s.registry.Has(section) {
			c.Stop(fmt.Sprintf("%s: the %s %q comes too late, as only haproxy.cfg is assembled, and before the other roots run",
				qualified(c), section.Kind, section.Name))
		}
		if err == nil {
			err = s.registry.Add(section)
		}
		if err != nil {
			return value.Tuple{"", fault(c, err)}
		}
		return value.Tuple{result(section), nil}
	}
}

func registerFragment(c *run.Call) value.Value {
	const fragmentBytes, bytesPerStep = 256, 64
	fragment, _ := c.Args[1].(*value.Object).Data.(*plan.Fragment)
	if fragment == nil {
		return value.Tuple{"", fault(c, errors.New("the text is nil"))}
	}
	c.Alloc(fragmentBytes)
	c.Step(len(c.String(0)) + len(fragment.Text)/bytesPerStep)
	token, err := stateOf(c.Thread).registry.AddFragment(c.String(0), fragment)
	return value.Tuple{token, fault(c, err)}
}

func describingMap(describe func(c *run.Call, r *plan.Registry, path string) error) func(*run.Call) value.Value {
	return func(c *run.Call) value.Value {
		s, name := stateOf(c.Thread), c.String(0)
		if name == "" {
			return fault(c, errors.New("the name of the map is empty"))
		}
		c.Step(len(name))
		c.Alloc(len(name))
		return fault(c, describe(c, &s.registry, s.mapPath(name)))
	}
}

// mapPath gives the path of a map that is named bare, or by that path.
func (s *state) mapPath(name string) string {
	directory := path.Base(s.program.Config.Dataplane.MapsDir)
	return path.Join(directory, strings.TrimPrefix(name, directory+"/"))
}

// declareOrders counts each `ordered` that the config writes as a call of MapMeta.
func (s *state) declareOrders() {
	cfg := s.program.Config
	for _, m := range cfg.Maps {
		if cfg.Spec.Get("maps").Get(m.Name).Get("ordered") != nil {
			_ = s.registry.SetOrdered(s.mapPath(m.Name), m.Ordered)
		}
	}
}
