// Command unwind does all that needs the runtime's table of functions: it grows the stack, collects garbage, recovers from a
// panic and takes a stack trace.
package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"syscall/js"
)

func descend(depth int, total *int) {
	if depth == 0 {
		runtime.GC()
		panic("the bottom")
	}
	own := &depth
	defer func() { *total += *own }()
	descend(depth-1, total)
}

func main() {
	total := 0
	defer func() { js.Global().Set("outcome", fmt.Sprintf("%v, %d\n%s", recover(), total, debug.Stack())) }()
	descend(200, &total)
}
