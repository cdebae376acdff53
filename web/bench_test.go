//go:build browser

package main

import (
	"fmt"
	"slices"
	"testing"
)

// keyPress types a character. It gives the milliseconds until the answer is laid
// out, and the longest for which the page could not respond meanwhile.
const keyPress = `new Promise((done) => {
	const answer = document.querySelector("#answer"), start = performance.now();
	let last = start, blocked = 0;
	const ticker = setInterval(() => {
		const finished = answer.ariaBusy === "false" && answer.offsetHeight, now = performance.now();
		[blocked, last] = [Math.max(blocked, now - last), now];
		if (finished) {
			clearInterval(ticker);
			done([now - start, blocked]);
		}
	});
	document.querySelector("#names").focus();
	document.execCommand("insertText", false, "a");
})`

func BenchmarkTyping(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		for _, convention := range []string{"", "five-field"} { // No name follows five-field.
			b.Run(fmt.Sprintf("names=%d/convention=%s", count, convention), func(b *testing.B) {
				p := visit(b, "")
				p.set("#setting-convention", convention)
				p.paste(manyNames(count))
				p.settle()
				var answered, blocked []float64
				for b.Loop() {
					times := eval[[2]float64](p, keyPress)
					answered, blocked = append(answered, times[0]), append(blocked, times[1])
				}
				slices.Sort(answered)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(answered[len(answered)/2], "median-answer-ms")
				b.ReportMetric(slices.Max(blocked), "longest-block-ms")
			})
		}
	}
}
