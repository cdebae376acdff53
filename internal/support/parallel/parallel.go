// Package parallel spreads work over the processor's cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work for 0 to count-1, several at a time, and waits for all.
func Each(count int, work func(i int)) {
	var next atomic.Int64
	drain := func() {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			work(i)
		}
	}
	var helpers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		helpers.Go(drain)
	}
	drain()
	helpers.Wait()
}

// Chunks cuts 0 to count-1 into runs of size, and returns what work gives for
// each, in order. The cuts do not depend on the number of cores.
func Chunks[T any](count, size int, work func(start, end int) T) []T {
	results := make([]T, (count+size-1)/size)
	Each(len(results), func(i int) { results[i] = work(i*size, min((i+1)*size, count)) })
	return results
}
