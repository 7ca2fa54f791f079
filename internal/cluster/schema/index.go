package schema

import (
	"slices"

	"haplab/internal/base/diag"
	"haplab/internal/protocol"
)

// BuildIndex lists the types that each file describes, so that a host can supply files as they are needed.
func BuildIndex(files []File) ([]protocol.SchemaEntry, diag.List) {
	var index []protocol.SchemaEntry
	var problems diag.List
	for _, file := range files {
		set, found := new(Loader).Load([]File{file}, nil)
		problems = append(problems, found...)
		for _, s := range set.All() {
			entry := protocol.SchemaEntry{File: file.Name, Group: Group(s.APIVersion), Kind: s.Kind, Plural: s.Plural, APIVersion: s.APIVersion}
			if !slices.Contains(index, entry) {
				index = append(index, entry)
			}
		}
	}
	return index, problems
}

// Needed names the files of an index that decide about watches of these plurals. It ignores groups and
// versions, because a plural that is known only at other versions makes a watch unserved.
func Needed(index []protocol.SchemaEntry, plurals ...string) []string {
	var files []string
	for _, entry := range index {
		s := Schema{Kind: entry.Kind, Plural: entry.Plural}
		if slices.ContainsFunc(plurals, s.Describes) && !slices.Contains(files, entry.File) {
			files = append(files, entry.File)
		}
	}
	return files
}
