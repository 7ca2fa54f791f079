package funcs

import (
	"math/rand/v2"
	"net/netip"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

func call(limits run.Limits) *run.Call {
	return &run.Call{Thread: run.NewThread(&host{}, limits), Func: &run.Func{Name: "f"}}
}

// A long text is searched through a metered reader, which must find what package regexp finds.
func TestMeteredSearchAgreesWithPackageRegexp(t *testing.T) {
	random, pieces := rand.New(rand.NewPCG(1, 2)), []string{"a", "b", "ab", " ", "\n", "é", "=", "1", "\xff"}
	for _, pattern := range []string{``, `a*`, `^a`, `(?m)^a|b$`, `\b`, `\Bb`, `(a)(b)?`, `(?P<k>\w+)=(\d*)`, `a*b|a`, `(?i)É|\Q=`, `.*?`, `$`} {
		want, thread := regexp.MustCompile(pattern), call(run.Limits{}).Thread
		r, err := CompileRegexp(thread, pattern)
		if err != nil {
			t.Fatal(err)
		}
		for _, n := range []int{-1, -1, 0, 1, 2, 7} {
			s := ""
			for len(s) < 600 {
				s += pieces[random.IntN(len(pieces))]
			}
			if !reflect.DeepEqual(r.matches(thread, s, n), want.FindAllStringSubmatchIndex(s, n)) ||
				!slices.Equal(r.split(thread, s, n), want.Split(s, n)) || r.ReplaceAll(thread, s, "<$2${k}$$>") != want.ReplaceAllString(s, "<$2${k}$$>") {
				t.Errorf("%#q differs for n=%d in %q", pattern, n, s)
			}
		}
	}
}

func TestBlocksCoverTheirPrefixAndAreEqualOrDisjoint(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		var inputs, all []netip.Prefix
		for range 5 {
			inputs = append(inputs, netip.PrefixFrom(netip.AddrFrom4([4]byte{10, 0, 0, byte(random.Uint32())}), 24+random.IntN(9)).Masked())
		}
		slices.SortFunc(inputs, netip.Prefix.Compare)
		inputs = slices.Compact(inputs)
		for _, p := range inputs {
			addresses := 0
			for _, text := range partition(call(run.Limits{}), nil, p, inputs) {
				block := netip.MustParsePrefix(text)
				addresses += 1 << (32 - block.Bits())
				if !p.Contains(block.Addr()) || slices.ContainsFunc(all, func(other netip.Prefix) bool { return other != block && other.Overlaps(block) }) {
					t.Fatalf("%v: the block %v of %v is misplaced", inputs, block, p)
				}
				all = append(all, block)
			}
			if addresses != 1<<(32-p.Bits()) {
				t.Fatalf("%v: the blocks of %v hold %d addresses", inputs, p, addresses)
			}
		}
	}
}

func TestDigAllocatesNothing(t *testing.T) {
	object := value.FromPlain(map[string]any{"metadata": map[string]any{"name": "web"}}, value.Plain{})
	c, keys := call(run.Limits{}), []value.Value{"metadata", "name"}
	if n := testing.AllocsPerRun(100, func() { textValue(c, dig(c.Thread, object, keys)) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// FuzzParsers gives one text to every function that reads a small language of its own.
func FuzzParsers(f *testing.F) {
	for _, seed := range []string{`$.a['b.c'][0]`, `$.a.[1] | length:exists:desc`, `%[2]*.[1]*f %T %!`, `{"a": [1, "\""]}`, "a: &x {<<: *x}", "10.0.0.0/8", "v3.2"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		_, err := render(`{%% s := `+strconv.Quote(s)+`; m := map[string]any{"a": []any{1}}; var v any
			jsonpathGet(m, s); jsonpathSet(m, s, 1); sprintf(s, 3, m, "x"); unmarshalJSON(s, &v); unmarshalYAML(s, &v); marshalYAML(v)
			cidr_partition([]string{s}); semver_gte(s, s); abbreviate(s, 5); toKebab(s); title(s); sort_by([]any{m}, []string{s}) %%}`, &host{})
		if err != nil && !strings.Contains(err.Message, "limit") {
			t.Error(err)
		}
	})
}
