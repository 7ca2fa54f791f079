package manifest

import (
	"fmt"
	"strings"

	"haplab/internal/diag"
)

// Reader reads objects, and remembers those of its last call. The zero value is ready for use. It is not safe for
// concurrent use, but what it returns is.
type Reader struct {
	cache   map[cacheKey]*parsed
	builder builder
	// round numbers the calls, so that what the last one did not use can be dropped.
	round, used, misses int
	// room is how many more values the source being read may have.
	room int
}

// pieceCost is the bookkeeping of a document or an item, counted in values.
const pieceCost = 16

// cacheKey is all that the content of a piece depends on.
type cacheKey struct {
	text     string
	inherits typeMeta
}

// Read returns the objects of all sources. A broken document or item is reported and the others are still read.
// Objects whose text is the same share one Content, also within one call.
func (r *Reader) Read(sources []Source, opt Options) (Objects, diag.List) {
	if limits := opt.Limits.orDefaults(); r.cache == nil || limits != r.builder.limits {
		r.cache, r.builder = map[cacheKey]*parsed{}, builder{limits: limits}
	}
	objects := Objects{Items: make([]Object, 0, len(r.cache))}
	r.round, r.used, r.misses = r.round+1, 0, 0
	var diags diag.List
	for _, src := range sources {
		if f := open(src, opt, &diags); f != nil {
			f.clean()
			r.readFile(f, &objects, reporter{class: opt.Class, diags: &diags})
		}
	}
	if r.used < len(r.cache) {
		for key, entry := range r.cache {
			if entry.round != r.round {
				delete(r.cache, key)
			}
		}
	}
	objects.Parsed = r.misses
	return objects, diags
}

// part is a piece of this call's text with what it says.
type part struct {
	piece
	*parsed
}

func (r *Reader) readFile(f *file, objects *Objects, out reporter) {
	docs, tooMany := f.documents()
	if tooMany != nil {
		out.report(piece{file: f}, *tooMany)
	}
	before, aliased := len(objects.Items), 0
	var parts, strays []part
	r.room = f.limits.mostValues()
	for _, doc := range docs {
		if parts = r.appendDocument(parts[:0], doc); r.room < 0 {
			out.report(parts[len(parts)-1].piece, problem{cause: overLimit, message: fmt.Sprintf(densityFormat, f.limits.mostValues(), "values")})
			return
		}
		for _, p := range parts {
			if aliased += p.aliased; aliased > f.limits.Aliased {
				out.report(p.piece, problem{cause: overLimit, message: fmt.Sprintf(aliasLimitFormat, f.limits.Aliased)})
				return
			}
			for _, finding := range p.problems {
				if out.report(p.piece, finding); finding.cause == overLimit || out.errors > mostReported {
					return
				}
			}
			if p.stray != nil {
				strays = append(strays, p)
			}
			p.addTo(objects, len(docs) == 1)
		}
	}
	// Among objects, other text is a tool's chatter. With none, the wrong thing was pasted.
	for _, p := range strays {
		finding := *p.stray
		if len(objects.Items) == before {
			finding.cause = invalid
		}
		out.report(p.piece, finding)
	}
}

func (p part) addTo(objects *Objects, alone bool) {
	found := p.objects
	if alone && p.keys != nil {
		found = p.keyed
		for _, key := range p.keys {
			objects.Keys = append(objects.Keys, Key{key.name, p.file.place(p.start+key.start, p.start+key.end)})
		}
	}
	for _, object := range found {
		object.piece = p.piece
		objects.Items = append(objects.Items, object)
	}
}

// wholeListBytes is the largest list that is parsed again as a whole because an item has an open quote or bracket.
// That the rest of it is indented no further than the item's dash is allowed, but no tool writes it.
const wholeListBytes = 256 << 10

// appendDocument reads a list item by item where it can, and anything else as a whole.
func (r *Reader) appendDocument(parts []part, doc piece) []part {
	envelope, items := doc.splitItems()
	inherits, ok := r.readEnvelope(envelope, items)
	if !ok {
		return append(parts, r.read(doc, typeMeta{}))
	}
	from, room, broken, needsAnchors, unclosedItem := len(parts), r.room, 0, false, false
	for _, item := range items {
		p := r.read(item, inherits)
		parts = append(parts, p)
		if p.broken() {
			broken++
			needsAnchors = needsAnchors || p.problems[0].cause == unknownAlias
			unclosedItem = unclosedItem || p.problems[0].cause == unclosed
		}
		if r.room < 0 || broken > mostReported {
			break
		}
	}
	needsAnchors = needsAnchors && strings.Contains(doc.text(), "&")
	if needsAnchors || unclosedItem && doc.end-doc.start <= wholeListBytes {
		r.room = room
		if whole := r.read(doc, typeMeta{}); needsAnchors || !whole.broken() {
			return append(parts[:from], whole)
		}
	}
	return parts
}

// readEnvelope reports whether items are those of a list about which there is nothing else to say.
func (r *Reader) readEnvelope(envelope string, items []piece) (typeMeta, bool) {
	if len(items) == 0 {
		return typeMeta{}, false
	}
	r.builder.aliased = 0
	defer r.builder.recycle()
	root, failure := r.builder.parse(strings.Clone(envelope))
	if failure != nil || len(r.builder.warnings) > 0 {
		return typeMeta{}, false
	}
	return itemType(root), root.Kind == List || IsList(root)
}

func (r *Reader) read(p piece, inherits typeMeta) part {
	key := cacheKey{p.text(), inherits}
	entry := r.cache[key]
	if entry == nil {
		// The cache and the data point into this copy, so that neither keeps the text of a whole earlier call alive.
		key.text = strings.Clone(key.text)
		entry = extract(&r.builder, terminated(key.text), inherits)
		r.cache[key] = entry
		r.misses++
	}
	if entry.round != r.round {
		entry.round = r.round
		r.used++
	}
	r.room -= entry.values + pieceCost
	return part{p, entry}
}
