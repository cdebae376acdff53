package terraform

import "github.com/topicvet/topicvet/internal/read/format"

// ReadUnit takes all of a run's Terraform files.
func ReadUnit(unit *format.Unit) {
	sources := make([]Source, len(unit.Sources))
	for i, source := range unit.Sources {
		source.Taken = true
		sources[i] = Source{Place: source.Place, File: source.File, Found: source.Found}
	}
	unit.Merge(Read(sources, &unit.Context))
}
