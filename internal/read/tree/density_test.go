package tree

import (
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
)

func TestValuesAreCountedOnce(t *testing.T) {
	for text, want := range map[string]int{
		"a: 1\nb:\n  - x\n  - c: -2\n":         5,
		"- {name: a-b, url: 'http://x:1'}\n":   3,
		`{"a":[1,2,3],"b":{"c":null}}`:         6,
		"{\n \"a\": 1,\n \"b\": [\n  2\n ]\n}": 3,
		"? a\n? b\n":                           2,
		"-\u2028-\u2028-":                      3,
		"---\n---\n":                           2,
	} {
		if got := countValues(text); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}

func TestDenseFilesAreRefused(t *testing.T) {
	atLimit := "[" + strings.Repeat("1,", MaxValues-1) + "1]"
	if IsTooDense(atLimit) {
		t.Error("a file at the limit is refused")
	}
	file := &inventory.File{Text: "[1," + atLimit[1:]}
	_, yamlErr := ParseYAML(file)
	_, jsonErr := ParseJSON(file)
	for _, err := range []error{yamlErr, jsonErr} {
		if err == nil || !strings.Contains(err.Error(), "limit of 2,000,000 values") {
			t.Errorf("got %v", err)
		}
	}
}

func TestLargeRealFilesAreWithinTheLimit(t *testing.T) {
	const item = `- apiVersion: kafka.strimzi.io/v1beta2
  kind: KafkaTopic
  metadata:
    generation: 1
    labels:
      strimzi.io/cluster: main
    name: orders
    namespace: kafka
  spec:
    config:
      cleanup.policy: delete
      min.insync.replicas: 2
      retention.ms: 604800000
    partitions: 3
    replicas: 3
    topicName: orders
`
	if IsTooDense("items:\n" + strings.Repeat(item, 100_000)) {
		t.Error("a List of 100,000 topics is refused")
	}
}

func TestDepthLimitIsExact(t *testing.T) {
	for _, levels := range []int{MaxDepth, MaxDepth + 1} {
		for _, inside := range []string{"", "1"} {
			file := &inventory.File{Text: strings.Repeat("[", levels) + inside + strings.Repeat("]", levels)}
			_, yamlErr := ParseYAML(file)
			_, jsonErr := ParseJSON(file)
			if within := levels == MaxDepth; (yamlErr == nil) != within || (jsonErr == nil) != within {
				t.Errorf("%d levels around %q: YAML %v, JSON %v", levels, inside, yamlErr, jsonErr)
			}
		}
	}
}
