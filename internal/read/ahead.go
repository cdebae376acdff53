package read

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
)

// background is the work of reading ahead.
type background struct {
	sync.WaitGroup
	// stopped is set when all cores turn to the same files. They would otherwise keep waiting for it.
	stopped atomic.Bool
}

// readAhead starts to read the found files that none of the remaining readers of units can take.
// Those readers have steps that use one core, and this gives the others work.
func (l *loader) readAhead(inputs []Input, remaining []format.Reader, background *background) {
	units := slices.DeleteFunc(slices.Clone(remaining), func(reader format.Reader) bool { return reader.Unit == nil })
	var jobs []func() (*inventory.Inventory, error)
	for i := range inputs {
		input := &inputs[i]
		if input.early != nil || input.taken || !input.Found || input.Place.Tree == nil || isNamedByAny(units, input.Path) {
			continue
		}
		own := *input // The readers of units still write to the input.
		input.early = sync.OnceValues(func() (*inventory.Inventory, error) { return own.read(l.loaderFor(&own)) })
		jobs = append(jobs, input.early)
	}
	background.Go(func() {
		for _, job := range jobs {
			if background.stopped.Load() {
				return
			}
			_, _ = job() // The result is kept for Input.load.
		}
	})
}

func isNamedByAny(readers []format.Reader, name string) bool {
	for i := range readers {
		if readers[i].Files.HasName(name) {
			return true
		}
	}
	return false
}
