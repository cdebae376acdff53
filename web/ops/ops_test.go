package ops

import (
	"strings"
	"testing"
)

func TestAmbiguousTableAsksForAColumn(t *testing.T) {
	_, err := checkInput{Texts: []Text{{Path: "two.csv", Text: "Source topic,Target topic\na,b\n"}}}.check()
	if err == nil {
		t.Fatal("the table was read")
	}
	got := replyTo(err)
	if !got.NeedsColumn || strings.Contains(got.Error, "--") || !strings.Contains(got.Error, "two.csv") {
		t.Errorf("got %+v", got)
	}
}
