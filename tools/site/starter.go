package main

import (
	"encoding/json"

	"haplab/internal/host/project"
)

// starterJSON gives the files of `haplab init`, for its twin in the JavaScript API. It is a string literal of JSON,
// which the bundler leaves out of every script that does not name it.
func starterJSON() ([]byte, error) {
	files, err := project.Starter()
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(files)
	if err != nil {
		return nil, err
	}
	return json.Marshal(string(text))
}
