package shell

import (
	"slices"
	"strconv"
)

// These bound the values that one variable may have after branches.
const (
	maxAlternatives     = 256
	maxAlternativeBytes = 8 << 10
)

// An array is the value of a variable. A plain variable has one element.
type array struct {
	elements []text
	// keys are nil unless the elements were given keys.
	keys []string
}

func (a array) keyAt(i int) string {
	if a.keys == nil {
		return strconv.Itoa(i)
	}
	return a.keys[i]
}

func (a array) indexOf(key string) int {
	if a.keys != nil {
		return slices.Index(a.keys, key)
	}
	i, err := strconv.Atoi(key)
	if i < 0 {
		i += len(a.elements)
	}
	if err != nil || i < 0 || i >= len(a.elements) {
		return -1
	}
	return i
}

// with returns a copy in which a key has an element.
func (a array) with(key string, element text) array {
	changed := array{elements: slices.Clone(a.elements), keys: a.keys}
	if i := a.indexOf(key); i >= 0 {
		changed.elements[i] = element
		return changed
	}
	changed.elements = append(changed.elements, element)
	if a.keys != nil || key != strconv.Itoa(len(a.elements)) {
		changed.keys = nil
		for i := range a.elements {
			changed.keys = append(changed.keys, a.keyAt(i))
		}
		changed.keys = append(changed.keys, key)
	}
	return changed
}

// A variable has one value for each way through the branches that set it. It is nil if it is not set.
type variable []array

func plain(value text) variable { return variable{{elements: []text{value}}} }

// arguments is the variable that contains $1, $2 and so on.
const arguments = "@"

func (e *evaluator) set(name string, value variable) {
	if _, saved := e.undo[name]; !saved && e.undo != nil {
		e.undo[name] = e.variables[name]
	}
	e.variables[name] = value
}

// lookUp returns the value of a variable in the current alternative.
func (e *evaluator) lookUp(name string) (array, bool) {
	values := e.variables[name]
	if len(values) == 0 {
		return array{}, false
	}
	return values[e.choose(len(values))], true
}

// choose picks one of several values. All choices of one command move in step, so
// two variables that are set in the same branch stay together.
func (e *evaluator) choose(count int) int {
	e.choice.count = max(e.choice.count, count)
	return min(e.choice.current, count-1)
}

type choice struct{ current, count int }

// forEachAlternative calls expand until every value of the variables that it reads has been used.
func (e *evaluator) forEachAlternative(expand func()) {
	outer := e.choice
	for e.choice = (choice{0, 1}); e.choice.current < e.choice.count && e.spend(1); e.choice.current++ {
		expand()
	}
	e.choice = outer
}

// isolated runs code, takes back its changes to variables, and returns them.
func (e *evaluator) isolated(run func()) (changes map[string]variable) {
	outer := e.undo
	e.undo = map[string]variable{}
	run()
	changes = e.undo
	e.undo = outer
	for name, old := range changes {
		changes[name] = e.variables[name]
		e.variables[name] = old
	}
	e.spend(len(changes))
	return changes
}

// branch runs each of some alternatives from the same state, and then gives each variable all of its possible values.
func (e *evaluator) branch(alternatives ...func()) {
	written := e.output.length()
	outcomes := make([]map[string]variable, len(alternatives))
	merged := map[string]variable{}
	for i, alternative := range alternatives {
		outcomes[i] = e.isolated(alternative)
		for name := range outcomes[i] {
			merged[name] = nil
		}
	}
	if !e.spend(len(merged) * len(outcomes)) {
		return
	}
	for name, values := range merged {
		for _, outcome := range outcomes {
			value, changed := outcome[name]
			if !changed {
				value = e.variables[name]
			}
			values = append(values, value...)
		}
		e.set(name, e.bounded(name, values))
	}
	if e.output.length() != written {
		e.output.spoil()
	}
}

// bounded drops repeats from a long list of alternatives. A list that is still too long becomes unknown.
func (e *evaluator) bounded(name string, values variable) variable {
	if len(values) <= 8 {
		return values
	}
	seen, bytes := map[string]bool{}, 0
	values = slices.DeleteFunc(values, func(value array) bool {
		key := join(value.elements, "\x00").String()
		e.spend(len(key) + 1)
		repeated := seen[key]
		seen[key] = true
		if !repeated {
			bytes += len(key)
		}
		return repeated
	})
	if len(values) > maxAlternatives || len(values) > 8 && bytes > maxAlternativeBytes {
		return plain(e.unknownVariable(name))
	}
	return values
}

func (e *evaluator) unknownVariable(name string) text { return made("$"+name, e.at).marked(unknown) }

func nothing() {}
