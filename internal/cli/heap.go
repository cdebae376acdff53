package cli

// ballast is never touched, so it takes no memory. It lets the heap grow by
// about its size before the first collection: parsing many small files would
// otherwise spend a quarter of its time on collecting a tiny heap.
var ballast []byte //nolint:unused // Only the collector looks at it.

func delayCollection() { ballast = make([]byte, 32<<20) }
