package main

import (
	"fmt"
	"regexp"
	"strings"
)

// dump is the output of haproxy -dKall: lines by the title of their list, and configuration keywords by their section.
type dump map[string][]string

func parseDump(text string) dump {
	d, list := dump{}, ""
	section := ""
	for line := range strings.SplitSeq(text, "\n") {
		title, isTitle := strings.CutPrefix(line, "# List of registered ")
		switch {
		case isTitle:
			list = strings.TrimSuffix(title, ":")
		case line == "" || line[0] == '#':
		case list != "configuration keywords":
			d[list] = append(d[list], line)
		case line[0] != '\t':
			section = line
		default:
			d[section] = append(d[section], line[1:])
		}
	}
	return d
}

// after maps the word that follows prefix, in each line of a list, to the rest of the line.
func (d dump) after(list, prefix string) map[string]string {
	found := map[string]string{}
	for _, line := range d[list] {
		if rest, ok := strings.CutPrefix(line, prefix); ok {
			name, rest, _ := strings.Cut(rest, " ")
			found[name] = rest
		}
	}
	return found
}

var (
	fetchLine     = regexp.MustCompile(`^\[([Y. ]+)\] ([^(:]+)(?:\((.*)\))?: (\w+)$`)
	converterLine = regexp.MustCompile(`^([^(:]+)(?:\((.*)\))?: (\w+) => (\w+)$`)
	aclLine       = regexp.MustCompile(`^(\S+) = (\S+) -m (\w+)$`)
)

// addSamples records fetches, converters and ACL keywords.
func (d dump) addSamples(f facts) {
	for _, line := range d["sample fetch functions"] {
		if m := fetchLine.FindStringSubmatch(line); m != nil {
			stages := 0
			for i, mark := range strings.Fields(m[1]) {
				if mark == "Y" {
					stages |= 1 << i
				}
			}
			f.set("fetch", m[2], fmt.Sprintf("%x %s %s", stages, m[4], parameters(m[3])))
		}
	}
	// The dump shows a converter's output type on the left of the arrow. Should that change, base64 tells.
	in, out := 4, 3
	if d.after("sample converter functions", "")["base64:"] == "bin => str" {
		in, out = out, in
	}
	for _, line := range d["sample converter functions"] {
		if m := converterLine.FindStringSubmatch(line); m != nil {
			f.set("converter", m[1], fmt.Sprintf("%s %s %s", m[in], m[out], parameters(m[2])))
		}
	}
	for _, line := range d["ACL keywords"] {
		if m := aclLine.FindStringSubmatch(line); m != nil {
			f.set("acl", m[1], m[2]+" "+m[3])
		}
	}
}

var parameterLetters = map[string]string{
	"integer": "i", "delay": "d", "regex": "r", "backend": "b", "frontend": "f", "table": "t", "user list": "u", "server": "v",
}

// parameters turns "string[,integer]" into "1si": the number of required parameters, then a letter for each.
func parameters(list string) string {
	required, _, _ := strings.Cut(list, "[")
	isSeparator := func(r rune) bool { return strings.ContainsRune("[],", r) }
	text := fmt.Sprint(len(strings.FieldsFunc(required, isSeparator)))
	for _, name := range strings.FieldsFunc(list, isSeparator) {
		if letter, ok := parameterLetters[name]; ok {
			text += letter
		} else {
			text += "s"
		}
	}
	return text
}
