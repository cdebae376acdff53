package rules

import (
	"testing"

	"github.com/topicvet/topicvet/internal/derive/mirroring"
	"github.com/topicvet/topicvet/internal/inventory"
)

func TestEveryMirrorConfigProblemHasWords(t *testing.T) {
	file := &inventory.File{Path: "mm2.properties", Text: "key"}
	for kind := range mirroring.ProblemKinds {
		finding := checkConfigProblem(inventory.TextSubject(file.Value(0, 3)),
			mirroring.ConfigProblem{Kind: kind, OtherPlace: file.Value(0, 3).Span})
		if words := finding.Describe(); words.Message == "" || words.Help == "" {
			t.Errorf("kind %d has the message %q and the help %q", kind, words.Message, words.Help)
		}
	}
}
