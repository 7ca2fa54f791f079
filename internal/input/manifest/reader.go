package manifest

import (
	"slices"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/input/yaml"
)

// Reader reads objects, and remembers those of its last call. The zero value is ready for use. It is not safe for
// concurrent use, but what it returns is.
type Reader struct {
	cache   map[cacheKey]*parsed
	layouts []*layout // one for each source of the last call
	builder yaml.Builder
	// round numbers the calls, so that what the last one did not use can be dropped.
	round, misses int
}

// cacheKey is all that the content of a piece depends on.
type cacheKey struct {
	text     string
	inherits typeMeta
}

// layout is a source split into pieces, in the order of the text.
type layout struct {
	file  *yaml.File
	parts []part
	// alone says that there is only one document.
	alone bool
	// tentative says that an edit inside one piece may change the others: the text was cleaned, reading stopped
	// early, or a list may have to be read whole.
	tentative bool
	// values and broken count what has been read so far, in order to stop at a limit.
	values, broken int
}

// part is a piece with what it says.
type part struct {
	yaml.Piece
	*parsed
}

// pieceCost is the bookkeeping of a document or an item, counted in values.
const pieceCost = 16

// add reports whether reading can go on.
func (l *layout) add(p part) bool {
	l.parts = append(l.parts, p)
	l.values += p.values + pieceCost
	if p.broken() {
		l.broken++
	}
	return l.hasRoom()
}

func (l *layout) hasRoom() bool {
	return l.values <= l.file.Limits.MostValues() && l.broken <= yaml.MostReported &&
		(len(l.parts) == 0 || !l.parts[len(l.parts)-1].failedWith(yaml.OverLimit))
}

// Read returns the objects of all sources. A broken document or item is reported and the others are still read.
// Objects whose text is the same share one Content, also within one call.
func (r *Reader) Read(sources []Source, opt Options) (Objects, diag.List) {
	if limits := opt.Limits.OrDefaults(); r.cache == nil || limits != r.builder.Limits {
		*r = Reader{cache: map[cacheKey]*parsed{}, builder: yaml.Builder{Limits: limits}}
	}
	objects := Objects{Items: make([]Object, 0, len(r.cache))}
	r.misses = 0
	var diags diag.List
	layouts := make([]*layout, len(sources))
	for i, src := range sources {
		out := yaml.Reporter{Class: opt.Class, Diags: &diags}
		if i < len(r.layouts) {
			layouts[i] = r.relayout(r.layouts[i], src)
		}
		if layouts[i] == nil {
			layouts[i] = r.lay(src, opt, &out)
		}
		if layouts[i] != nil {
			layouts[i].addTo(&objects, &out)
		}
	}
	r.layouts = layouts
	r.forget()
	objects.Parsed = r.misses
	return objects, diags
}

// forget drops from the cache what no source holds any more.
func (r *Reader) forget() {
	r.round++
	used := 0
	for _, l := range r.layouts {
		for i := 0; l != nil && i < len(l.parts); i++ {
			if entry := l.parts[i].parsed; entry.round != r.round {
				entry.round = r.round
				used++
			}
		}
	}
	for key, entry := range r.cache {
		if used == len(r.cache) {
			return
		}
		if entry.round != r.round {
			delete(r.cache, key)
		}
	}
}

// lay cleans, splits and reads a source. It returns nil when the source is refused as a whole.
func (r *Reader) lay(src Source, opt Options, out *yaml.Reporter) *layout {
	pasted := open(src, opt, out)
	if pasted == nil {
		return nil
	}
	f := cleaned(pasted, out)
	docs, tooMany := f.Documents()
	if tooMany != nil {
		out.Report(yaml.Piece{File: f}, *tooMany)
		return nil
	}
	l := &layout{file: f, alone: len(docs) == 1, tentative: f != pasted || f.Text != src.Text, parts: make([]part, 0, len(docs))}
	for _, doc := range docs {
		if r.addDocument(l, doc); !l.hasRoom() {
			l.tentative = true
			break
		}
	}
	return l
}

func (l *layout) addTo(objects *Objects, out *yaml.Reporter) {
	limits, before, values, aliased := l.file.Limits, len(objects.Items), 0, 0
	var strays []part
	for _, p := range l.parts {
		problems := p.problems
		if values += p.values + pieceCost; values > limits.MostValues() {
			problems = []yaml.Problem{*yaml.TooMany(limits.MostValues(), "values")}
		} else if aliased += p.aliased; aliased > limits.Aliased {
			problems = []yaml.Problem{*limits.TooManyAliased()}
		}
		for _, finding := range problems {
			if out.Report(p.Piece, finding); finding.Cause == yaml.OverLimit || out.Full() {
				objects.Items = objects.Items[:before]
				return
			}
		}
		if p.stray != nil {
			strays = append(strays, p)
		}
		p.addTo(objects, l.alone)
	}
	// Among objects, other text is a tool's chatter. With none, the wrong thing was pasted.
	for _, p := range strays {
		finding := *p.stray
		if len(objects.Items) == before {
			finding.Cause = yaml.Invalid
		}
		out.Report(p.Piece, finding)
	}
}

func (p part) addTo(objects *Objects, alone bool) {
	found := p.objects
	if alone && p.keys != nil {
		found = p.keyed
		for _, key := range p.keys {
			objects.Keys = append(objects.Keys, Key{key.name, p.File.Place(p.Start+key.start, p.Start+key.end)})
		}
	}
	for _, object := range found {
		object.piece = p.Piece
		objects.Items = append(objects.Items, object)
	}
}

// wholeListBytes is the largest list that is parsed again as a whole because an item has an open quote or bracket.
// That the rest of it is indented no further than the item's dash is allowed, but no tool writes it.
const wholeListBytes = 256 << 10

// addDocument reads a list item by item where it can, and anything else as a whole.
func (r *Reader) addDocument(l *layout, doc yaml.Piece) {
	envelope, items := doc.SplitItems()
	inherits, ok := r.readEnvelope(envelope, items)
	if !ok {
		l.add(r.read(doc, typeMeta{}))
		return
	}
	before := *l
	l.parts = slices.Grow(l.parts, len(items))
	for _, item := range items {
		if !l.add(r.read(item, inherits)) {
			break
		}
	}
	read := l.parts[len(before.parts):]
	if !slices.ContainsFunc(read, part.needsContext) {
		return
	}
	needsAnchors := slices.ContainsFunc(read, func(p part) bool { return p.failedWith(yaml.UnknownAlias) }) && strings.Contains(doc.Text(), "&")
	if needsAnchors || doc.End-doc.Start <= wholeListBytes {
		if whole := r.read(doc, typeMeta{}); needsAnchors || !whole.broken() {
			*l = before
			l.add(whole)
		}
	}
	l.tentative = true
}

// readEnvelope reports whether items are those of a list about which there is nothing else to say.
func (r *Reader) readEnvelope(envelope string, items []yaml.Piece) (typeMeta, bool) {
	if len(items) == 0 {
		return typeMeta{}, false
	}
	r.builder.Aliased = 0
	defer r.builder.Recycle()
	root, failure := r.builder.Parse(strings.Clone(envelope))
	if failure != nil || len(r.builder.Warnings) > 0 {
		return typeMeta{}, false
	}
	return itemType(root), root.Kind == yaml.List || IsList(root)
}

func (r *Reader) read(p yaml.Piece, inherits typeMeta) part {
	key := cacheKey{p.Text(), inherits}
	entry := r.cache[key]
	if entry == nil {
		// The cache and the data point into this copy, so that neither keeps the text of a whole earlier call alive.
		key.text = strings.Clone(key.text)
		entry = extract(&r.builder, yaml.Terminated(key.text), inherits)
		entry.inherits = inherits
		r.cache[key] = entry
		r.misses++
	}
	return part{p, entry}
}
