package chart

import (
	"archive/tar"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"haplab/internal/protocol"
)

const minimal = "{apiVersion: v2, name: c, version: 1.0.0}"

// archiveOf packs Chart.yaml and entries that are filled with zeros.
func archiveOf(t *testing.T, entries ...tar.Header) string {
	t.Helper()
	var archive strings.Builder
	zipped, _ := gzip.NewWriterLevel(&archive, gzip.BestSpeed)
	writer := tar.NewWriter(zipped)
	write := func(header tar.Header, content []byte) {
		if err := writer.WriteHeader(&header); err != nil {
			t.Fatal(err)
		}
		if _, err := writer.Write(content); err != nil {
			t.Fatal(err)
		}
	}
	write(tar.Header{Name: "c/Chart.yaml", Size: int64(len(minimal))}, []byte(minimal))
	for _, header := range entries {
		write(header, make([]byte, header.Size))
	}
	if writer.Close() != nil || zipped.Close() != nil {
		t.Fatal("cannot close the archive")
	}
	return archive.String()
}

func openArchive(archive string) *Result {
	return new(Session).Answer(&protocol.Request{Op: protocol.OpenChart, Resources: []protocol.File{{Name: "c.tgz", Text: archive}}})
}

func TestRefusedArchives(t *testing.T) {
	many := func(count int, size int64) (entries []tar.Header) {
		for i := range count {
			entries = append(entries, tar.Header{Name: fmt.Sprint("c/", i), Size: size})
		}
		return entries
	}
	good := archiveOf(t)
	for _, c := range []struct{ archive, want string }{
		{"name: c", "it is not a gzip archive"},
		{good[:len(good)/2], "the archive is damaged or incomplete"},
		{good[:len(good)-8] + "12345678", "the archive is damaged or incomplete (gzip: invalid checksum)"},
		{archiveOf(t, tar.Header{Name: "c/../../x"}), `the path "c/../../x" leaves the archive`},
		{archiveOf(t, tar.Header{Name: `c\..\x`}), `the path "c\\..\\x" leaves the archive`},
		{archiveOf(t, tar.Header{Name: "/c/x"}), `the path "/c/x" leaves the archive`},
		{archiveOf(t, tar.Header{Name: "c/x", Typeflag: tar.TypeSymlink, Linkname: "../y"}), `"c/x" is a link or a device`},
		{archiveOf(t, tar.Header{Name: "x"}), `"x" is outside the chart's folder`},
		{archiveOf(t, many(1, mostFileBytes+1)...), `"c/0" is larger than 5 MiB`},
		{archiveOf(t, many(7, mostFileBytes)...), "it is larger than 32 MiB"},
		{archiveOf(t, many(mostFiles, 0)...), "it has more than 5000 files"},
		{archiveOf(t, tar.Header{Name: "c/charts/sub/values.yaml"}), "it has no charts/sub/Chart.yaml"},
		{archiveOf(t, tar.Header{Name: "c/charts/sub.tgz", Size: 20}), "charts/sub.tgz: it is not a gzip archive"},
	} {
		wantFirst(t, openArchive(c.archive), "c.tgz: the chart cannot be loaded: "+c.want)
	}
}

func TestArchiveOfTheCurrentFolder(t *testing.T) {
	files, err := Unpack(archiveOf(t, tar.Header{Name: "./", Typeflag: tar.TypeDir}, tar.Header{Name: "./templates/a.yaml"}))
	if _, found := files["templates/a.yaml"]; err != nil || !found {
		t.Errorf("got %v, %v", files, err)
	}
}

func TestFolderAndArchiveAreOneChart(t *testing.T) {
	files := folderOf(t, "features")
	files["files/late.bak"], files["drafts/late.txt"] = "ignored", "ignored"
	request := requestFor(files)
	request.Op = protocol.OpenChart
	fromFolder := new(Session).Answer(request)
	fromArchive := openArchive(string(fromFolder.Archive))
	if fromArchive.Failed() || *fromArchive.Chart != *fromFolder.Chart || fromArchive.Chart.ArchiveName() != "features-1.2.3.tgz" {
		t.Errorf("got %v, %v; want %v", fromArchive.Chart, fromArchive.Diagnostics, fromFolder.Chart)
	}
	if unpacked, _ := Unpack(string(fromFolder.Archive)); len(unpacked) != len(files)-2 {
		t.Errorf("the archive has %d files, want %d", len(unpacked), len(files)-2)
	}
}

func TestPackedSubchart(t *testing.T) {
	subchart, err := Load(oneTemplate("kind: FromArchive"))
	if err != nil {
		t.Fatal(err)
	}
	archive, _ := subchart.Pack()
	files := Files{"Chart.yaml": "{name: top, version: 1.0.0, dependencies: [{name: c, version: 1.x}]}"}
	wantFirst(t, new(Session).Answer(requestFor(files)), `the chart depends on "c", which is not in its charts/ folder`)
	files["charts/c-1.0.0.tgz"] = archive
	if got := new(Session).Answer(requestFor(files)).Manifest; got != "---\n# Source: top/charts/c/templates/t.yaml\nkind: FromArchive\n" {
		t.Errorf("got %q", got)
	}
}
