package render

import (
	"path"
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/protocol"
)

// guardedConverters are those whose file a controller looks for among the rendered maps.
var guardedConverters = strings.Fields("map map_str map_beg map_dir map_dom map_end map_int map_ip map_reg map_sub")

// warnOfForeignMaps finds the maps that HAProxy would not miss, but a controller does: it searches the text of haproxy.cfg,
// comments included, and knows no map but those that it renders. The HAProxy check reports the other missing maps.
func (s *state) warnOfForeignMaps() {
	const extension = ".map"
	known, main := map[string]bool{}, s.files[protocol.MainFile]
	for _, output := range s.outputs {
		known[path.Base(output.Path)] = known[path.Base(output.Path)] || output.Kind == protocol.MapFile
	}
	for end, warnings := 0, 0; warnings < maxWarnings; {
		i := strings.Index(main[end:], extension)
		if i < 0 {
			return
		}
		before := main[end : end+i+len(extension)]
		end += len(before)
		open := strings.LastIndexAny(before, "(), \n")
		file := before[open+1:]
		if open < 0 || before[open] != '(' || known[path.Base(file)] || end == len(main) || main[end] != ')' && main[end] != ',' {
			continue
		}
		converter := before[strings.LastIndexAny(before[:open], "[,#` \t\n")+1 : open]
		if !slices.Contains(guardedConverters, converter) {
			continue
		}
		known[path.Base(file)] = true
		warnings++
		line := main[strings.LastIndexByte(main[:end], '\n')+1 : end]
		if strings.HasPrefix(strings.TrimSpace(line), "#") || path.IsAbs(file) && !strings.HasPrefix(file, s.result.BaseDir+"/") {
			s.result.Diagnostics.Warnf(diag.Render, s.program.roots[0].Template.Node.Place(), "line %d of haproxy.cfg has %s(%s), and no "+
				"map of that name is rendered: `haptic validate` accepts that, but today's controller fails the render, even for a comment",
				strings.Count(main[:end], "\n")+1, converter, file)
		}
	}
}
