package decode

import (
	"encoding/binary"
	"slices"
	"time"
	_ "time/tzdata" // A browser has no zone files.
)

// zone writes the rules of a named time zone in the TZif format, up to the year 2200.
// Package time has the database but does not hand out its bytes, and 4d63.com/tz, which does, has the rules of 2020.
func zone(name string) ([]byte, error) {
	location, err := time.LoadLocation(name)
	if err != nil {
		return nil, err
	}
	type rule struct {
		name   string
		offset int
	}
	var rules []rule
	var starts, ruleIndexes, records, names []byte
	for t := time.Date(1800, 1, 1, 0, 0, 0, 0, location); t.Year() < 2200; {
		var r rule
		r.name, r.offset = t.Zone()
		if !slices.Contains(rules, r) {
			rules = append(rules, r)
			records = append(binary.BigEndian.AppendUint32(records, uint32(r.offset)), 0, byte(len(names)))
			names = append(append(names, r.name...), 0)
		}
		starts = binary.BigEndian.AppendUint64(starts, uint64(t.Unix()))
		ruleIndexes = append(ruleIndexes, byte(slices.Index(rules, r)))
		_, end := t.ZoneBounds()
		if end.IsZero() {
			break
		}
		// On the last day of a leap year, ZoneBounds can give an end that has passed.
		if t = t.Add(24 * time.Hour); end.After(t.Add(-24 * time.Hour)) {
			t = end
		}
	}
	header := func(counts ...int) []byte {
		h := append([]byte("TZif2"), make([]byte, 15+3*4)...)
		for _, n := range counts {
			h = binary.BigEndian.AppendUint32(h, uint32(n))
		}
		return h
	}
	return slices.Concat(header(0, 0, 0), header(len(ruleIndexes), len(rules), len(names)), starts, ruleIndexes, records, names), nil
}
