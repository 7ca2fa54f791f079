package lynq

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/lynq/cluster"
	"haplab/internal/lynq/tmpl"
)

// row holds the values of one database row.
type row map[string]string

// derived lists the variables that Lynq works out, and a row does not hold.
var derived = []string{"hubId", "templateRef", "host"}

const assumedUID = "example"

func (r *run) readRow() {
	r.row = row{"activate": "true"}
	maps.Copy(r.row, r.request.Values)
	if r.row["uid"] == "" {
		r.row["uid"] = assumedUID
		r.result.Diagnostics.Warnf(diag.Config, diag.Place{}, "the row has no uid, so haplab takes %q", assumedUID).
			Coded(diag.AssumedInput)
	}
}

func (w row) active() bool {
	return slices.Contains([]string{"1", "true", "TRUE", "True", "yes", "YES", "Yes"}, w["activate"])
}

// variables returns what templates see. Only in a manifest does a missing hostOrUrl fall back to the uid.
func (r *run) variables(inManifest bool) map[string]string {
	variables := maps.Clone(r.row)
	variables["hubId"], variables["templateRef"] = r.form.HubID, r.form.Name
	if inManifest {
		variables["hostOrUrl"] = cmp.Or(variables["hostOrUrl"], variables["uid"])
	}
	if url := variables["hostOrUrl"]; url == "" {
		delete(variables, "hostOrUrl")
	} else if _, given := variables["host"]; !given {
		variables["host"] = tmpl.ToHost(url)
	}
	return variables
}

// node is the LynqNode of the row and the form.
type node struct {
	name, uid string
	// remembered holds the entries of the last pass.
	remembered []memory
	// ignored holds the fields that a path has ever kept, by entry id and field label.
	ignored  map[[2]string]bool
	resynced time.Duration
}

func (r *run) nodeName() string { return r.row["uid"] + "-" + r.form.Name }

// newNode makes the row's node. The first takes the uid that live objects know it by, or else their owner references
// and hashes would never match.
func (r *run) newNode() *node {
	n := &node{name: r.nodeName(), resynced: r.elapsed, ignored: map[[2]string]bool{}}
	sum := sha256.Sum256(fmt.Appendf(nil, "%s/%s/%d", r.form.Namespace, n.name, r.nodes))
	n.uid = fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
	if r.nodes++; r.nodes > 1 {
		return n
	}
	for _, key := range r.cluster.Keys() {
		for _, owner := range ownerReferences(r.cluster.Get(key)) {
			if key.Namespace == r.form.Namespace && plain.At[string](owner, "kind") == "LynqNode" && plain.At[string](owner, "name") == n.name {
				n.uid = cmp.Or(plain.At[string](owner, "uid"), n.uid)
			}
		}
	}
	return n
}

func ownerReferences(object *cluster.Object) []any {
	return plain.At[[]any](object.Content(), "metadata", "ownerReferences")
}
