package permalink

import (
	"cmp"
	"encoding/json"

	"haplab/internal/protocol"
)

// The names of the files that a link leaves unnamed.
const (
	ConfigName    = "config.yaml"
	ResourcesName = "resources.yaml"
	RequestsName  = "requests.yaml"
	ScenarioName  = "scenario.yaml"
)

// Files is a list of named texts, in merge order. One text without a name is written as a plain string, as HAPTIC does.
type Files []protocol.File

func (f Files) plain() bool { return len(f) == 0 || len(f) == 1 && f[0].Name == "" }

// Named gives at least one file, with this name for each that has none.
func (f Files) Named(name string) []protocol.File {
	named := make([]protocol.File, max(1, len(f)))
	copy(named, f)
	for i := range named {
		named[i].Name = cmp.Or(named[i].Name, name)
	}
	return named
}

// MarshalJSON writes a string or a list.
func (f Files) MarshalJSON() ([]byte, error) {
	if f.plain() {
		return json.Marshal(f.Named("")[0].Text)
	}
	return json.Marshal([]protocol.File(f))
}

// UnmarshalJSON reads a string or a list.
func (f *Files) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		return json.Unmarshal(data, (*[]protocol.File)(f))
	}
	*f = Files{{}}
	return json.Unmarshal(data, &(*f)[0].Text)
}
