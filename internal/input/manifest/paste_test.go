package manifest

import (
	"reflect"
	"strings"
	"testing"

	"haplab/internal/base/diag"
	"haplab/internal/base/texts"
	"haplab/internal/input/yaml/yamltest"
)

const (
	firstClean  = "apiVersion: v1\nkind: Service\nmetadata:\n  name: cart\n"
	secondClean = "apiVersion: v1\nkind: Service\nmetadata:\n  name: till\nnote: |\n  café\n    ```yaml\n  $ ls\n"
	clean       = firstClean + "---\n" + secondClean
	firstJSON   = `{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "cart"}}`
	noteJSON    = `"note": "caf\u00e9\n  ` + "```" + `yaml\n$ ls\n"`
	secondJSON  = `{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "till"}, ` + noteJSON + `}`
)

func prefixed(prefix, text string) string {
	return prefix + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+prefix) + "\n"
}

func asItem(text string) string { return "-" + prefixed("  ", text)[1:] }

func read(text string) (Objects, diag.List) {
	return new(Reader).Read([]Source{{"in", text}}, Options{Class: diag.Resources})
}

func dataOf(objects Objects) (data []map[string]any) {
	for _, object := range objects.Items {
		data = append(data, object.Data)
	}
	return data
}

// textAt returns the text from a place to the end of its line.
func textAt(text string, at diag.Place) string {
	return string([]rune(strings.Split(texts.Normalize(text), "\n")[at.Line-1])[at.Column-1:])
}

var pastes = map[string]string{
	"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":               strings.ReplaceAll(clean, "\n", "\r"),
	"no final newline": strings.TrimSuffix(clean, "\n"),
	"byte order marks": "\uFEFF" + firstClean + "\uFEFF---\n\uFEFF" + secondClean,
	"separators":       "%YAML 1.1\n--- # one\n" + firstClean + "...\n---\n---\n# nothing\n---\t\n" + secondClean + "---",
	"helm":             "Pulled: a.example/b:1\nDigest: sha256:00\nwalk.go:74: found a link\n---\n# Source: a\n" + clean,
	"helm dry run": "NAME: a\nLAST DEPLOYED: Mon\nSTATUS: pending-install\nHOOKS:\nMANIFEST:\n---\n" + clean +
		"NOTES:\n1. Get the URL: by\n running: this\n",
	"kubectl warnings": "Warning: v1 Endpoints is deprecated: use EndpointSlice\nW0102 10:00:00.1 1 a.go:1] b\n" + clean,
	"two-line warning": "W0102 10:00:00.1 1 a.go:1] WARNING: b is deprecated.\nTo learn more, consult https://c.example/d\n" + clean,
	"two releases": "NAME: a\nLAST DEPLOYED: Mon\nMANIFEST:\n---\n" + firstClean + "NOTES:\nRun:\n$ kubectl get pods\nand wait.\n---\nBye: now\n" +
		"$ kubectl get svc -o yaml\n" + secondClean,
	"kustomize":          "# Warning: 'bases' is deprecated.\n" + clean,
	"fence":              "```yaml\n" + clean + "```\n",
	"chat fence":         "```" + strings.TrimSuffix(clean, "\n") + "```\n",
	"helm offline":       "...Unable to get an update from the \"a\" chart repository (b):\n\tGet \"b\": no such host\n---\n" + clean,
	"other commands":     "KUBECONFIG=a kubectl get svc cart -o yaml\n" + firstClean + "$curl localhost:8001/b\n" + secondClean,
	"half a fence":       clean + "```",
	"fences in prose":    "Apply this:\n\n```yaml\n" + firstClean + "```\n\nThen: this, too\n~~~\n" + secondClean + "~~~\nDone.\n",
	"fence in a list":    "1. Apply this:\n\n" + prefixed("   ", "```yaml\n"+clean+"```") + "2. Wait.\n",
	"fence after a file": firstClean + "```yaml\n" + secondClean + "```\n",
	"indent":             prefixed("    ", clean),
	"indent from a word": strings.TrimLeft(prefixed("    ", clean), " "),
	"indented here-doc":  "```bash\n$ cat <<-EOF\n" + prefixed("\t", clean+"EOF") + "```\n",
	"indent of tabs":     prefixed("\t", clean),
	"quotation":          prefixed("> ", clean),
	"prompt":             "$ kubectl get svc -o yaml\n" + clean + "$ ",
	"two prompts":        "me@box:~/a$ kubectl get svc \\\n  cart -o yaml\n" + firstClean + "[me@box a]$ cat b.yaml\n" + secondClean,
	"PowerShell":         "PS C:\\Users\\me> kubectl get svc -o yaml\n" + clean + "PS C:\\Users\\me>",
	"command":            "kubectl get svc -o yaml\n" + prefixed("  ", clean),
	"here-document":      "cat <<EOF | kubectl apply -f -\n" + clean + "EOF\nservice/cart created\n",
	"typed here-doc":     "$ kubectl apply -f - <<'END'\n" + prefixed("> ", clean+"END"),
	"everything":         prefixed("  ", "```bash\n$ cat > a.yaml <<-EOF\n"+prefixed("\t", clean)+"EOF\n```"),
	"non-breaking":       strings.ReplaceAll(clean, "  ", "\u00a0 "),
	"all non-breaking":   strings.ReplaceAll(clean, " ", "\u00a0"),
	"after a colon":      strings.ReplaceAll(clean, ": ", ":\u00a0"),
	"around a colon":     strings.ReplaceAll(clean, "name: ", "name\u00a0:\u00a0"),
	"JSON with comments": "// two\n[" + firstJSON + ", // it's {\n" + secondJSON + ",]",
	"list":               "apiVersion: v1\nitems:\n" + asItem(firstClean) + "# two\n\n" + asItem(secondClean) + "kind: List\nmetadata: {}\n",
	"indented list":      "kind: List\nitems:\n" + prefixed("  ", asItem(firstClean)+asItem(secondClean)),
	"list in a list":     "kind: List\nitems:\n" + asItem("kind: List\nitems:\n"+asItem(firstClean)) + asItem(secondClean),
	"empty list":         "kind: List\nitems: []\n---\nkind: List\nitems:\n---\n" + clean,
	"sequence":           asItem(firstClean) + asItem(secondClean),
	"anchors across items": "kind: List\nitems:\n- &a\n" + prefixed("  ", firstClean) +
		asItem(strings.Replace(secondClean, "apiVersion: v1\nkind: Service", "<<: *a", 1)),
	"quote across items": "kind: List\nitems:\n" + "- kind: 'a\n- b'\n" + prefixed("  ", firstClean) + asItem(secondClean),
	"JSON values":        firstJSON + secondJSON,
	"JSON lines":         firstJSON + "\n" + secondJSON + "\n",
	"JSON array":         "[" + firstJSON + ",\n" + secondJSON + "]",
	"JSON with tabs":     "{\n\t\"items\": [\n\t\t" + firstJSON + ",\n\t\t" + secondJSON + "\n\t],\n\t\"kind\": \"List\"\n}\n",
	"JSON and YAML":      "--- " + firstJSON + "\n---\n" + secondClean,
	"API list": `{"kind":"ServiceList","apiVersion":"v1","metadata":{"items":[]},"items":[{"metadata":{"name":"cart"}},` +
		`{"metadata":{"name":"till"},` + noteJSON + `}]}`,
}

func TestPastedTextReadsAsItsCleanForm(t *testing.T) {
	want, _ := read(clean)
	for name, text := range pastes {
		got, diags := read(text)
		if !reflect.DeepEqual(dataOf(got), dataOf(want)) || len(diags) > 0 && name != "quote across items" {
			t.Errorf("%s: %v, %v", name, dataOf(got), diags)
			continue
		}
		for _, object := range got.Items {
			if at := object.FieldPlace("metadata", "name"); !strings.HasPrefix(strings.TrimLeft(textAt(text, at), `"`), object.Name) {
				t.Errorf("%s: %s is placed at %v", name, object.Name, at)
			}
		}
	}
}

func TestCleaningLeavesValuesAlone(t *testing.T) {
	for _, text := range []string{
		"a: |\n  \u00a0b\n  c:\u00a0d\n", "a: b\u00a0c\n", "a: 'b:\u00a0c'\n", "kubectl: a\ncat: b\nk : c\n", "NAME: a\nNOTES:\n- b\n",
		"A: 'b\n  ```\n  c'\n", "a: 'b\n\n  ```yaml\n\n  c\n\n  ```\n\n  '\n", "a: \"b\n```\n$ ls\nEOF\n\u200bc\"\n",
		"a: b\n  ```yaml c\n  \u00a0d\n", "a: \u3000b\nc: |\n  \u3000d\n  e\n", "a: \u00a0b\n", "a:\n- \u3000b\n- c:\u00a0d\n", "a:\n  \u3000b\n",
		"'a #b': &c |2- # d\n  ```yaml\n  \u00a0e\n", "- a: |\n    b\n  c: ['d', 'e\n```json\n  f']\n",
		"a: |\n  cat <<EOF\n  ```yaml\n  EOF\nB: c\n",
	} {
		want, _ := yamltest.Kubernetes(text)
		if docs, diags := Parse(Source{Text: text}, Options{}); len(docs) != 1 || len(diags) > 0 || !reflect.DeepEqual(docs[0].Plain(), want) {
			t.Errorf("%q: %v", text, diags)
		}
	}
}
