package terraform

import (
	"fmt"

	"github.com/topicvet/topicvet/internal/text/prose"
)

// The limits are far above anything real. docs/reference/limits.md lists them.
const (
	maxFileBytes   = 8 << 20
	maxOperators   = 20_000    // In one file, of those that make the parser recurse.
	maxInstances   = 100_000   // Of resources and modules, under one root module.
	maxValueSize   = 1_000_000 // Parts of one value.
	maxTextBytes   = 8 << 20
	maxSteps       = 5_000_000 // Under one root module.
	maxDepth       = 2_000     // Of expressions and the references between them.
	maxModuleDepth = 32
	maxExponent    = 1_024 // Of a number, in bits.

	// maxSearchedFolders ends a search for topics that links have made endless.
	maxSearchedFolders = 1_000

	// bytesPerStep makes handling text cost about as much as evaluating.
	bytesPerStep = 32
)

// refusal unwinds an evaluation that has passed a limit. It is no value, so
// that try() cannot catch it. Only withinLimits recovers it.
type refusal string

func limit(amount, most int, of string) {
	if amount > most {
		panic(refusal(fmt.Sprintf("it expands past the limit of %s %s", prose.Number(most), of)))
	}
}

// withinLimits runs work, and says which limit stopped it, if one did.
func withinLimits(work func()) (reason refusal) {
	defer func() {
		if cause := recover(); cause != nil {
			var isRefusal bool
			reason, isRefusal = cause.(refusal)
			if !isRefusal {
				panic(cause)
			}
		}
	}()
	work()
	return ""
}

// budget is what the evaluation of one root module has used.
type budget struct{ steps, instances, depth int }

func (b *budget) spend(steps int) {
	b.steps += steps
	limit(b.steps, maxSteps, "steps of evaluation")
}

// spendText is called before text of that length is built.
func (b *budget) spendText(length int) {
	limit(length, maxTextBytes, "bytes in one string")
	b.spend(length / bytesPerStep)
}

func (b *budget) addInstances(count int) {
	limit(b.instances+min(count, maxInstances+1), maxInstances, "instances")
	b.instances += count
}
