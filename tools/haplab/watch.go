package main

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/host/permalink"
	"haplab/internal/host/project"
	"haplab/internal/protocol"
)

// watched is a project as the playground is sent it.
type watched struct {
	Title string `json:"title"`
	// Work is a link's payload. It is absent when a problem is an error.
	Work     any      `json:"work,omitempty"`
	Problems []string `json:"problems,omitempty"`
}

// loadWatched parses the call again, since the project's file may have changed, and reads its inputs.
func (c *call) loadWatched() (any, []string) {
	again := c.anew()
	in, _ := again.serveFlags()
	var request *protocol.Request
	err := again.parseFlagsOnly()
	if err == nil {
		request, err = in.sharedRequest()
	}
	if wrong, ok := errors.AsType[*projectError](err); ok {
		in.problems = wrong.problems
	} else if err != nil {
		in.problems.Errorf(diag.Config, diag.Place{}, "%v", err)
	}

	// The name of the folder titles the work, and files keep their paths in it, also where only flags name them.
	projectFile := cmp.Or(again.project, c.project)
	again.project = cmp.Or(projectFile, project.FileName)
	answer := watched{Title: filepath.Base(again.projectDir())}
	if !in.problems.HasErrors() {
		state := in.stateOf(request)
		if in.linked != nil {
			state.ChartArchive = []byte(chartArchive(in.linked.request, in.linked.opened))
		}
		answer.Work = permalink.Payload(state)
	}
	for _, d := range in.problems {
		answer.Problems = append(answer.Problems, d.String())
	}
	paths := []string{projectFile}
	for name, values := range again.given {
		if project.IsPathFlag(name) {
			paths = append(paths, values...)
		}
	}
	slices.Sort(paths)
	return answer, paths
}

// checkWatchable refuses a call whose inputs cannot be followed.
func (c *call) checkWatchable(in *inputs) error {
	for name, values := range c.given {
		if project.IsPathFlag(name) && slices.Contains(values, "-") {
			return wrongCall("--watch follows files, not standard input")
		}
	}
	_, err := in.sharedRequest()
	return err
}
