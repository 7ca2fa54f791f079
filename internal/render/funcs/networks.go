package funcs

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"haplab/internal/base/sorting"
	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

func networks() Topic {
	return Topic{Title: "Networks", Funcs: []*run.Func{
		fn("cidr_partition", "(cidrs any) (map[string][]string, error)",
			"Maps each prefix or address to blocks that cover it, cut so that any two blocks of the result are equal or disjoint.", cidrPartition),
	}}
}

func cidrPartition(c *run.Call) value.Value {
	if _, isSlice := c.Args[0].(*value.Slice); !isSlice && c.Args[0] != nil {
		return failure(c, fmt.Errorf("cidr_partition: needs a list, not a %s", value.TypeOf(c.Args[0])))
	}
	inputs := textsOf(c, elements(c, c.Args[0]))
	result := makeMap(c, c.Result, len(inputs))
	prefixes := make([]netip.Prefix, len(inputs))
	for i, text := range inputs {
		c.Step(len(text))
		var err error
		if prefixes[i], err = parsePrefix(strings.TrimSpace(text)); err != nil {
			return failure(c, fmt.Errorf("cidr_partition: %q is not an address or a prefix", text))
		}
	}
	chargeSort(c, len(prefixes))
	sorted := slices.Compact(sorting.Sort(slices.Clone(prefixes), netip.Prefix.Compare))
	for i, text := range inputs {
		blocks := partition(c, nil, prefixes[i], sorted)
		chargeSort(c, len(blocks))
		slices.Sort(blocks)
		result.Put(text, stringsOf(c, blocks))
	}
	return value.Tuple{result, nil}
}

func parsePrefix(text string) (netip.Prefix, error) {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.Prefix(address.BitLen())
	}
	prefix, err := netip.ParsePrefix(text)
	return prefix.Masked(), err
}

// partition appends the blocks of p. The inputs are sorted by address and then by length, so the one
// that follows p is inside p if any is.
func partition(c *run.Call, blocks []string, p netip.Prefix, inputs []netip.Prefix) []string {
	const stepsPerBlock = 20
	c.Step(stepsPerBlock)
	next, isInput := slices.BinarySearchFunc(inputs, p, netip.Prefix.Compare)
	if isInput {
		next++
	}
	if next == len(inputs) || !p.Contains(inputs[next].Addr()) {
		c.Alloc(entryBytes)
		return append(blocks, p.String())
	}
	bytes := p.Addr().AsSlice()
	bytes[p.Bits()/8] |= 0x80 >> (p.Bits() % 8)
	upper, _ := netip.AddrFromSlice(bytes)
	blocks = partition(c, blocks, netip.PrefixFrom(p.Addr(), p.Bits()+1), inputs[next:])
	return partition(c, blocks, netip.PrefixFrom(upper, p.Bits()+1), inputs[next:])
}
