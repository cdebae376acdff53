package fuzzing

import (
	"reflect"
	"strconv"
	"testing"
)

func TestOnlyASeedMustParse(t *testing.T) {
	corpus := Corpus{seeds: [][]any{{[]byte("1")}, {[]byte("broken seed")}}}
	target := reflect.ValueOf(func(_ *testing.T, text []byte) error {
		_, err := strconv.Atoi(string(text))
		return err
	})
	for input, wantsFailure := range map[string]bool{"1": false, "2": false, "generated": false, "broken seed": true} {
		err := corpus.try(target, []reflect.Value{reflect.ValueOf(t), reflect.ValueOf([]byte(input))})
		if (err != nil) != wantsFailure {
			t.Errorf("%q gives %v", input, err)
		}
	}
}
