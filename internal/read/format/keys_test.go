package format

import "testing"

func TestMayHaveKey(t *testing.T) {
	for text, want := range map[string]bool{
		"spring:\n":                      true,
		"a: 1\nspring :\n":               true,
		`{"a":1,"spring"` + "\n: {}}":    true,
		"{a: 1,spring: 2}":               true,
		"'spring.kafka.topic': a":        true,
		"spring.kafka.topic=a":           true,
		`"react-spring": "1", spring: 1`: true,
		`"react-spring": "1"`:            false,
		"season: spring\n":               false,
		"springs: 4":                     false,
		"":                               false,
	} {
		if got := MayHaveKey(text, "other", "spring"); got != want {
			t.Errorf("MayHaveKey(%q) = %v", text, got)
		}
	}
}
