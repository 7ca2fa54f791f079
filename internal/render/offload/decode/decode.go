// Package decode answers offloaded calls. The first module that a browser downloads must not import it.
package decode

import (
	"bytes"
	"fmt"

	"haplab/internal/render/offload"
)

// Answer carries out a call.
func Answer(call offload.Call) offload.Answer {
	var answer offload.Answer
	var err error
	switch call.Function {
	case offload.PublicKeyInfo:
		answer.Key, err = publicKey(call.Input)
	case offload.JWKSPublicKeys:
		algorithm, set, _ := bytes.Cut(call.Input, []byte(" "))
		answer.Files, err = webKeys(set, string(algorithm))
	case offload.UntarGz:
		answer.Files, answer.Unpacked, err = untar(call.Input)
	case offload.TimeZone:
		answer.Zone, err = zone(string(call.Input))
	default:
		err = fmt.Errorf("unknown function %q", call.Function)
	}
	if err != nil {
		return offload.Answer{Error: err.Error(), Unpacked: answer.Unpacked}
	}
	return answer
}

// Provide is the offload.Provider of a program that links this package.
func Provide(call offload.Call) (offload.Answer, bool) { return Answer(call), true }
