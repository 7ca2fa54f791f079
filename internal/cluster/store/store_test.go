package store

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestReadsAgreeWithAScan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string { return []string{"", "a", "a/b", "app-10", "app-2"}[random.IntN(5)] }
	s, model := New(Config{IndexBy: []string{"x", "y"}}), map[ID]*Entry{}
	var handed, snapshot []*Entry
	for range 5000 {
		id := ID{word(), word()}
		switch random.IntN(6) {
		case 0, 1:
			s.Delete(id)
			delete(model, id)
		case 2, 3, 4:
			model[id] = &Entry{ID: id, Keys: []string{word(), word()}}
			s.Put(model[id])
		default:
			keys, group := []string{word(), word()}[:random.IntN(3)], s.List()
			if len(keys) > 0 {
				group, _ = s.Fetch(keys...)
			}
			want := slices.SortedFunc(maps.Values(model), func(a, b *Entry) int { return a.Compare(b.ID) })
			want = slices.DeleteFunc(want, func(e *Entry) bool { return !slices.Equal(e.Keys[:len(keys)], keys) })
			if !slices.Equal(group.Entries(), want) || group.Len() != len(want) || s.Len() != len(model) {
				t.Fatalf("keys %q: got %v, want %v", keys, group.Entries(), want)
			}
			if !slices.Equal(handed, snapshot) {
				t.Fatal("an earlier result changed")
			}
			handed, snapshot = group.Entries(), want
		}
	}
	for id := range model {
		s.Delete(id)
	}
	if s.List().Width() != 0 {
		t.Errorf("an empty store keeps the keys %q", s.List().Keys())
	}
}

func named(config Config, names ...string) *Store {
	config.Name, config.IndexBy = "pods", []string{"metadata.namespace", "metadata.name"}
	s := New(config)
	for _, name := range names {
		keys := strings.Split(name, "/")
		s.Put(&Entry{ID: ID{keys[0], keys[1]}, Keys: keys})
	}
	return s
}

func TestErrorsNameTheStore(t *testing.T) {
	s := named(Config{Namespaces: []string{"shop"}, NamespacesSetting: "scope"}, "shop/a", "shop/b")
	for keys, want := range map[string]string{
		"":         "1 to 2 keys (metadata.namespace, metadata.name), not 0",
		"shop a x": "not 3",
		"blog":     `namespace "blog", only shop: add it to scope`,
		"shop":     `2 objects for GetSingle("shop") (shop/a, shop/b)`,
	} {
		_, err := s.GetSingle(strings.Fields(keys)...)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), `"pods"`) {
			t.Errorf("%q: got %v, want %q", keys, err, want)
		}
	}
	down := errors.New("down")
	s.Reader = func(*Entry) (map[string]any, error) { return nil, down }
	if _, err := s.Body(s.Get(ID{"shop", "a"})); !errors.Is(err, down) || !strings.Contains(err.Error(), `"pods"`) {
		t.Errorf("a failed read gives %v", err)
	}
}

func TestAChangeClearsOnlyTheMemosOnItsPath(t *testing.T) {
	s := named(Config{}, "shop/a", "blog/a")
	shop, blog := s.List().Child("shop"), s.List().Child("blog")
	s.List().Memo, shop.Memo, blog.Memo = 1, 1, 1
	s.Put(&Entry{ID: ID{"shop", "a"}, Keys: []string{"shop", "a"}})
	if s.List().Memo != nil || shop.Memo != nil || blog.Memo == nil {
		t.Errorf("memos are %v, %v, %v", s.List().Memo, shop.Memo, blog.Memo)
	}
}

func TestACloneChangesAlone(t *testing.T) {
	s := named(Config{}, "shop/a", "shop/b", "shop/c")
	clone := s.Clone()
	clone.Put(&Entry{ID: ID{"shop", "x"}, Keys: []string{"shop", "x"}})
	s.Put(&Entry{ID: ID{"shop", "y"}, Keys: []string{"shop", "y"}})
	clone.Delete(ID{"shop", "a"})
	for store, want := range map[*Store]string{s: "abcy", clone: "bcx"} {
		got := ""
		for _, e := range store.List().Child("shop").Entries() {
			got += e.Name
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func BenchmarkFetch(b *testing.B) {
	for _, n := range []int{500, 50_000} {
		names := make([]string, n)
		for i := range names {
			names[i] = fmt.Sprintf("ns-%d/app-%d", i%50, i)
		}
		s := named(Config{}, names...)
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if group, _ := s.Fetch("ns-7", "app-57"); len(group.Entries()) != 1 {
					b.Fatal("not found")
				}
			}
		})
	}
}
