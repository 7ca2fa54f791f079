package funcs

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"haplab/internal/offload"
	"haplab/internal/offload/decode"
	"haplab/internal/template"
	"haplab/internal/template/run"
)

type host struct{ State }

// tight keeps the cases that run into a limit quick.
var tight = run.Limits{Steps: 2_000_000, Alloc: 32 << 20, Output: 8 << 20}

func render(source string, h *host) (string, *run.Error) {
	env := &run.Env{}
	for _, topic := range Topics() {
		env.Funcs, env.Objects = append(env.Funcs, topic.Funcs...), append(env.Objects, topic.Objects...)
	}
	program, errs := new(template.Compiler).Compile(template.Sources{"main": source}, []string{"main"}, env)
	if errs != nil {
		return "", errs[0]
	}
	output, err := program.Run(run.NewThread(h, tight), "main")
	return output.Text, err
}

// Each file of testdata is a series of templates, one to a line. After each comes "= output", where the
// output may be a quoted Go string, or "! part of the error". Lines that begin with "+" are put before all
// later templates of the file, and lines that begin with "#" are comments.
func TestCases(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no cases")
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		var prelude, source string
		for i, line := range strings.Split(string(text), "\n") {
			mark, rest, _ := strings.Cut(line, " ")
			switch mark {
			case "", "#":
			case "+":
				prelude += rest
			case "=", "!":
				if unquoted, err := strconv.Unquote(rest); err == nil {
					rest = unquoted
				}
				got, err := render(prelude+source, &host{State{Now: time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC), Offload: decode.Provide}})
				if mark == "=" && (err != nil || got != rest) || mark == "!" && (err == nil || !strings.Contains(err.Message, rest)) {
					t.Errorf("%s:%d: %s\ngot %.300q, %.300v\nwant %s %q", file, i, source, got, err, mark, rest)
				}
			default:
				source = line
			}
		}
	}
}

func TestEveryFunctionCanBeCalled(t *testing.T) {
	for _, topic := range Topics() {
		for _, f := range topic.Funcs {
			// Too many arguments give a message about the call, but only if the signature could be read.
			_, err := render("{% "+f.Name+"(nil, nil, nil, nil, nil, nil, nil, nil, nil, 1, \"\") %}", &host{})
			if err != nil && strings.Contains(err.Message, "undefined") || f.Doc == "" {
				t.Errorf("%s: %v", f.Name, err)
			}
		}
	}
}

func TestAnUnansweredCallIsRecordedOnce(t *testing.T) {
	h := &host{}
	if _, err := render(`{% untar_gz("a") %}{% untar_gz("a") %}{% public_key_info("b") %}`, h); err != nil {
		t.Fatal(err)
	}
	if len(h.Needs) != 2 || h.Needs[0].Function != offload.UntarGz || string(h.Needs[1].Input) != "b" {
		t.Errorf("got %+v", h.Needs)
	}
}

func TestOffloadedAnswersBecomeValues(t *testing.T) {
	h := &host{State{Offload: func(offload.Call) (offload.Answer, bool) {
		return offload.Answer{Files: map[string][]byte{"a/b": []byte("text")}, Key: &offload.Key{Algorithm: "ECDSA", Bits: 256, Curve: "P-256", PEM: "p"}}, true
	}}}
	got, err := render(`{{ "" | untar_gz() | toJSON() }}{{ "" | public_key_info() | toJSON() }}`, h)
	if want := `{"a/b":"text"}{"algorithm":"ECDSA","bits":256,"curve":"P-256","pem":"p"}`; got != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestOnlyTimeAndRandomnessAreVolatile(t *testing.T) {
	for source, want := range map[string]bool{
		`{{ now() }}`: true, `{{ randBytes(1) }}`: true, `{{ transitionTime(nil, "Ready", "True") }}`: true, `{{ unixTime(0, 0) }}`: false,
	} {
		h := &host{}
		if _, err := render(source, h); err != nil || h.Volatile != want {
			t.Errorf("%s: volatile is %v, %v", source, h.Volatile, err)
		}
	}
}
