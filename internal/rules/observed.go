package rules

import (
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/kafka/release"
)

// reportObserved makes a finding of each observation of the type T. check leaves
// the subject to it. What is true on only some Kafka versions is a warning that names them.
func reportObserved[T any](r *Reporter, check func(subject inventory.Subject, what T) Finding) {
	for _, observation := range r.Observations {
		what, isT := observation.What.(T)
		if !isT {
			continue
		}
		finding := check(observation.Subject, what)
		finding.Subject = observation.Subject
		if versions := observation.OnlyOn; versions != nil {
			describe := finding.Describe
			finding.Severity = Warning
			finding.Describe = func() Description {
				description := describe()
				description.Message += " (on Kafka " + release.Ranges(versions) + ")"
				return description
			}
		}
		r.Add(finding)
	}
}
