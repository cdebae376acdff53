//go:build browser

package main

import "testing"

func TestEngineAnswers(t *testing.T) {
	p := visit(t, "#validate")
	got := eval[string](p, `import("./lib/engine.js").then((e) => e.call("decode", {path: "a", bytes: new Blob(["hi"])})).then((r) => r.text)`)
	if got != "hi" {
		t.Errorf("got %q", got)
	}
	p.press("Config")
	p.look("shell")
}
