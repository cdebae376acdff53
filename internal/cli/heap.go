package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// ballast is never touched, so it takes no memory. It lets the heap grow by
// about its size before the first collection: parsing many small files would
// otherwise spend a quarter of its time on collecting a tiny heap.
var ballast []byte //nolint:unused // Only the collector looks at it.

// A large repository's peak is short, and the collector would let the heap grow to twice that.
// So it collects earlier near softLimit, until the live data passes maxLiveUnderLimit.
const softLimit, maxLiveUnderLimit = 360 << 20, 290 << 20

func tuneCollector() {
	ballast = make([]byte, 32<<20)
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softLimit)
		liftLimitIfOutgrown(struct{}{})
	}
}

// liftLimitIfOutgrown runs again after each collection, until it has lifted the limit.
func liftLimitIfOutgrown(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	if live[0].Value.Uint64() > maxLiveUnderLimit {
		debug.SetMemoryLimit(math.MaxInt64)
		return
	}
	runtime.AddCleanup(new(*int), liftLimitIfOutgrown, struct{}{})
}
