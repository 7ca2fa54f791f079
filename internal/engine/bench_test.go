package engine

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"haplab/internal/engine/workload"
	"haplab/internal/protocol"
)

var forms = []struct {
	name  string
	write func(workload.Cluster) string
}{{"stream", workload.Cluster.Stream}, {"list", workload.Cluster.List}}

func workloadRequest(b *testing.B, resources string) *protocol.Request {
	request := renderOf(workload.Config, resources)
	request.Schemas = slices.DeleteFunc(bundledSchemas(b), func(f protocol.File) bool { return !slices.Contains(workload.Schemas, f.Name) })
	return request
}

func liveBytes() int64 {
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// BenchmarkFirstLoad goes from text to checked output with empty caches, and reports what the caches then hold.
func BenchmarkFirstLoad(b *testing.B) {
	for _, form := range forms {
		for _, size := range []int{workload.Size, 10 * workload.Size} {
			b.Run(fmt.Sprint(form.name, "/", size), func(b *testing.B) {
				request, before := workloadRequest(b, form.write(workload.New(size))), liveBytes()
				var e *Engine
				for b.Loop() {
					e = New(Options{})
					mainOf(b, e.Do(request))
				}
				b.ReportMetric(float64(liveBytes()-before)/1e6, "MB-held")
				runtime.KeepAlive(e)
			})
		}
	}
}

// benchmarkEdits gives one engine two requests in turn.
func benchmarkEdits(b *testing.B, requests ...*protocol.Request) {
	e := New(Options{})
	if mainOf(b, e.Do(requests[0])) == mainOf(b, e.Do(requests[1])) {
		b.Fatal("the edit does not change the output")
	}
	for i := 0; b.Loop(); i++ {
		mainOf(b, e.Do(requests[i%2]))
	}
}

func BenchmarkEditObject(b *testing.B) {
	for _, form := range forms {
		b.Run(form.name, func(b *testing.B) {
			cluster := workload.New(workload.Size)
			before := form.write(cluster)
			cluster[len(cluster)/2].Name += "x"
			benchmarkEdits(b, workloadRequest(b, before), workloadRequest(b, form.write(cluster)))
		})
	}
}

func BenchmarkEditSnippet(b *testing.B) {
	resources := services(200, "a")
	benchmarkEdits(b, renderOf(library(130, "a"), resources), renderOf(library(130, "b"), resources))
}

// BenchmarkLibrary runs a config of the weight of real libraries, written as plain loops and as components. The edit
// changes one EndpointSlice. As in the page, the HAProxy check waits.
func BenchmarkLibrary(b *testing.B) {
	cluster := workload.New(workload.Size)
	before := cluster.Stream()
	cluster[len(cluster)/2].Paths[0].Endpoints[0].Address = "10.9.9.9"
	for _, form := range [][2]string{{"loops", workload.LibraryOfLoops()}, {"components", workload.LibraryOfComponents()}} {
		first, edited := renderOf(form[1], before), renderOf(form[1], cluster.Stream())
		first.SkipCheck, edited.SkipCheck = true, true
		b.Run(form[0]+"/first", func(b *testing.B) {
			for b.Loop() {
				mainOf(b, New(Options{}).Do(first))
			}
		})
		b.Run(form[0]+"/edit", func(b *testing.B) { benchmarkEdits(b, first, edited) })
	}
}
