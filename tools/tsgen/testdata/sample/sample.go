package sample

type State string

const (
	On  State = "on"
	Off State = "off"
)

type Base struct{ ID int }

type Extra struct{ Note string }

// Report is documented.
type Report struct {
	Base
	*Extra
	State    State          `json:"state"`
	Rows     [][]int32      `json:"rows"`
	Always   []string       `json:"always" ts:"nonnull"`
	Labels   map[string]any `json:"labels,omitempty"`
	Next     *Report        `json:"next"`
	Dashed   bool           `json:"dashed-key"`
	Untagged float64
	Hidden   string `json:"-"`
	hidden   string
}
