package main

import (
	"maps"
	"strconv"
	"testing"

	"haplab/internal/base/plain"
)

// requestsText gives the requests of a case without what is wanted of them.
func (c *conformanceCase) requestsText() string {
	asked := make([]map[string]any, len(c.Requests))
	for i, request := range c.Requests {
		asked[i] = maps.Clone(request)
		delete(asked[i], "want")
		delete(asked[i], "absent")
	}
	return plain.JSON(asked)
}

func (c *conformanceCase) checkRoutes(t *testing.T, result any) {
	for i, request := range c.Requests {
		var absent []string
		for _, pointer := range plain.At[[]any](request, "absent") {
			absent = append(absent, pointer.(string))
		}
		found, _ := at(result, "/routes/"+strconv.Itoa(i))
		t.Run(strconv.Itoa(i), func(t *testing.T) { checkPointers(t, found, plain.At[map[string]any](request, "want"), absent) })
	}
}
