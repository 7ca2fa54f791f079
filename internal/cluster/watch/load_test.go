package watch

import (
	"slices"
	"strings"
	"testing"

	"haplab/internal/input/yaml"
)

func TestLoadIsBounded(t *testing.T) {
	one := resolve(t, services())
	manyPaths := resolve(t, services("indexBy: ["+strings.Repeat("spec, ", 2000)+"]"))
	for _, c := range []struct {
		name           string
		watches        []*Watch
		objects, bytes int
		maxInput       int
		refused        bool
	}{
		{name: "no watches", objects: 500_000, bytes: 64 << 20},
		{name: "three watches of the largest input", watches: slices.Repeat(one, 3), objects: 50_000, bytes: 64 << 20},
		{name: "many watches of a few objects", watches: slices.Repeat(one, 5000), objects: 10, bytes: 2000},
		{name: "many watches of many objects", watches: slices.Repeat(one, 5000), objects: 20_000, bytes: 2 << 20, refused: true},
		{name: "many keys of one large object", watches: manyPaths, objects: 1, bytes: 1 << 20, refused: true},
		{name: "the same with the limit raised", watches: manyPaths, objects: 1, bytes: 1 << 20, maxInput: 256 << 20},
	} {
		problems := CheckLoad(c.watches, c.objects, c.bytes, yaml.Limits{Bytes: c.maxInput})
		if problems.HasErrors() != c.refused {
			t.Errorf("%s: got %v", c.name, problems)
		}
	}
}
