package reload

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"haplab/internal/base/sorting"
	"haplab/internal/render/plan"
)

// Op is one command for HAProxy's runtime API. It has the fields that its kind uses, under HAPTIC's names.
type Op struct {
	Kind       string         `json:"kind"`
	Backend    string         `json:"backend,omitempty"`
	Server     string         `json:"server,omitempty"`
	Profile    string         `json:"profile,omitempty"`
	Mode       string         `json:"mode,omitempty"`
	GUID       string         `json:"guid,omitempty"`
	Address    string         `json:"address,omitempty"`
	Port       int            `json:"port,omitempty"`
	Weight     *int           `json:"weight,omitempty"`
	Maxconn    *int           `json:"maxconn,omitempty"`
	State      string         `json:"state,omitempty"`
	Health     bool           `json:"health,omitempty"`
	Keywords   []plan.Keyword `json:"keywords,omitempty"`
	TimeoutMs  int            `json:"timeout_ms,omitempty"`
	Path       string         `json:"path,omitempty"`
	Key        string         `json:"key,omitempty"`
	Value      string         `json:"value,omitempty"`
	Cert       string         `json:"cert,omitempty"`
	Options    []plan.Keyword `json:"options,omitempty"`
	SNIFilters []string       `json:"sni_filters,omitempty"`
	// Text is the operation as one line for a person. It has no value of a map.
	Text string `json:"text"`
}

// OpKinds lists every kind of operation that an agent may have. No comparison gives shutdown_sessions.
func OpKinds() []string {
	return strings.Fields(`backend_add backend_publish backend_unpublish wait_be_removable backend_del
		server_add server_enable server_disable server_set_addr server_set_weight server_set_maxconn server_set_state
		wait_srv_removable shutdown_sessions server_del
		map_add map_set map_del map_replace cert_set cert_new ca_set ca_new crtlist_add crtlist_del`)
}

// removalWaitMs is how long an agent waits for the last session of a server or backend.
const removalWaitMs = 2000

// Operations run group by group, so that what is new exists before what is old goes.
const (
	addBackends = iota
	updateServers
	publishBackends
	updateMaps
	storeCertificates
	updateCrtLists
	deleteMapKeys
	unpublishBackends
	deleteServers
	deleteBackends
	groupCount
)

func (c *comparison) push(group int, ops ...Op) {
	for _, op := range ops {
		op.Text = op.describe()
		c.groups[group] = append(c.groups[group], op)
	}
}

func (op *Op) describe() string {
	words := []string{op.Kind, op.Backend, op.Path, op.Key, op.Cert, op.State}
	if op.Server != "" {
		words[1] += "/" + op.Server
	}
	if strings.Contains(op.Address, ":") {
		words = append(words, "["+op.Address+"]:"+strconv.Itoa(op.Port))
	} else if op.Address != "" {
		words = append(words, op.Address+":"+strconv.Itoa(op.Port))
	}
	for _, number := range []*int{op.Weight, op.Maxconn} {
		if number != nil {
			words = append(words, strconv.Itoa(*number))
		}
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// OpCounts gives "kind × count" for each kind of operation, the commonest first.
func (d *Decision) OpCounts() []string {
	var kinds []string
	counts := map[string]int{}
	for _, op := range d.Ops {
		if counts[op.Kind]++; counts[op.Kind] == 1 {
			kinds = append(kinds, op.Kind)
		}
	}
	sorting.Stable(kinds, func(a, b string) int { return counts[b] - counts[a] })
	for i, kind := range kinds {
		kinds[i] = fmt.Sprintf("%s × %d", kind, counts[kind])
	}
	return kinds
}
