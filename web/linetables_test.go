//go:build browser

package main

import (
	"strings"
	"testing"
)

func TestAProgramWithoutLineNumbersStillUnwindsItsStack(t *testing.T) {
	program, err := compile("./testdata/unwind", "")
	if err != nil {
		t.Fatal(err)
	}
	built := plainSite(t)
	built["unwind.wasm.gz"] = program
	outcome := eval[string](visitSite(t, built, ""), `(async () => {
		await import("./wasm_exec.js");
		const wasm = (await fetch("unwind.wasm.gz")).body.pipeThrough(new DecompressionStream("gzip"));
		const go = new Go();
		await go.run((await WebAssembly.instantiate(await new Response(wasm).arrayBuffer(), go.importObject)).instance);
		return outcome;
	})()`)
	if !strings.HasPrefix(outcome, "the bottom, 20100\n") || !strings.Contains(outcome, "main.descend(") ||
		strings.Contains(outcome, ".go:") {
		t.Errorf("want the panic, the total, and a trace with names but no lines; got:\n%.1000s", outcome)
	}
}
