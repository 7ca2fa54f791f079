package permalink

import (
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"
)

// links.json keeps a link of each format. The page's tests open the same ones. Entries are added, never changed.
func TestEveryFormatStillOpens(t *testing.T) {
	text, err := os.ReadFile("testdata/links.json")
	if err != nil {
		t.Fatal(err)
	}
	var kept []struct {
		Format  int
		Link    string
		Schemas bool
		State   State
	}
	if err := json.Unmarshal(text, &kept); err != nil {
		t.Fatal(err)
	}
	if newest := kept[len(kept)-1].Format; newest != Format {
		t.Errorf("the newest kept link has format %d: add one of format %d", newest, Format)
	}
	for _, k := range kept {
		k.State.Schemas = k.Schemas
		if got, err := Decode(k.Link, 1<<20); err != nil || !reflect.DeepEqual(got, k.State) {
			t.Errorf("format %d: got %+v and %v, want %+v", k.Format, got, err, k.State)
		}
	}
}

func TestEveryClippedLinkIsRefused(t *testing.T) {
	link, _ := Encode("", State{Config: Files{{Text: "haproxyConfig: {template: global}"}}})
	for end := len("#s"); end < len(link); end++ {
		if _, err := Decode(link[:end], 1<<20); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: got %v", link[:end], err)
		}
	}
}

func TestPunctuationAfterALinkIsPassedOver(t *testing.T) {
	link, _ := Encode("", State{Config: Files{{Text: "mine"}}})
	for _, after := range []string{".", ")", ").", ",", ">", "%29", "==", "”", "&x=1"} {
		if state, err := Decode(link+after, 1<<20); err != nil || state.Config[0].Text != "mine" {
			t.Errorf("before %s: got %+v and %v", after, state, err)
		}
	}
}

func TestLinkPastTheLimitIsRefused(t *testing.T) {
	link, _ := Encode("", State{Config: Files{{Text: strings.Repeat("a", 2<<20)}}})
	if _, err := Decode(link, 1<<20); err == nil || !strings.Contains(err.Error(), "limit of 1 MiB") {
		t.Errorf("got %v", err)
	}
}

func FuzzRoundTrip(f *testing.F) {
	f.Add("é🙂\r\n\x00</script>")
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = Decode("#s="+text, 1<<20)
		want := State{Config: Files{{Text: strings.ToValidUTF8(text, "")}}}
		link, _ := Encode("x", want)
		if got, err := Decode(link, 1<<30); err != nil || !reflect.DeepEqual(got.Config, want.Config) {
			t.Errorf("%q came back as %q, %v", want.Config, got.Config, err)
		}
	})
}
