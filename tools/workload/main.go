// Command workload prints the objects of the benchmarks. Their config is internal/engine/workload/typed.yaml.
package main

import (
	"flag"
	"fmt"

	"haplab/internal/engine/workload"
)

func main() {
	size := flag.Int("n", workload.Size, "the number of Ingresses")
	list := flag.Bool("list", false, "print one List instead of a stream of documents")
	flag.Parse()
	if cluster := workload.New(*size); *list {
		fmt.Print(cluster.List())
	} else {
		fmt.Print(cluster.Stream())
	}
}
