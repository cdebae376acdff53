//go:build js && wasm

// Command engine is package ops as WebAssembly. It runs in the page's worker.
package main

import (
	"runtime/debug"
	"syscall/js"

	"github.com/topicvet/topicvet/web/ops"
)

// ballast lets the heap grow between collections, so that most key presses need none.
var ballast []byte //nolint:unused // Only the collector looks at it.

func main() {
	// The collector shares the one thread, and the heap is small.
	debug.SetGCPercent(300)
	ballast = make([]byte, 16<<20)
	js.Global().Set("topicvet", js.FuncOf(func(_ js.Value, args []js.Value) any {
		return string(ops.Call(args[0].String(), []byte(args[1].String())))
	}))
	select {}
}
