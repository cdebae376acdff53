package format

import "strings"

// DefaultEnvironment selects no file of variables or values, except those that a tool loads by itself.
const DefaultEnvironment = "defaults"

// IsValuesEnvironment reports whether a name has the form of a Helm environment: values files, joined by "+".
func IsValuesEnvironment(name string) bool {
	return strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".yml")
}

// HelmValuesOf returns the lists of values files that the config gives the chart in a folder.
// Each list is an environment, and its paths start at that folder.
func (o *Options) HelmValuesOf(folder string) [][]string {
	if o.HelmValues == nil {
		return nil
	}
	return o.HelmValues(folder)
}
