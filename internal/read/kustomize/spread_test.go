package kustomize_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestLargeValueForManyResourcesIsRefused(t *testing.T) {
	resources := "-- all.yaml --\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: m}\ndata: {small: x, large: LARGE}\n"
	for i := range 80 {
		resources += fmt.Sprintf("---\napiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaTopic\nmetadata: {name: t%d}\nspec: {a: b}\n", i)
	}
	resources += "-- labels.yaml --\napiVersion: builtin\nkind: LabelTransformer\nmetadata: {name: l}\nlabels: {a: LARGE}\n"
	const patch = "patches: [{target: {%s}, patch: '[{op: add, path: /spec/a, value: LARGE}]'}]"
	const replacement = "replacements: [{source: {kind: ConfigMap, fieldPath: %s}, targets: [{select: " +
		"{kind: KafkaTopic}, fieldPaths: [spec.a]}]}]"
	for fields, isRefused := range map[string]bool{
		"commonAnnotations: {a: LARGE}":        true,
		"labels: [{pairs: {a: LARGE}}]":        true,
		"namePrefix: LARGE":                    true,
		"transformers: [labels.yaml]":          true,
		fmt.Sprintf(patch, "kind: KafkaTopic"): true,
		fmt.Sprintf(patch, "name: t.*"):        true,
		fmt.Sprintf(patch, "name: t1"):         false,
		fmt.Sprintf(replacement, "data.large"): true,
		fmt.Sprintf(replacement, "data.small"): false,
	} {
		archive := "-- kustomization.yaml --\nresources: [all.yaml]\n" + fields + "\n" + resources
		got := describe(load(t, strings.ReplaceAll(archive, "LARGE", strings.Repeat("x", 500_000))))
		if strings.Contains(got, "may add more than the limit of 32 MiB") != isRefused || strings.Contains(got, "unchecked") != isRefused {
			t.Errorf("%s: want refused: %v, got ...%s", fields, isRefused, got[max(len(got)-200, 0):])
		}
	}
}
