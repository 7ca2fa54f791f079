// Command probe does what needs the runtime's function table: it grows its stack, collects garbage and recovers,
// also from a method called on nil and within a function that reflect has made.
package main

import (
	"reflect"
	"runtime"
)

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

type counter struct{ n int }

func (c counter) count() int { return c.n }

var nobody interface{ count() int } = (*counter)(nil)

func callOnNil() {
	defer func() { println(recover() != nil) }()
	nobody.count()
}

func main() {
	callOnNil()
	defer func() {
		pc, file, line, _ := runtime.Caller(0)
		println(recover().(string), sum, runtime.FuncForPC(pc).Name(), file, line)
	}()
	made := reflect.MakeFunc(reflect.TypeOf(descend), func([]reflect.Value) []reflect.Value {
		return []reflect.Value{reflect.ValueOf(descend(1000))}
	})
	made.Interface().(func(int) int)(0)
}
