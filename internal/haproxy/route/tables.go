package route

import (
	"cmp"
	"slices"
	"strings"

	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

const emptyTables = "the stick-tables are empty, but for this request"

type tableKey struct{ table, key string }

// tableEntry is what this request has added to a stick-table.
type tableEntry struct {
	tableKey
	// connections and requests count how often it was tracked, and how many of those times it was counted as a request.
	connections, requests int64
	// doubt says why all its counters are unknown, and changed that a rule has changed its general ones.
	doubt   string
	changed bool
}

// tableWords gives the words of a stick-table's declaration.
func (r *Router) tableWords(name string) []syntax.Word {
	if line, shared := r.tables[name]; shared {
		return r.tree.Words(nil, line)
	}
	for _, p := range append(slices.Clip(r.frontends), r.backends[name]) {
		if p != nil && p.name == name && p.compiled().has("stick-table") {
			return p.settings["stick-table"].words
		}
	}
	return nil
}

// keyIn gives a sample as the key that it is in a table.
func (r *Router) keyIn(table string, v value) value {
	switch keyType, _ := after(r.tableWords(table), "type"); keyType {
	case "ip":
		if v = v.as(address); v.known() && !v.ip.Is4() {
			return unknownValue("an IPv6 address is the key of a table for IPv4")
		}
		return v.as(str)
	case "ipv6":
		return v.as(address).as(str)
	case "integer":
		return v.as(integer).as(str)
	}
	return v.as(str)
}

func (p *proxy) track(counter int64, args []syntax.Word) action {
	e := p.expression(args[0])
	table, _ := after(args[1:], "table")
	table = cmp.Or(table, p.name)
	start := func(t *trace, key value) {
		if t.tracked[counter] != nil || key.kind == missing {
			return
		}
		if t.tracked == nil {
			t.tracked = map[int64]*tableEntry{}
		}
		if t.entries == nil {
			t.entries = map[tableKey]*tableEntry{}
		}
		id := tableKey{table, key.text}
		if key.kind == unknown {
			// The empty key stands for any.
			id.key = ""
			t.entries[id] = &tableEntry{tableKey: id, doubt: key.text}
		}
		entry := cmp.Or(t.entries[id], &tableEntry{tableKey: id})
		t.entries[id], t.tracked[counter] = entry, entry
		entry.connections++
		if t.stage&keywords.RequestHeaders != 0 {
			entry.requests++
		}
	}
	return effect(func(t *trace) { start(t, t.keyIn(table, t.sample(e))) }, start)
}

// countRequest counts the request for the entries that were tracked before it was parsed.
func (t *trace) countRequest() {
	for _, entry := range t.tracked {
		entry.requests++
	}
}

func (t *trace) changeCounters() {
	for _, entry := range t.tracked {
		entry.changed = true
	}
}

// counter gives a datum of an entry, such as http_req_rate.
func (t *trace) counter(id tableKey, datum string) value {
	t.assume(emptyTables)
	entry, anyKey := t.entries[id], t.entries[tableKey{table: id.table}]
	stored := strings.TrimPrefix(datum, "get_")
	general := strings.HasPrefix(stored, "gp")
	switch {
	case strings.Contains(datum, "inc_") || strings.Contains(datum, "clr_") || strings.Contains(datum, "updt_"):
		t.changeCounters()
	case anyKey != nil && anyKey.doubt != "":
		return unknownValue(anyKey.doubt)
	case entry == nil && datum != "expire" && datum != "idle":
		return intValue(0)
	case entry == nil, general && entry.changed:
	case !t.stores(id.table, stored):
		if !general && datum != "trackers" && !strings.HasPrefix(datum, "kbytes") && datum != "expire" && datum != "idle" {
			return value{}
		}
	case strings.HasPrefix(datum, "conn_"):
		return intValue(entry.connections)
	case strings.HasPrefix(datum, "http_req_"):
		return intValue(entry.requests)
	case general || strings.HasPrefix(datum, "http_") || strings.HasPrefix(datum, "glitch_"):
		return intValue(0)
	}
	return notModelled("counter", datum)
}

func (r *Router) stores(table, datum string) bool {
	words := r.tableWords(table)
	for i := range words {
		for stored := range strings.SplitSeq(at(words, i+1), ",") {
			if name, _, _ := strings.Cut(stored, "("); words[i].Text == "store" && name == datum {
				return true
			}
		}
	}
	return false
}

// counterFetch compiles a fetch of a tracked entry, or of that of the source. It is nil for any other name.
func (p *proxy) counterFetch(call *syntax.Call) func(*trace) value {
	prefix, datum, _ := strings.Cut(call.Name.Text, "_")
	// The array forms take an index first, and sc_ takes the number of the counter.
	args := call.Args
	if strings.HasSuffix(datum, "gpc") || strings.HasSuffix(datum, "gpt") || datum == "gpc_rate" {
		args = args[min(1, len(args)):]
	}
	var counter int64
	switch prefix {
	case "src":
		table := cmp.Or(at(args, 0), p.name)
		return func(t *trace) value { return t.tableCounter(table, t.source.address, datum) }
	case "sc":
		counter, args = syntax.Atoi(at(args, 0)), args[min(1, len(args)):]
	case "sc0", "sc1", "sc2":
		counter = syntax.Atoi(prefix[2:])
	default:
		return nil
	}
	return func(t *trace) value {
		switch entry := t.tracked[counter]; {
		case entry != nil && entry.doubt != "":
			return unknownValue(entry.doubt)
		case datum == "tracked":
			return boolValue(entry != nil)
		case entry == nil:
			return value{}
		case datum == "key":
			return notModelled("fetch", call.Name.Text)
		default:
			return t.counter(tableKey{cmp.Or(at(args, 0), entry.table), entry.key}, datum)
		}
	}
}

func (t *trace) tableCounter(table string, key value, datum string) value {
	if key = t.keyIn(table, key); !key.known() {
		return key
	}
	return t.counter(tableKey{table, key.text}, datum)
}
