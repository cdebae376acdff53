package ops

import "github.com/topicvet/topicvet/internal/text/prose"

// unabridgedSuffix, after the name of an operation, asks for the lists that "and 2 more" stands for.
const unabridgedSuffix = "/unabridged"

// maxUnabridged keeps such an answer small enough to draw.
const maxUnabridged = 1000

func unabridged(run operation) operation {
	return func(request []byte) (any, error) {
		// A result may already contain shortened lists, so none is reused in either direction.
		latest.result = nil
		prose.LeastShown = maxUnabridged
		defer func() {
			prose.LeastShown = 0
			latest.result = nil
		}()
		return run(request)
	}
}
