package render

import (
	"fmt"
	"strings"

	"haplab/internal/input/config"
	"haplab/internal/render/funcs"
	"haplab/internal/render/incremental"
	"haplab/internal/template/run"
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

var bodySharedType = types.NewOpaque("ComponentShared").Noted(types.Note{Missing: func(name string) string {
	if name == "Get" || name == "ComputeIfAbsent" {
		return "only a root has it; components share through Publish and Select"
	}
	return ""
}})

func sharingTopic() funcs.Topic {
	return funcs.Topic{
		Title: "Sharing in a component",
		Intro: "Offers compete within the component's group, in [owner order](components.md#owner-order). An instance that makes one " +
			"must write no text. A group that is read must be in `consumes` or `optionalConsumes`.",
		Objects: []*run.Object{{Type: bodySharedType, Doc: "The type of `shared` in a body.", Methods: []*run.Func{
			{Name: "Unique", Signature: "(cell, key, text string) string", Body: offerText,
				Doc: "Offers text. The first offer for a cell and key is written where the component is mounted."},
			{Name: "Publish", Signature: "(cell, key string, value any) string", Body: needing(config.PublishValue, publish),
				Doc: "Offers a copy of a value. The first offer for a cell and key wins. It needs the effect `publishValue`."},
			{Name: "PublishRanked", Signature: "(cell, key, rank string, value any) string", Body: needing(config.PublishValue, publish),
				Doc: "Is `Publish`, but the bytewise smallest rank wins."},
			{Name: "Select", Signature: "(group, cell, key string) (any, bool)", Body: selectWinner,
				Doc: "Gives the value that won a key, and whether there is one. A whole number in it is an int64."},
			{Name: "SelectValues", Signature: "(group, cell string) []any", Doc: "Gives the winners of a cell, in owner order.",
				Body: func(c *run.Call) value.Value { return consume(c, valuesRead).Values() }},
			{Name: "Count", Signature: "(group, cell string) int", Doc: "Counts the keys of a cell that have a winner.",
				Body: func(c *run.Call) value.Value { return len(consume(c, countRead).Winners) }},
		}}},
	}
}

// withSharing gives a root's shared the methods of a body's, which fail. So a root can import a file that bodies use too.
func withSharing(shared *run.Object) *run.Object {
	extended := *shared
	extended.Methods = append([]*run.Func(nil), shared.Methods...)
	for _, method := range sharingTopic().Objects[0].Methods {
		method.Doc = "Fails in a root. Only the body of a component can call it."
		method.Body = func(c *run.Call) value.Value {
			c.Stop(qualified(c) + " can be called only in the body of a component; a root reads with incremental_values")
			return nil
		}
		extended.Methods = append(extended.Methods, method)
	}
	return &extended
}

// requireTexts fails unless the first arguments, which have these names, are not empty.
func requireTexts(c *run.Call, names ...string) {
	for i, name := range names {
		if c.Step(len(c.String(i)) / 32); c.String(i) == "" {
			c.Stop(fmt.Sprintf("%s: the %s is empty", qualified(c), name))
		}
	}
}

func addOffer(c *run.Call, offer *incremental.Offer) value.Value {
	const offerBytes = 192
	requireTexts(c, "cell", "key")
	c.Alloc(offerBytes)
	s := stateOf(c.Thread)
	offer.Cell, offer.Key, offer.At, offer.Owner = c.String(0), c.String(1), s.position(), s.running.instance.owner
	s.running.offers = append(s.running.offers, offer)
	return ""
}

func offerText(c *run.Call) value.Value {
	return addOffer(c, &incremental.Offer{Unique: true, Value: c.Args[2]})
}

func publish(c *run.Call) value.Value {
	offer := &incremental.Offer{}
	if strings.HasSuffix(c.Func.Name, "Ranked") {
		requireTexts(c, "cell", "key", "rank")
		offer.Rank = c.String(2)
	}
	var err error
	if offer.Value, err = incremental.Copy(c.Thread, c.Args[len(c.Args)-1]); err != nil {
		c.Stop(qualified(c) + ": " + err.Error())
	}
	return addOffer(c, offer)
}

// consume records a body's read of another group, and gives the cell.
func consume(c *run.Call, kind readKind) *incremental.Cell {
	requireTexts(c, "group", "cell")
	s, r := stateOf(c.Thread), read{kind: kind, group: c.String(0), cell: c.String(1)}
	if kind == winnerRead {
		requireTexts(c, "group", "cell", "key")
		r.key = c.String(2)
	}
	switch {
	case !s.running.instance.component.Reads(r.group):
		c.Stop(fmt.Sprintf("%s: the group %q is not in the component's consumes or optionalConsumes", qualified(c), r.group))
	case s.program.groups[r.group] != nil && s.next.groups[r.group] == nil:
		c.Stop(fmt.Sprintf("%s: the group %q has not been rendered yet, as owners run before any root", qualified(c), r.group))
	}
	s.noteRead(r)
	return s.next.groups[r.group].settlement().Cell(r.cell)
}

func selectWinner(c *run.Call) value.Value {
	if winner := consume(c, winnerRead).Winner(c.String(2)); winner != nil {
		return value.Tuple{winner.Value, true}
	}
	return value.Tuple{nil, false}
}
