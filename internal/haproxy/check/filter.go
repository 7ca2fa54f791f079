package check

import (
	"cmp"
	"slices"
	"strings"
)

// filter is one that a line declares, or a cache that a rule uses without declaring it.
type filter struct {
	kind word
	// name is that of a cache, a bandwidth limit or an SPOE engine.
	name     string
	implicit bool
}

func (f filter) compresses() bool {
	return f.kind.Text == "compression" || f.kind.Text == "comp-req" || f.kind.Text == "comp-res"
}

// maxFilters bounds the filters of a proxy that are compared with each other.
const maxFilters = 100

func (c *checker) addFilter(f filter) {
	p := c.proxy
	i := slices.IndexFunc(p.filters, func(other filter) bool { return other.kind.Text == f.kind.Text && other.name == f.name })
	switch {
	case i < 0 && len(p.filters) == maxFilters:
		p.vague = true
	case i < 0:
		p.filters = append(p.filters, f)
	case f.implicit:
	case p.filters[i].implicit:
		p.filters = append(slices.Delete(p.filters, i, i+1), f)
	case !p.vague && (f.compresses() || f.name != "" && f.kind.Text != "spoe"):
		c.errorf(f.kind.Span, "this filter is already declared in the %s %q", p.section, p.name)
	}
}

func (c *checker) noteFilter() {
	if len(c.words) < 2 {
		return
	}
	f := filter{kind: c.words[1]}
	switch f.kind.Text {
	case "cache", "bwlim-in", "bwlim-out":
		f.name = c.arg(2)
		if key := c.literal("key"); key != nil && !c.failed {
			c.referByKey(key.Span)
			table := word{Span: f.kind.Span, Text: cmp.Or(c.valueOf("table"), c.proxy.name)}
			c.referAbout("stored", table, word{Text: "bytes_" + strings.TrimPrefix(f.kind.Text, "bwlim-") + "_rate"})
		}
	case "spoe":
		f.name = c.valueOf("engine")
	}
	c.proxy.vague = c.proxy.vague || c.failed
	c.addFilter(f)
}

// resolveFilter finds the bandwidth limit or the SPOE engine that a rule names.
func (c *checker) resolveFilter(r *reference) {
	var names []string
	for _, f := range r.from.filters {
		if kind := f.kind.Text; kind == r.kind || r.kind == "bwlim" && (kind == "bwlim-in" || kind == "bwlim-out") {
			names = append(names, f.name)
		}
	}
	if !r.from.vague && !slices.Contains(names, r.name.Text) {
		c.suggest(r.name.Span, r.name.Text, names, "the %s %q has no %s filter %q", r.from.section, r.from.name, r.kind, r.name.Text)
	}
}

// finishFilters checks their order. A cache and compression find their place by themselves only among each other.
func (c *checker) finishFilters(p *proxy) {
	var compressed bool
	var other string
	for _, f := range p.filters {
		if !f.compresses() && f.kind.Text != "cache" && f.kind.Text != "fcgi-app" {
			other = f.kind.Text
		}
	}
	for _, f := range p.filters {
		switch compressed = compressed || f.compresses(); {
		case f.kind.Text != "cache":
		case compressed:
			c.errorf(f.kind.Span, `a cache must come before the compression: put "filter cache %s" above that filter`, f.name)
		case f.implicit && other != "":
			c.errorf(f.kind.Span, `beside the filter %q, the cache needs a "filter cache %s" line`, other, f.name)
		}
	}
	if p.compression != nil && !compressed && other != "" {
		c.errorf(p.compression.Span, `beside the filter %q, the %s %q needs a "filter compression" line`, other, p.section, p.name)
	}
}
