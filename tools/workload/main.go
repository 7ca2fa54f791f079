// Command workload prints the objects of the benchmarks, or one of their configs.
package main

import (
	"flag"
	"fmt"

	"haplab/internal/engine/workload"
)

func main() {
	size := flag.Int("n", workload.Size, "the number of Ingresses")
	list := flag.Bool("list", false, "print one List instead of a stream of documents")
	config := flag.String("config", "", "print a config instead: typed, loops or components")
	flag.Parse()
	switch {
	case *config != "":
		fmt.Print(map[string]string{"typed": workload.Config, "loops": workload.LibraryOfLoops(), "components": workload.LibraryOfComponents()}[*config])
	case *list:
		fmt.Print(workload.New(*size).List())
	default:
		fmt.Print(workload.New(*size).Stream())
	}
}
