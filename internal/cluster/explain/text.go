package explain

import (
	"cmp"
	"fmt"
	"strings"

	"haplab/internal/base/diag"
	"haplab/internal/cluster/complete"
	"haplab/internal/cluster/store"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
)

// Text writes the report for a terminal. It holds the user's own text, escape sequences included.
func (r *Report) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "Objects: %d, of which %d entered no store\n", r.Total, r.LeftOut)
	for _, o := range r.Objects {
		o.write(&b)
	}
	if more := r.Matched - len(r.Objects); more > 0 {
		fmt.Fprintf(&b, "  and %d more\n", more)
	}
	fmt.Fprintf(&b, "\nStores: %d\n", len(r.Stores))
	for _, s := range r.Stores {
		s.write(&b)
	}
	fmt.Fprintf(&b, "\nLookups that found nothing: %d\n", len(r.Misses)+r.MoreMisses)
	for _, m := range r.Misses {
		m.write(&b)
	}
	if r.MoreMisses > 0 {
		fmt.Fprintf(&b, "  and %d more\n", r.MoreMisses)
	}
	return b.String()
}

func (o Object) write(b *strings.Builder) {
	title := watch.Title(&manifest.Content{Kind: o.Kind, Namespace: o.Namespace, Name: o.Name})
	fmt.Fprintf(b, "  %s (%s)\n", title, cmp.Or(o.Place.String(), "made up"))
	for _, e := range o.Entered {
		fmt.Fprintf(b, "    in %s under %s\n", e.Store, store.QuoteKeys(e.Keys))
		if e.Components != nil {
			fmt.Fprintf(b, "      components: %s\n", strings.Join(e.Components, ", "))
		}
		if e.SkippedBy != nil {
			fmt.Fprintf(b, "      skipped by whenAnyPathExists: %s\n", strings.Join(e.SkippedBy, ", "))
		}
	}
	for _, r := range o.Refused {
		fmt.Fprintf(b, "    not in %s: %s\n", cmp.Or(r.Store, "any store"), r.Message)
		writeFixes(b, "      ", r.Fixes)
	}
	if o.Added != nil {
		writeAdditions(b, o.Added)
	}
}

func writeFixes(b *strings.Builder, indent string, fixes []diag.Fix) {
	for _, fix := range fixes {
		fmt.Fprintf(b, "%sfix: %s (%s)\n", indent, fix.Title, fix.Edits[0].Place)
	}
}

func (s Store) write(b *strings.Builder) {
	fmt.Fprintf(b, "  %s: %s %s, %s, %s, %d bytes\n", s.Key, s.APIVersion, s.Resources, s.State, objects(s.Index.Count), s.Bytes)
	for _, t := range s.Trimmed {
		fmt.Fprintf(b, "    trimmed %s: %d bytes from %s\n", t.Path, t.Bytes, objects(t.Objects))
	}
	fmt.Fprintf(b, "    indexed by %s\n", strings.Join(s.IndexBy, ", "))
	s.Index.writeChildren(b, "      ")
}

func (n Branch) writeChildren(b *strings.Builder, indent string) {
	for _, child := range n.Children {
		if child.Objects == nil {
			fmt.Fprintf(b, "%s%q (%d)\n", indent, child.Key, child.Count)
			child.writeChildren(b, indent+"  ")
			continue
		}
		names := make([]string, len(child.Objects))
		for i, id := range child.Objects {
			names[i] = id.String()
		}
		if child.More > 0 {
			names = append(names, fmt.Sprintf("and %d more", child.More))
		}
		fmt.Fprintf(b, "%s%q: %s\n", indent, child.Key, strings.Join(names, ", "))
	}
	if n.More > 0 {
		fmt.Fprintf(b, "%sand %d more\n", indent, n.More)
	}
}

func (m Miss) write(b *strings.Builder) {
	fmt.Fprintf(b, "  %s.%s(%s) (%s", m.Store, m.Method, store.QuoteKeys(m.Keys), m.Place)
	if m.Count > 1 {
		fmt.Fprintf(b, ", %d times", m.Count)
	}
	fmt.Fprintf(b, ")\n    %s\n", m.Message)
	writeFixes(b, "    ", m.Fixes)
	for _, keys := range m.Nearest {
		fmt.Fprintf(b, "    nearest: %s\n", store.QuoteKeys(keys))
	}
}

func objects(n int) string {
	if n == 1 {
		return "1 object"
	}
	return fmt.Sprintf("%d objects", n)
}

func writeAdditions(b *strings.Builder, a *complete.Additions) {
	if a.MadeFor != "" {
		b.WriteString("    made up for " + a.MadeFor + ":\n")
		for line := range strings.Lines(a.Text) {
			b.WriteString("      " + line)
		}
	}
	for _, field := range a.Fields {
		if field.Value == "" {
			b.WriteString("    removed " + field.Path + "\n")
		} else {
			b.WriteString("    added " + field.Path + ": " + field.Value + "\n")
		}
	}
}
