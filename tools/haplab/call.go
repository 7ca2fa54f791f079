package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"strings"
	"text/tabwriter"

	"haplab/internal/base/diag"
)

// A call is one run of a verb, with everything it may touch.
type call struct {
	ctx            context.Context
	args           []string
	flags          *flag.FlagSet
	stdin          io.Reader
	stdout, stderr io.Writer
	// given holds the values that each flag was set to, by its long name.
	given map[string][]string
	// typed is that part of given which the project did not supply.
	typed map[string][]string
	// project is the path of the project's file, if one applies.
	project         string
	projectWarnings diag.List
	gate            gate
}

// errFailed says that the input or its result is wrong, and that this has been reported.
var errFailed = errors.New("failed")

// errBlocked is errFailed with status 2.
var errBlocked = errors.New("blocked")

type usageError struct{ message string }

func (e *usageError) Error() string { return e.message }

// wrongCall reports a mistake in the command line, which gives status 2.
func wrongCall(format string, args ...any) error {
	return &usageError{fmt.Sprintf(format, args...)}
}

// parse reads the flags, wherever they stand, and returns the other words. After "--" every word is one of those.
// The project's file then supplies flags that were not given.
func (c *call) parse() ([]string, error) {
	words, err := c.parseArgs()
	if err != nil {
		return nil, err
	}
	c.typed = maps.Clone(c.given)
	return words, c.applyProject(words)
}

// anew gives the same call with no flags declared, and no standard streams.
func (c *call) anew() *call {
	return &call{ctx: c.ctx, args: c.args, flags: flag.NewFlagSet(c.flags.Name(), flag.ContinueOnError), stdin: strings.NewReader("")}
}

func (c *call) set(name, value string) error {
	if long, short := strings.CutPrefix(c.flags.Lookup(name).Usage, shorthandFor); short {
		name = long
	}
	if c.given == nil {
		c.given = map[string][]string{}
	}
	c.given[name] = append(c.given[name], value)
	return c.flags.Set(name, value)
}

func (c *call) parseArgs() ([]string, error) {
	var words []string
	for i := 0; i < len(c.args); i++ {
		arg := c.args[i]
		if arg == "--" {
			return append(words, c.args[i+1:]...), nil
		}
		if len(arg) < 2 || arg[0] != '-' {
			words = append(words, arg)
			continue
		}
		name, value, attached := strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
		f := c.flags.Lookup(name)
		if short := c.flags.Lookup(arg[1:2]); f == nil && short != nil && !isSwitch(short) {
			// As kubectl's -ojson.
			f, name, value, attached = short, short.Name, arg[2:], true
		}
		switch {
		case f == nil:
			return nil, c.unknownFlag(name)
		case attached:
		case isSwitch(f):
			value = "true"
		case i+1 == len(c.args):
			return nil, wrongCall("%s needs a value", dashed(name))
		default:
			i++
			value = c.args[i]
		}
		if err := c.set(name, value); err != nil {
			return nil, wrongCall("%s %q: %v", dashed(name), value, err)
		}
	}
	return words, nil
}

// parseFlagsOnly is parse for a verb that takes no other words.
func (c *call) parseFlagsOnly() error {
	words, err := c.parse()
	switch {
	case err != nil || len(words) == 0:
		return err
	case c.flags.Lookup("f") != nil && c.flags.Lookup("r") != nil:
		return wrongCall("unexpected argument %q: put -f before each config, and -r before each file of resources", words[0])
	}
	return wrongCall("unexpected argument %q", words[0])
}

func (c *call) unknownFlag(name string) error {
	if name == "h" || name == "help" {
		return flag.ErrHelp
	}
	var names []string
	c.flags.VisitAll(func(f *flag.Flag) {
		if len(f.Name) > 1 {
			names = append(names, f.Name)
		}
	})
	return wrongCall("unknown flag %s%s", dashed(name), suggestion(name, names, "--"))
}

// shorthand gives a declared flag a one-letter name too.
func (c *call) shorthand(letter, name string) {
	c.flags.Var(c.flags.Lookup(name).Value, letter, shorthandFor+name)
}

const shorthandFor = "short for --"

// repeated declares a flag that may be given several times.
func (c *call) repeated(values *[]string, name, usage string) {
	c.flags.Func(name, usage+" (repeatable)", func(value string) error {
		*values = append(*values, value)
		return nil
	})
}

func isSwitch(f *flag.Flag) bool {
	value, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && value.IsBoolFlag()
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}

// printHelp lists a verb's flags, and the limits apart. A word in backquotes in a flag's usage names its value.
func printHelp(w io.Writer, v verb, flags *flag.FlagSet) {
	fmt.Fprintf(w, "%s.\n\nUsage: haplab %s %s\n", v.summary, v.name, v.usage)
	letters := map[string]string{}
	flags.VisitAll(func(f *flag.Flag) {
		if name, short := strings.CutPrefix(f.Usage, shorthandFor); short {
			letters[name] = dashed(f.Name) + ", "
		}
	})
	sections := map[bool]string{}
	flags.VisitAll(func(f *flag.Flag) {
		if strings.HasPrefix(f.Usage, shorthandFor) {
			return
		}
		value, usage := flag.UnquoteUsage(f)
		if f.DefValue != "" && f.DefValue != "false" && f.DefValue != "0" {
			usage += " (default " + f.DefValue + ")"
		}
		sections[strings.HasPrefix(f.Name, "max-")] += fmt.Sprintf("  %4s%s %s\t%s\n", letters[f.Name], dashed(f.Name), value, usage)
	})
	for i, title := range []string{"Flags", "Limits"} {
		if rows := sections[i == 1]; rows != "" {
			table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
			fmt.Fprintf(table, "\n%s:\n%s", title, rows)
			table.Flush()
		}
	}
}
