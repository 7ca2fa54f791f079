package assist

import (
	"cmp"

	"haplab/internal/input/yaml"
	"haplab/internal/protocol"
)

// answerValues answers about a chart's value outside controller.config, from the outline of the chart's defaults.
func (s *Spot) answerValues(op protocol.Op, defaults *yaml.Node) *Assistance {
	keys := s.keys()
	if s.isKey {
		keys = keys[:len(keys)-1]
	}
	known := defaults.Get(keys...)
	switch {
	case op == protocol.Hover && s.isKey && known.Get(s.text).Is(yaml.String):
		code := s.text + ": " + known.Get(s.text).Text
		return &Assistance{Hover: &Hover{Place: s.place(0, len(s.text)), Code: code, Doc: Documentation{Text: "The chart's default."}}}
	case op != protocol.Complete:
	case s.isKey:
		var options []Option
		for _, pair := range known.Entries() {
			options = append(options, Option{Label: pair.Key.Text, Kind: "property", Detail: cmp.Or(pair.Value.Str(), "map")})
		}
		return s.offer(0, s.asKeys(options))
	case known.Str() == "true", known.Str() == "false":
		return s.offer(0, itemTexts("true", "false"))
	}
	return &Assistance{}
}
