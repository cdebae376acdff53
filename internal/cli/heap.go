package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// ballast is never touched, so it takes no memory. It lets the heap grow before the first
// collection: parsing many small files would otherwise spend a quarter of its time on collecting a tiny heap.
var ballast []byte //nolint:unused // Only the collector looks at it.

// Most of what a run allocates is short-lived, so the collector runs seldom while the heap is under
// softLimit. Once the live data passes maxLiveUnderLimit, it goes back to Go's defaults.
const (
	softLimit, maxLiveUnderLimit = 360 << 20, 290 << 20
	seldomPercent, usualPercent  = 300, 100
)

func tuneCollector() {
	ballast = make([]byte, 16<<20)
	if os.Getenv("GOMEMLIMIT") == "" && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(seldomPercent)
		debug.SetMemoryLimit(softLimit)
		liftLimitIfOutgrown(struct{}{})
	}
}

// liftLimitIfOutgrown runs again after each collection, until it has lifted the limit.
func liftLimitIfOutgrown(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	if live[0].Value.Uint64() > maxLiveUnderLimit {
		debug.SetGCPercent(usualPercent)
		debug.SetMemoryLimit(math.MaxInt64)
		return
	}
	runtime.AddCleanup(new(*int), liftLimitIfOutgrown, struct{}{})
}
