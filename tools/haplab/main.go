// Command haplab renders and tests HAPTIC configs, and serves the playground. Each verb has its own file.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"text/tabwriter"

	"haplab/internal/base/spell"
	"haplab/internal/host/terminal"
)

// version is set by the linker in a release.
var version = "devel"

// A verb is a subcommand.
type verb struct {
	name string
	// usage is what follows the name in a call.
	usage   string
	summary string
	// run declares its flags on c.flags, calls c.parse, and does the work. It returns nil, errFailed, errBlocked,
	// an error from wrongCall, or any other error, which is printed and gives status 1.
	run func(c *call) error
}

var verbs = []verb{
	initVerb,
	renderVerb,
	reconcileVerb,
	validateVerb,
	simulateVerb,
	templateVerb,
	routeVerb,
	diffVerb,
	presetsVerb,
	migrateVerb,
	shareVerb,
	openVerb,
	docsVerb,
	checkVerb,
	serveVerb,
}

// The exit statuses.
const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2
	// exitBlocked is for a verb whose status 1 is a verdict, when it has worse to tell.
	exitBlocked = 2
)

func main() {
	os.Exit(run(&call{ctx: context.Background(), args: os.Args[1:], stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}))
}

func run(c *call) int {
	if len(c.args) == 0 {
		printOverview(c.stderr)
		return exitUsage
	}
	name := c.args[0]
	c.args = c.args[1:]
	switch name {
	case "version", "--version":
		fmt.Fprintln(c.stdout, "haplab", version)
		return exitOK
	case "help", "-h", "-help", "--help":
		if len(c.args) == 0 {
			printOverview(c.stdout)
			return exitOK
		}
		name, c.args = c.args[0], append(c.args[1:], "--help")
	}
	var names []string
	for _, v := range verbs {
		if v.name == name {
			return runVerb(v, c)
		}
		names = append(names, v.name)
	}
	fmt.Fprintf(c.stderr, "haplab: unknown command %q%s\nRun `haplab help` for the commands.\n", name, suggestion(name, names, ""))
	return exitUsage
}

func runVerb(v verb, c *call) int {
	c.flags = flag.NewFlagSet(v.name, flag.ContinueOnError)
	err := v.run(c)
	if wrong, ok := errors.AsType[*projectError](err); ok {
		err = c.printProjectError(wrong)
	}
	var wrong *usageError
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, flag.ErrHelp):
		printHelp(c.stdout, v, c.flags)
		return exitOK
	case errors.Is(err, errBlocked):
		return exitBlocked
	case errors.Is(err, errFailed):
		return exitFailed
	case errors.As(err, &wrong):
		fmt.Fprintf(c.stderr, "haplab %s: %s\nRun `haplab help %[1]s` for its usage.\n", v.name, terminal.Safe(err.Error()))
		return exitUsage
	}
	fmt.Fprintf(c.stderr, "haplab %s: %s\n", v.name, terminal.Safe(err.Error()))
	return exitFailed
}

func suggestion(word string, candidates []string, prefix string) string {
	if near := spell.Nearest(word, candidates); near != "" {
		return "; did you mean " + prefix + near + "?"
	}
	return ""
}

func printOverview(w io.Writer) {
	fmt.Fprint(w, "haplab renders and tests HAPTIC configs without a cluster.\n\nUsage: haplab COMMAND [flags]\n\n")
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, v := range verbs {
		fmt.Fprintf(table, "  %s\t%s\n", v.name, v.summary)
	}
	fmt.Fprint(table, "  version\tPrint the version\n")
	table.Flush()
	fmt.Fprint(w, "\nRun `haplab help COMMAND` for a command's flags.\n")
}
