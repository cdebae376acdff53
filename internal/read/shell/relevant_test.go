package shell

import (
	"slices"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
)

func TestScriptsThatLeadToAKeywordAreRelevant(t *testing.T) {
	got := relevantScripts([]*inventory.File{
		{Path: "start.sh", Text: `bash "$HERE/setup.sh" orders`},
		{Path: "setup.sh", Text: ". lib/create.sh; . start.sh"},
		{Path: "lib/create.sh", Text: `kafka-topics --create --topic "$1"`},
		{Path: "backup.sh", Text: "./recreate.sh"},
		nil,
	})
	if want := []bool{true, true, true, false, false}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryToolIsFoundByAKeyword(t *testing.T) {
	for program := range commandsOf() {
		if at := toolIndex("kafka; bin/" + program + " --help"); at != len("kafka; bin/") {
			t.Errorf("%s is found at %d", program, at)
		}
	}
}
