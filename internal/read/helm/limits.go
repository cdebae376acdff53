package helm

import "fmt"

// The limits on a chart, which is untrusted input.
const (
	// maxTemplateSteps is for one template, and maxChartSteps for all templates and environments of one chart.
	maxTemplateSteps = 1_000_000
	maxChartSteps    = 20_000_000
	// bytesPerStep is how much text one step may make, so a template's output is limited too.
	bytesPerStep     = 16
	maxDepth         = 200
	maxTemplateBytes = 1 << 20
	maxArchiveBytes  = 32 << 20
	maxArchiveFiles  = 5000
	maxWildcards     = 6
	maxCharts        = 200_000
	// subchartSteps is the cost of each use of a subchart, as charts that share subcharts can multiply them.
	subchartSteps = 1000
	// numberSteps is the cost of each number of a range or of "until", which is paid before any is made.
	numberSteps = 20
)

// A limitError is thrown with panic, and says which limit was passed.
type limitError string

// A budget counts the work that is done for one chart.
type budget struct {
	steps, depth int
	// limit is the number of steps at which the current job ends.
	limit int
	// output is what the running templates have printed, the innermost last. They share it to save allocations.
	output textBuilder
}

func (b *budget) spend(steps int) {
	b.steps += min(max(steps, 0), maxTemplateSteps+1)
	if b.steps > maxChartSteps {
		panic(limitError(fmt.Sprintf("its chart takes more than the limit of %d million steps", maxChartSteps/1_000_000)))
	}
	if b.steps > b.limit {
		panic(limitError(fmt.Sprintf("its template takes more than the limit of %d million steps", maxTemplateSteps/1_000_000)))
	}
}

func (b *budget) spendOn(s *scalar) { b.spend(1 + len(s.pieces)/4 + len(s.text)/bytesPerStep) }

// enter counts one level of nesting, until leave is called.
func (b *budget) enter() {
	b.spend(1)
	b.depth++
	if b.depth > maxDepth {
		panic(limitError(fmt.Sprintf("its template nests deeper than the limit of %d levels", maxDepth)))
	}
}

func (b *budget) leave() { b.depth-- }

// within runs a job with a template's allowance. It returns the limit that the job passed, or "".
func (b *budget) within(job func()) (passed limitError) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case limitError:
			passed = thrown
		default:
			panic(thrown)
		}
	}()
	b.depth = 0
	b.output = b.output[:0]
	b.limit = b.steps + maxTemplateSteps
	job()
	return ""
}
