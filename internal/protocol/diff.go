package protocol

// Diffing says what a Diff request wants.
type Diffing struct {
	// VerdictOnly leaves out the diffs, the traffic and the warnings, and so needs no other module.
	VerdictOnly bool `json:"verdictOnly,omitempty"`
	// Exhaustive follows every derived request, however long that takes.
	Exhaustive bool `json:"exhaustive,omitempty"`
	// AgentOps, unless empty, lists the only operations that the pod's agent has.
	AgentOps []string `json:"agentOps,omitempty"`
}

// Comparison is how two renders differ, apart from the verdict.
type Comparison struct {
	// Diffs has an entry for each output that differs: the files, then status patches, events and applied objects.
	Diffs   []OutputDiff `json:"diffs" ts:"nonnull"`
	Traffic Traffic      `json:"traffic"`
}

// OutputDiff is the change of one output.
type OutputDiff struct {
	// Path is that of a file, or "status/…", "events" or "applied/…" for what is written to the cluster.
	Path string `json:"path"`
	// Status is "added", "removed" or "changed".
	Status string `json:"status"`
	// Hidden says that the output is secret, so that neither its lines nor their number are given.
	Hidden  bool `json:"hidden,omitempty"`
	Added   int  `json:"added"`
	Removed int  `json:"removed"`
	// Patch is a unified diff, with placeholders for secret values.
	Patch string `json:"patch,omitempty"`
}

// Traffic says whose requests a change moves.
type Traffic struct {
	Moved []Move `json:"moved" ts:"nonnull"`
	// Checked counts the requests that were followed through both sides.
	Checked int `json:"checked"`
	// Unknown counts those of them whose fate neither side tells, and Unchecked those that were left out for their number.
	Unknown   int `json:"unknown,omitempty"`
	Unchecked int `json:"unchecked,omitempty"`
	// FirstUnknown names the first of the unknown ones, and says what was lacking.
	FirstUnknown string `json:"firstUnknown,omitempty"`
	// Sentence sums this up in plain words.
	Sentence string `json:"sentence"`
}

// Move is a request whose fate changes.
type Move struct {
	// Name is that in the requests file.
	Name   string `json:"name,omitempty"`
	Method string `json:"method"`
	URL    string `json:"url"`
	// Derived says that it was made from the hosts and paths of the two sides.
	Derived bool `json:"derived,omitempty"`
	From    Fate `json:"from"`
	To      Fate `json:"to"`
	// Sentence says it in plain words, such as "http://shop.example.com/api went to A, and now gets 404".
	Sentence string `json:"sentence"`
}

// Fate is what becomes of a request.
type Fate struct {
	// Outcome is that of a route, or "split" for a random choice.
	Outcome  string `json:"outcome"`
	Backend  string `json:"backend,omitempty"`
	Status   int    `json:"status,omitempty"`
	Location string `json:"location,omitempty"`
	// URI is what the server is asked for, where that is not what the client asked for.
	URI         string `json:"uri,omitempty"`
	Certificate string `json:"certificate,omitempty"`
	// Shares describes the branches of a split.
	Shares string `json:"shares,omitempty"`
}

// Snapshot is one side of a comparison.
type Snapshot struct {
	Files map[string]string `json:"files"`
	// Secret lists the paths of the files that must not be shown.
	Secret        []string      `json:"secret,omitempty"`
	BaseDir       string        `json:"baseDir"`
	Version       string        `json:"version"`
	StatusPatches []StatusPatch `json:"statusPatches,omitempty"`
	Events        []Event       `json:"events,omitempty"`
	Applied       []Applied     `json:"applied,omitempty"`
	// Objects holds the resources that name hosts or hold secrets.
	Objects []map[string]any `json:"objects,omitempty"`
}

// CompareCall is what the engine asks of the module that compares.
type CompareCall struct {
	From       Snapshot `json:"from"`
	To         Snapshot `json:"to"`
	Requests   *File    `json:"requests,omitempty"`
	Limits     Limits   `json:"limits"`
	Exhaustive bool     `json:"exhaustive,omitempty"`
	// Texts are further texts to rid of secret values.
	Texts []string `json:"texts,omitempty"`
}

// CompareAnswer answers a CompareCall.
type CompareAnswer struct {
	Outcome
	Comparison
	Texts []string `json:"texts,omitempty"`
}
