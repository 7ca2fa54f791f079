package route

import (
	"strings"

	"haplab/internal/haproxy/keywords"
	"haplab/internal/haproxy/syntax"
)

// variable is what a variable holds. One that depends on a random draw has a value for each result of that draw.
type variable struct {
	value
	draw    *draw
	perDraw []value
}

func (t *trace) scopeOf(name string) map[string]variable {
	if strings.HasPrefix(name, "proc.") {
		return t.process
	}
	return t.variables
}

func (t *trace) variable(name string) value {
	t.read(name)
	v, isSet := t.scopeOf(name)[name]
	switch {
	case v.draw != nil:
		return v.perDraw[t.drawn(v.draw)]
	case t.response != nil && strings.HasPrefix(name, "req."):
		return value{}
	case !isSet && t.isAgents(name):
		return unknownValue(name + " is the answer of an SPOE agent")
	case strings.HasPrefix(name, "proc."):
		t.assume("no earlier request has changed a variable of the process")
	}
	return v.value
}

// exists reports whether a variable's scope is there yet: those of a transaction are not, before the content rules.
func (t *trace) exists(name string) bool {
	scope, _, _ := strings.Cut(name, ".")
	switch scope {
	case "proc", "sess":
		return true
	case "res":
		return t.response != nil
	}
	return (scope == "txn" || scope == "req") && t.stage&(keywords.Connection|keywords.Session) == 0
}

func (t *trace) store(name string, v variable) {
	if !t.exists(name) {
		return
	}
	t.scopeOf(name)[name] = v
	t.epoch++
	if v.draw != nil {
		v.value = stringValue("a random value")
	}
	t.changed(name, v.value)
}

func spoilVariable(name string) func(*trace, value) {
	return func(t *trace, why value) { t.store(name, variable{value: why}) }
}

// setVariable compiles set-var or set-var-fmt, whose call has the name and the conditions.
func (p *proxy) setVariable(call *syntax.Call, word syntax.Word) action {
	var compute func(*trace) value
	if call.Name.Text == "set-var-fmt" {
		compute = p.format(word, false).evaluate
	} else {
		compute = p.expression(word).evaluate
	}
	name := call.Arg(0)
	set := effect(func(t *trace) {
		assigned := false
		v := t.spread(func() value {
			result, changes := t.assignment(call, compute(t))
			assigned = assigned || changes
			return result
		})
		if assigned {
			t.store(name, v)
		} else {
			t.tried(name)
		}
	}, spoilVariable(name))
	set.variable = name
	return set
}

// assignment gives what the variable of a set-var call holds after it is offered a value, and whether it took that.
func (t *trace) assignment(call *syntax.Call, offered value) (value, bool) {
	if len(call.Args) < 2 && offered.kind != missing {
		return offered, true
	}
	old := t.variable(call.Arg(0))
	if offered.kind == missing {
		return old, false
	}
	if old.kind == unknown {
		return old, true
	}
	isText := offered.kind == str || offered.kind == binary
	bothIntegers := old.kind == integer && offered.kind == integer
	for _, condition := range call.Args[1:] {
		holds := true
		switch condition.Text {
		case "ifset":
			holds = old.kind != missing
		case "ifnotset":
			holds = old.kind == missing
		case "ifexists", "ifnotexists":
			// A variable of the process exists as soon as a line names it.
			holds = (old.kind != missing || strings.HasPrefix(call.Arg(0), "proc.")) == (condition.Text == "ifexists")
		case "ifempty":
			holds = offered.kind == unknown || isText && offered.text == ""
		case "ifnotempty":
			holds = !isText || offered.text != ""
		case "ifgt":
			holds = !bothIntegers || old.number > offered.number
		case "iflt":
			holds = !bothIntegers || old.number < offered.number
		}
		if !holds {
			return old, false
		}
	}
	return offered, true
}
