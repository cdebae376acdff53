package parallel

import (
	"fmt"
	"sync/atomic"
	"testing"
)

func TestEachVisitsEveryIndexOnce(t *testing.T) {
	for _, count := range []int{0, 1, 1000} {
		visits := make([]atomic.Int32, count)
		Each(count, func(i int) { visits[i].Add(1) })
		for i := range visits {
			if got := visits[i].Load(); got != 1 {
				t.Errorf("index %d of %d had %d visits", i, count, got)
			}
		}
	}
}

func TestChunksComeInOrder(t *testing.T) {
	for count, want := range map[int]string{0: "[]", 2: "[[0 2]]", 6: "[[0 3] [3 6]]", 7: "[[0 3] [3 6] [6 7]]"} {
		got := Chunks(count, 3, func(start, end int) [2]int { return [2]int{start, end} })
		if fmt.Sprint(got) != want {
			t.Errorf("Chunks(%d, 3) = %v, want %s", count, got, want)
		}
	}
}
