// Command probe does what needs the runtime's function table: it grows its stack, collects garbage and recovers.
package main

import "runtime"

func descend(depth int) int {
	if depth == 0 {
		runtime.GC()
		panic("bottom")
	}
	kept := new(int)
	defer func() { sum += *kept }()
	*kept = depth
	return descend(depth - 1)
}

var sum int

func main() {
	defer func() {
		pc, file, line, _ := runtime.Caller(0)
		println(recover().(string), sum, runtime.FuncForPC(pc).Name(), file, line)
	}()
	descend(1000)
}
