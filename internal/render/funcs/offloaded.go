package funcs

import (
	"errors"
	"net/url"

	"haplab/internal/render/offload"
	"haplab/internal/template/run"
	"haplab/internal/template/value"
)

func offloaded() Topic {
	return Topic{
		Title: "Keys and archives",
		Intro: "In a browser, the first use of one of these, or of a named time zone, downloads a second module.",
		Funcs: []*run.Func{
			fn("public_key_info", "(pem string) (map[string]any, error)", "Gives algorithm, bits, curve and a canonical pem for one RSA, ECDSA or Ed25519 public key.", publicKeyInfo),
			fn("jwks_public_keys", "(jwks, algorithm string) (map[string]string, error)",
				"Gives the keys of a JSON Web Key Set that can verify an algorithm such as RS256, PS384 or ES512, as PEM by kid.", jwksPublicKeys),
			fn("untar_gz", "(archive string) (map[string]string, error)", "Gives the regular files of a gzipped tar archive by path: at most 4096 entries, 8 MiB a file and 32 MiB in all.", untarGz),
		},
	}
}

// ask gets the host's answer to a call. Without one it records the need and lets the render go on with
// an error, so that one render finds all the calls that the host has to answer.
func ask(c *run.Call, function, input string) offload.Answer {
	caller := c.Func
	stateOf(c.Thread).Setup(c.Thread, "\x00"+function+input, func(t *run.Thread) {
		askOnce(&run.Call{Thread: t, Func: caller}, function, input)
	})
	return askOnce(c, function, input)
}

func askOnce(c *run.Call, function, input string) offload.Answer {
	const stepsPerCall = 20_000
	state, key := stateOf(c.Thread), [2]string{function, input}
	c.Step(len(input) / scannedPerStep)
	answer, known := state.offloaded[key]
	if known {
		return answer
	}
	c.Step(stepsPerCall + len(input)/mappedPerStep)
	c.Alloc(len(input))
	call := offload.Call{Function: function, Input: []byte(input)}
	if state.Offload != nil {
		answer, known = state.Offload(call)
	}
	if !known {
		state.Needs = append(state.Needs, call)
		answer = offload.Answer{Error: c.Func.Name + " needs a module that is not loaded"}
	}
	c.Step(answer.Unpacked / mappedPerStep)
	c.Alloc(answer.Unpacked)
	state.offloaded = with(state.offloaded, key, answer)
	return answer
}

func publicKeyInfo(c *run.Call) value.Value {
	answer := ask(c, offload.PublicKeyInfo, c.String(0))
	if answer.Key == nil {
		return failure(c, errors.New("public_key_info: "+answer.Error))
	}
	info := makeMap(c, c.Result, 4)
	info.Put("algorithm", answer.Key.Algorithm)
	info.Put("bits", answer.Key.Bits)
	info.Put("curve", answer.Key.Curve)
	info.Put("pem", answer.Key.PEM)
	return value.Tuple{info, nil}
}

func jwksPublicKeys(c *run.Call) value.Value {
	makeText(c.Thread, len(c.String(0))+len(c.String(1)))
	return namedTexts(c, ask(c, offload.JWKSPublicKeys, url.PathEscape(c.String(1))+" "+c.String(0)))
}

func untarGz(c *run.Call) value.Value { return namedTexts(c, ask(c, offload.UntarGz, c.String(0))) }

// namedTexts gives the Files of an answer as a map[string]string, or its error.
func namedTexts(c *run.Call, answer offload.Answer) value.Value {
	if answer.Error != "" {
		return failure(c, errors.New(c.Func.Name+": "+answer.Error))
	}
	files := makeMap(c, c.Result, len(answer.Files))
	for name, content := range answer.Files {
		makeText(c.Thread, len(name)+len(content))
		files.Put(name, string(content))
	}
	return value.Tuple{files, nil}
}
