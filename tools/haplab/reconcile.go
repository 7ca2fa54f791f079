package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"haplab/internal/base/diag"
	"haplab/internal/base/plain"
	"haplab/internal/host/folder"
	"haplab/internal/lynq"
	"haplab/internal/protocol"
)

var reconcileVerb = verb{
	name:    "reconcile",
	usage:   "-f FORM [-r LIVE] --set KEY=VALUE [flags]",
	summary: "Reconcile a LynqForm against live objects, field by field",
	run:     runReconcile,
}

func runReconcile(c *call) error {
	in := c.inputFlags()
	in.scenarioFlag("`FILE` of steps that follow the first reconcile")
	c.gateFlags()
	format := c.formatFlag("text", "json", "yaml")
	out := c.flags.String("out", "", "write "+lynq.SentFile+" and "+lynq.ClusterFile+" below `DIR`")
	all := c.flags.Bool("all", false, "list the fields that are in sync and unchanged too")
	in.valuesFlag()
	if err := c.parseFlagsOnly(); err != nil {
		return err
	}
	// A form has no watches, so $HAPTIC_SCHEMA_DIR must not make this command read anything.
	in.schemas = schemaSources{}
	request, err := in.request(protocol.Reconcile)
	if err != nil {
		return err
	}
	result := &lynq.Result{}
	if !in.problems.HasErrors() {
		result = lynq.Reconcile(request)
	}
	result.Diagnostics = slices.Concat(in.problems, result.Diagnostics)
	if *out != "" && !result.Failed() {
		if err := folder.Write(*out, result.Files); err != nil {
			result.Diagnostics.Errorf(diag.Render, diag.Place{}, "%v", err)
		}
	}
	return c.finish(*format, request, result, func() error {
		if *format == "yaml" {
			return c.printFile(result.Files[lynq.ClusterFile])
		}
		return c.printReport(reconcileReport(result, *all))
	})
}

// reconcileReport lists each step, and under it each entry with the fields worth a look.
func reconcileReport(result *lynq.Result, all bool) string {
	var steps []string
	for _, step := range result.Steps {
		var text strings.Builder
		fmt.Fprintf(&text, "%v  %s", time.Duration(step.AtMs)*time.Millisecond, oneLine(step.Title))
		if len(step.Conditions) > 0 {
			fmt.Fprintf(&text, " (node %s: %s)", oneLine(result.Form.Node), strings.Join(step.Conditions, ", "))
		}
		text.WriteString("\n")
		for _, remark := range []string{step.Note, step.Problem} {
			if remark != "" {
				fmt.Fprintf(&text, "  %s\n", oneLine(remark))
			}
		}
		for _, entry := range step.Entries {
			writeReconciledEntry(&text, entry, all)
		}
		steps = append(steps, text.String())
	}
	return strings.Join(steps, "\n")
}

func writeReconciledEntry(text *strings.Builder, entry lynq.Entry, all bool) {
	idle := entry.Verdict == lynq.Idle && entry.Message == ""
	fields := slices.DeleteFunc(slices.Clone(entry.Fields), func(f lynq.Field) bool {
		quiet := f.State == lynq.Synced || f.State == lynq.Unmanaged || idle && f.State == lynq.Kept
		return !all && (entry.Verdict == lynq.Deleted || quiet && plain.Equal(f.Live, f.Result))
	})
	if idle && len(fields) == 0 {
		return
	}
	object := entry.Object
	heading := fmt.Sprintf("%s: %s %s", entry.ID, object.Kind, strings.Trim(object.Namespace+"/"+object.Name, "/"))
	if !idle {
		heading += " " + string(entry.Verdict)
	}
	if entry.NotReady {
		heading += ", not ready"
	}
	if entry.Message != "" {
		heading += ": " + entry.Message
	}
	fmt.Fprintf(text, "  %s\n", oneLine(heading))
	if len(fields) == 0 {
		return
	}
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "    STATE\tFIELD\tTEMPLATE\tLIVE\tRESULT\tOWNERS")
	for _, field := range fields {
		var owners []string
		for _, owner := range field.Owners {
			owners = append(owners, owner.Name)
		}
		cells := []string{string(field.State), field.Name(), lynq.Brief(field.Template), lynq.Brief(field.Live), lynq.Brief(field.Result), strings.Join(owners, ", ")}
		for i, cell := range cells {
			cells[i] = cmp.Or(oneLine(cell), "-")
		}
		fmt.Fprintln(table, "    "+strings.Join(cells, "\t"))
	}
	table.Flush()
}

// oneLine keeps users' text from breaking a table's rows and columns.
func oneLine(text string) string { return strings.NewReplacer("\n", `\n`, "\t", `\t`).Replace(text) }
