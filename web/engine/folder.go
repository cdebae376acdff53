//go:build js && wasm && !light

package main

import (
	"syscall/js"

	"github.com/topicvet/topicvet/web/ops"
)

// topicvetFolder takes a request and the worker's FolderHost. It returns at once, because
// the check waits for the browser to list folders, and later gives the host the reply.
func init() {
	js.Global().Set("topicvetFolder", js.FuncOf(func(_ js.Value, args []js.Value) any {
		request, host := []byte(args[0].String()), args[1]
		go func() {
			reply := ops.CheckFolder(newBrowserFS(host), request, func(p ops.Progress) {
				host.Call("progress", p.Opened, p.Found, p.Latest)
			})
			host.Call("finish", string(reply))
		}()
		return nil
	}))
}
