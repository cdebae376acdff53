package engine

import (
	"strings"
	"testing"
)

func TestTextInAStringIsNoComment(t *testing.T) {
	for line, want := range map[string]bool{
		`send("a # x")`: true, `send('a # x')`: true, `a: "b \" # x"`: true, `send("it's", 'a # x')`: true,
		`send('a') # it's old`: false, `a: it's # it's old`: false, `a: "b" # "c"`: false, `a: 'b\' # it's old`: false, `a: 'b # c`: false,
	} {
		if got := inQuotes(line, strings.Index(line, " #")); got != want {
			t.Errorf("%s: got %t, want %t", line, got, want)
		}
	}
}
