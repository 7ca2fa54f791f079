package keywords

import "strings"

// Stages is a set of moments in the life of a request, with the bits of HAProxy's own dump of its fetches.
type Stages uint32

// The stages. Those with two bits have one for a frontend and one for a backend.
const (
	FrontendSwitch      Stages = 1 << 5
	BackendServerChoice Stages = 1 << 9
	Logging             Stages = 1 << 18

	Connection      Stages = 1 << 0
	Session         Stages = 1 << 1
	RequestContent  Stages = 1<<2 | 1<<6
	RequestHeaders  Stages = 1<<3 | 1<<7
	ResponseContent Stages = 1<<11 | 1<<15
	ResponseHeaders Stages = 1<<12 | 1<<16

	BackendStages Stages = 1<<15 - 1<<6
	AllStages            = ^Stages(0)
)

// NamedStage gives the stage of an <at:name> in a pattern, or 0.
func NamedStage(name string) Stages {
	switch name {
	case "server-choice":
		return BackendServerChoice
	case "request":
		return RequestHeaders
	case "connect":
		return 1 << 10
	case "store":
		return 1 << 14
	case "check":
		return 1 << 19
	case "start":
		return 1 << 20
	}
	return 0
}

// ruleStages gives the stages of a rule set's scope, and 0 for any other.
func ruleStages(scope string) Stages {
	switch strings.TrimPrefix(scope, "proxy ") {
	case "tcp-request connection", "quic-initial":
		return Connection
	case "tcp-request session":
		return Session
	case "tcp-request content":
		return RequestContent
	case "http-request":
		return RequestHeaders
	case "tcp-response content":
		return ResponseContent
	case "http-response", "http-after-response":
		return ResponseHeaders
	}
	return 0
}
