package render

import (
	"iter"
	"path"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/protocol"
)

// guardedConverters are those whose file a controller looks for among the rendered maps.
var guardedConverters = strings.Fields("map map_str map_beg map_dir map_dom map_end map_int map_ip map_reg map_sub")

// A mapUse is a guarded converter with a file whose name ends in .map.
type mapUse struct {
	converter, file string
	offset          int
}

// mapUses finds the uses as a controller does: in the bare text, comments included.
func mapUses(text string) iter.Seq[mapUse] {
	const wordBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	return func(yield func(mapUse) bool) {
		for rest := text; ; {
			before, after, found := strings.Cut(rest, "(")
			if !found {
				return
			}
			rest = after
			start := len(before)
			for start > 0 && strings.IndexByte(wordBytes, before[start-1]) >= 0 {
				start--
			}
			if !slices.Contains(guardedConverters, before[start:]) {
				continue
			}
			use := mapUse{converter: before[start:], offset: len(text) - len(rest)}
			var arguments string
			if arguments, rest, found = strings.Cut(rest, ")"); !found {
				return
			}
			file, _, _ := strings.Cut(arguments, ",")
			if use.file = strings.TrimSpace(file); strings.HasSuffix(use.file, ".map") && !yield(use) {
				return
			}
		}
	}
}

// warnOfForeignMaps finds the maps that HAProxy would not miss, but a controller does, which knows no map but those that it
// renders. The HAProxy check reports the other missing maps.
func (s *state) warnOfForeignMaps() {
	known, main := map[string]bool{}, s.files[protocol.MainFile]
	for _, output := range s.outputs {
		if output.Kind == protocol.MapFile {
			known[path.Base(output.Path)] = true
		}
	}
	missing := 0
	for use := range mapUses(main) {
		if known[path.Base(use.file)] {
			continue
		}
		known[path.Base(use.file)] = true
		above := main[:use.offset]
		inComment := strings.Contains(above[strings.LastIndexByte(above, '\n')+1:], "#")
		if inComment || path.IsAbs(use.file) && !strings.HasPrefix(use.file, s.result.BaseDir+"/") {
			s.result.Diagnostics.Warnf(diag.Render, s.program.roots[0].Template.Node.Place(), "line %d of haproxy.cfg has %s(%s), and no "+
				"map of that name is rendered: `haptic validate` accepts that, but today's controller fails the render, even for a comment",
				strings.Count(above, "\n")+1, use.converter, use.file).Coded(diag.UnrenderedMap)
		}
		if missing++; missing == maxWarnings {
			return
		}
	}
}
