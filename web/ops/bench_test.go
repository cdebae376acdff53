package ops

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// BenchmarkCheck is the engine's part of a key press in a list of 10,000 names. The first engine has the tag "light".
func BenchmarkCheck(b *testing.B) {
	var names strings.Builder
	for i := range 10_000 {
		separator := "."
		if i%100 == 99 {
			separator = "/"
		}
		fmt.Fprintf(&names, "retail.order-%d%splaced.v1\n", i+1, separator)
	}
	for i := 0; b.Loop(); i++ {
		input := checkInput{Texts: []Text{{Text: fmt.Sprint(names.String(), "a", i)}}}
		request, err := json.Marshal(checkRequest{Input: input, Window: editorPart{End: 10_000}})
		if err != nil {
			b.Fatal(err)
		}
		if reply := Call("check", request); !strings.HasPrefix(string(reply), `{"answer"`) {
			b.Fatalf("%.200s", reply)
		}
	}
}
