package timeline

import (
	"container/list"
	"errors"
	"time"

	"haplab/internal/cluster/store"
	"haplab/internal/cluster/watch"
)

const (
	// cachedBodies is the size of the cache of each on-demand store.
	cachedBodies = 256
	// listedReads bounds Render.Reads.
	listedReads = 50
)

// api is the API server as on-demand stores see it.
type api struct {
	// failure, unless empty, is the error of every read.
	failure string
	caches  map[string]*cache

	// The rest is about the render that is running. The counts include its trials without some changes.
	reads, hits int
	log         []Read
	// failed says that a read has met the failure.
	failed bool
	// traceless says that it must leave the caches as they are.
	traceless bool
}

// A cache knows which bodies a store holds. It need not keep them: a change drops an object's entry,
// so a cached body is always the one that the cluster has.
type cache struct {
	// recent holds a *cached for each body, the one last used first.
	recent list.List
	byID   map[store.ID]*list.Element
}

type cached struct {
	id      store.ID
	expires time.Duration
}

func (c *cache) holds(id store.ID, now time.Duration) bool {
	element := c.byID[id]
	return element != nil && now < element.Value.(*cached).expires
}

func (c *cache) keep(id store.ID, until time.Duration) {
	c.drop(id)
	c.byID[id] = c.recent.PushFront(&cached{id: id, expires: until})
	if c.recent.Len() > cachedBodies {
		c.drop(c.recent.Back().Value.(*cached).id)
	}
}

// drop accepts the nil cache of a store that has read nothing.
func (c *cache) drop(id store.ID) {
	if c != nil && c.byID[id] != nil {
		c.recent.Remove(c.byID[id])
		delete(c.byID, id)
	}
}

// readBody is the Reader of on-demand stores.
func (s *simulation) readBody(w *watch.Watch, entry *store.Entry) (map[string]any, error) {
	const stepsPerBody = 500
	if entry.Object != nil {
		return entry.Object, nil // The object under admission is not in the cluster.
	}
	s.work += stepsPerBody
	a := &s.api
	if a.caches[w.Key] == nil {
		a.caches[w.Key] = &cache{byID: map[store.ID]*list.Element{}}
	}
	c := a.caches[w.Key]
	hit := c.holds(entry.ID, s.now)
	if len(a.log) < listedReads {
		a.log = append(a.log, Read{Store: w.Key, Object: entry.String(), Cached: hit})
	}
	if hit {
		a.hits++
	} else if a.reads++; a.failure != "" {
		a.failed = true
		return nil, errors.New(a.failure)
	}
	if !a.traceless {
		c.keep(entry.ID, s.now+s.driftInterval()*11/5)
	}
	return s.cluster.body(w, entry.ID), nil
}
